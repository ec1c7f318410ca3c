"""The packs' part of a backup. Two packs are the same one if they share a picture, whatever their names."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.home import Home
from companion.packs import Pack, PackError, list_packs
from companion.packs.changes import free_label, store, with_groups
from companion.packs.description import UNNAMED
from companion.packs.finding import read_pack, unreadable_packs
from companion.packs.manifest import MANIFEST, Manifest, NewerPack, is_free_id, slug
from companion.packs.picture_files import is_whole
from companion.rules.families.model import SETS_IN_A_PACK


@dataclass(slots=True)
class CopiedPacks:
    names: dict[str, str] = field(default_factory=dict)
    """What each of the source's packs is called in the target."""
    changed: int = 0


def copy_packs(source: Home, target: Home, problems: list[str], *, later: bool) -> CopiedPacks:
    """Where both have a pack, `later` says that the source's is the one to keep."""
    copied = CopiedPacks()
    problems += unreadable_packs(source).values()
    packs = [pack for pack in list_packs(source) if _holds_anything(pack)]
    # Those that have kept their names go first, so that a look-alike cannot take their places.
    for pack in sorted(packs, key=lambda pack: not _is_copy(target.packs / pack.name, pack)):
        folder = _copy_of(pack, target, set(copied.names.values()))
        try:
            own = _stored(folder) if folder else None
        except NewerPack as error:
            problems.append(str(error))
            continue
        manifest = pack.manifest
        if folder is None:
            folder, manifest = _new_place(pack, target)
        elif own is not None:
            manifest = _saved_over(own, pack) if later else _topped_up(own, pack)
        wanted = (entry.file for entry in manifest.pictures if not is_whole(folder / entry.file))
        files = {name: (pack.folder / name).read_bytes() for name in wanted if is_whole(pack.folder / name)}
        if files or own is None or manifest != own.manifest:
            store(folder, manifest, files)
            copied.changed += 1
        copied.names[pack.name] = folder.name
        if damage := Pack(manifest, folder).damage:
            problems.append(damage)
    return copied


def _holds_anything(pack: Pack) -> bool:
    return (pack.folder / MANIFEST).exists() if pack.ours else bool(pack.manifest.pictures)


def _is_copy(folder: Path, pack: Pack) -> bool:
    """Either its files or its manifest will tell, as the other may be damaged."""
    if pack.ours:
        return folder.name == pack.name
    names = {path.name for path in folder.glob("*")}
    with suppress(PackError):
        names |= {entry.file for entry in read_pack(folder).manifest.pictures}
    return not names.isdisjoint(_telling(pack))


def _telling(pack: Pack) -> set[str]:
    """Its own pictures. A printed replacement is the same in everybody's pack."""
    entries = pack.manifest.pictures
    return {entry.file for entry in entries if entry.kind != "replacement"} or {
        entry.file for entry in entries
    }


def _copy_of(pack: Pack, target: Home, taken: set[str]) -> Path | None:
    others = (each.folder for each in list_packs(target) if each.game == pack.game and not each.ours)
    folders = target.packs / pack.name, *others
    return next((folder for folder in folders if folder.name not in taken and _is_copy(folder, pack)), None)


def _stored(folder: Path) -> Pack | None:
    try:
        return read_pack(folder) if (folder / MANIFEST).exists() else None
    except NewerPack:
        raise
    except PackError:
        return None


def _new_place(pack: Pack, target: Home) -> tuple[Path, Manifest]:
    label = free_label(pack.label, target)
    names = (pack.name if number == 1 else f"{slug(pack.name)}-{number}" for number in count(1))
    folder = next(path for name in names if not (path := target.packs / name).exists())
    return folder, replace(pack.manifest, name=label)


def _saved_over(own: Pack, pack: Pack) -> Manifest:
    """A fresh install's use of our own pack must not wipe out what the dead one had added to it."""
    if _telling(own) & _telling(pack):
        return replace(pack.manifest, name=own.manifest.name if own.name != pack.name else pack.manifest.name)
    return _topped_up(pack, own)


def _topped_up(own: Pack, other: Pack) -> Manifest:
    """With the other's pictures of the faces that it has none of, and its names for what has none."""
    # A damaged picture that the other has whole is about to be mended.
    usable = {*own.whole, *other.whole}
    known = {entry.face for entry in own.manifest.pictures if entry in usable}
    # An unnamed picture keeps its file when it is named.
    files = {entry.file for entry in own.manifest.pictures}
    named = {entry.file for entry in own.manifest.pictures if entry.face != UNNAMED}
    added = tuple(
        entry for entry in other.whole if entry.face not in {*known, UNNAMED} and entry.file not in named
    )
    replaced = {entry.face for entry in added} | {entry.file for entry in added}
    kept = tuple(entry for entry in own.manifest.pictures if replaced.isdisjoint((entry.face, entry.file)))
    added += tuple(entry for entry in other.whole if entry.face == UNNAMED and entry.file not in files)
    mine, theirs = own.manifest, other.manifest
    merged = replace(
        mine, pictures=kept + added, names=theirs.names | mine.names, values=theirs.values | mine.values
    )
    if not (mine.edition and theirs.edition):
        return with_groups(merged, mine.edition.groups) if mine.edition else merged
    more = [name for name in theirs.edition.groups if is_free_id(name, mine.edition.groups)]
    return with_groups(merged, [*mine.edition.groups, *more][: SETS_IN_A_PACK[-1]])
