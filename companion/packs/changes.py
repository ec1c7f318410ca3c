"""Every change to a stored pack.

A picture's file is named after its content and never rewritten, and `pack.json` is replaced last and at once.
So a power cut leaves the pack as it was or as it should be, and never between.
"""

import dataclasses
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.home import Home
from companion.packs.description import UNNAMED, Edition
from companion.packs.finding import find_folder, read_pack
from companion.packs.games import DESCRIPTIONS
from companion.packs.manifest import LONGEST_NAME, MANIFEST, Manifest, PackError, decode, encode, slug, tidy
from companion.packs.pack import Pack
from companion.packs.picture_files import OUR_FILE
from disk import write_whole


def create_pack(
    label: str, game: str, home: Home, *, alike: bool = True, edition: Edition | None = None
) -> Pack:
    return store(new_folder(label, home), Manifest(name=tidy(label), game=game, alike=alike, edition=edition))


def new_folder(label: str, home: Home) -> Path:
    """Where a pack of this label would go. Refuses a label that is unfit or taken."""
    _check_name(label)
    if find_folder(label, home):
        raise PackError(f"There is already a pack called {tidy(label)!r}.")
    return home.packs / slug(label)


def free_label(wish: str, home: Home) -> str:
    """This label or one like it, which no pack has."""
    label = tidy(wish)[: LONGEST_NAME - 4].strip() if slug(wish) else "My pack"
    label = f"My {slug(label).title()}" if slug(label) in DESCRIPTIONS else label
    numbered = (label if number == 1 else f"{label} {number}" for number in count(1))
    return next(each for each in numbered if not find_folder(each, home))


def relabel(pack: Pack, label: str, home: Home) -> Pack:
    if find_folder(label, home) != pack.folder:
        new_folder(label, home)
    _check_name(label)
    return store(pack.folder, replace(as_stored(pack), name=tidy(label)))


def rename(pack: Pack, group_or_section: str, name: str) -> Pack:
    """An empty name brings ours back."""
    manifest = as_stored(pack)
    names = {each: given for each, given in manifest.names.items() if each != group_or_section}
    if tidy(name):
        _check_name(name)
        names[group_or_section] = tidy(name)
    return store(pack.folder, replace(manifest, names=names))


def set_missing(pack: Pack, missing: Mapping[str, int]) -> Pack:
    """Note how many copies of these faces are lost. Other faces stay as they are."""
    manifest = as_stored(pack)
    lost = {face: copies for face, copies in {**manifest.missing, **missing}.items() if copies > 0}
    return store(pack.folder, replace(manifest, missing=lost))


def set_value(pack: Pack, name: str, value: int) -> Pack:
    manifest = as_stored(pack)
    return store(pack.folder, replace(manifest, values=manifest.values | {name: value}))


def set_size(pack: Pack, size_mm: tuple[float, float]) -> Pack:
    return store(pack.folder, replace(as_stored(pack), size_mm=(min(size_mm), max(size_mm))))


def set_groups(pack: Pack, groups: Sequence[str]) -> Pack:
    manifest = as_stored(pack)
    assert manifest.edition
    gone = (name for name in manifest.edition.groups if name not in groups and pack.open_ended)
    edition = dataclasses.replace(manifest.edition, removed=(*manifest.edition.removed, *gone))
    return store(pack.folder, with_groups(replace(manifest, edition=edition), groups))


def with_groups(manifest: Manifest, groups: Sequence[str]) -> Manifest:
    """An edition with these sets or figures, and nothing left of any other."""
    assert manifest.edition
    manifest = replace(manifest, edition=dataclasses.replace(manifest.edition, groups=tuple(groups)))
    kept = {*manifest.description.ids, *manifest.description.names, UNNAMED}
    return replace(
        manifest,
        pictures=tuple(entry for entry in manifest.pictures if entry.face in kept),
        names={each: name for each, name in manifest.names.items() if each in kept},
        missing={face: lost for face, lost in manifest.missing.items() if face in kept},
        values={name: value for name, value in manifest.values.items() if name in kept},
    )


def name_picture(pack: Pack, path: Path, face: str) -> Pack:
    """Say which card one of its pictures is."""
    manifest = as_stored(pack)
    entries = [replace(each, face=face) if each.file == path.name else each for each in manifest.pictures]
    missing = {each: lost for each, lost in manifest.missing.items() if each != face}
    return store(pack.folder, replace(manifest, pictures=tuple(entries), missing=missing))


def forget_pictures(pack: Pack, paths: Collection[Path]) -> Pack:
    manifest = as_stored(pack)
    kept = tuple(entry for entry in manifest.pictures if pack.folder / entry.file not in paths)
    return store(pack.folder, replace(manifest, pictures=kept))


def delete_pack(folder: Path) -> None:
    """Games played with it stay readable, and are shown with our pictures. Ours lose only what was added."""
    with writing(folder):
        (folder / MANIFEST).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def as_stored(pack: Pack) -> Manifest:
    """The manifest as it is now, so that a change made since `pack` was opened is not undone."""
    return read_pack(pack.folder).manifest


def store(folder: Path, manifest: Manifest, files: Mapping[str, bytes] | None = None) -> Pack:
    saved = encode(manifest)
    # Never write what could not be read back.
    decode(saved, f"The pack {manifest.name!r}")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in (files or {}).items():
            write_whole(folder / name, content)
        write_whole(folder / MANIFEST, saved)
    used = {entry.file for entry in manifest.pictures}
    with suppress(OSError):
        for path in folder.iterdir():
            if OUR_FILE.fullmatch(path.name) and path.name not in used:
                path.unlink()
    return Pack(manifest, folder)


@contextmanager
def writing(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PackError(f"{place} cannot be written: {str(error.strerror or error).lower()}.") from None


def _check_name(name: str) -> None:
    if not slug(name):
        raise PackError("A name needs at least one letter or digit.")
    if len(tidy(name)) > LONGEST_NAME:
        raise PackError(f"A name may have at most {LONGEST_NAME} characters.")
