"""Every change to a stored pack.

A picture's file is named after its content and never rewritten, and `pack.json` is replaced last and at once.
So a power cut leaves the pack as it was or as it should be, and never between.
"""

import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.packs.description import Edition
from companion.packs.finding import as_shipped, find_folder, read_pack
from companion.packs.identity import stamped
from companion.packs.manifest import (
    LONGEST_NAME,
    MANIFEST,
    Manifest,
    PackError,
    decode,
    encode,
    slug,
    tidy,
    with_groups,
)
from companion.packs.pack import Pack
from companion.packs.picture_files import OUR_FILE, portable
from companion.packs.shelf import Shelf
from disk import locked, write_whole


def create_pack(
    label: str, game: str, shelf: Shelf, *, alike: bool = True, edition: Edition | None = None
) -> Pack:
    return store(
        new_folder(label, shelf), shelf, Manifest(name=tidy(label), game=game, alike=alike, edition=edition)
    )


def new_folder(label: str, shelf: Shelf) -> Path:
    """Where a pack of this label would go. Refuses a label that is unfit or taken."""
    _check_name(label)
    if find_folder(label, shelf):
        raise PackError(f"There is already a pack called {tidy(label)!r}.")
    return shelf.packs / portable(slug(label))


def free_label(wish: str, shelf: Shelf) -> str:
    """This label or one like it, which no pack has."""
    label = tidy(wish)[: LONGEST_NAME - 4].strip() if slug(wish) else "My pack"
    label = f"My {slug(label).title()}" if slug(label) in shelf.catalogue else label
    numbered = (label if number == 1 else f"{label} {number}" for number in count(1))
    return next(each for each in numbered if not find_folder(each, shelf))


def relabel(pack: Pack, label: str, shelf: Shelf) -> Pack:
    if find_folder(label, shelf) != pack.folder:
        new_folder(label, shelf)
    _check_name(label)
    return update(pack, replace(as_stored(pack), name=tidy(label), number=1))


def rename(pack: Pack, group_or_section: str, name: str) -> Pack:
    """An empty name brings ours back."""
    manifest = as_stored(pack)
    names = {each: given for each, given in manifest.names.items() if each != group_or_section}
    if tidy(name):
        _check_name(name)
        names[group_or_section] = tidy(name)
    return update(pack, replace(manifest, names=names))


def set_missing(pack: Pack, missing: Mapping[str, int]) -> Pack:
    """Note how many copies of these faces are lost. Other faces stay as they are."""
    manifest = as_stored(pack)
    lost = {face: copies for face, copies in {**manifest.missing, **missing}.items() if copies > 0}
    return update(pack, replace(manifest, missing=lost))


def set_value(pack: Pack, name: str, value: int) -> Pack:
    manifest = as_stored(pack)
    return update(pack, replace(manifest, values=manifest.values | {name: value}))


def set_size(pack: Pack, size_mm: tuple[float, float]) -> Pack:
    return update(pack, replace(as_stored(pack), size_mm=(min(size_mm), max(size_mm))))


def set_groups(pack: Pack, groups: Sequence[str]) -> Pack:
    return update(pack, with_groups(as_stored(pack), groups, pack.shelf.catalogue))


def name_picture(pack: Pack, path: Path, face: str) -> Pack:
    """Say which card one of its pictures is."""
    manifest = as_stored(pack)
    entries = [replace(each, face=face) if each.file == path.name else each for each in manifest.pictures]
    missing = {each: lost for each, lost in manifest.missing.items() if each != face}
    return update(pack, replace(manifest, pictures=tuple(entries), missing=missing))


def forget_pictures(pack: Pack, paths: Collection[Path]) -> Pack:
    manifest = as_stored(pack)
    kept = tuple(entry for entry in manifest.pictures if pack.folder / entry.file not in paths)
    return update(pack, replace(manifest, pictures=kept))


def as_stored(pack: Pack) -> Manifest:
    """The manifest as it is now, so that a change made since `pack` was opened is not undone."""
    return read_pack(pack.folder, pack.shelf).manifest


def stored_pack(folder: Path, shelf: Shelf) -> Pack | None:
    try:
        return read_pack(folder, shelf)
    except PackError:
        return None


def update(pack: Pack, manifest: Manifest, files: Mapping[str, bytes] | None = None) -> Pack:
    return store(pack.folder, pack.shelf, manifest, files)


def store(folder: Path, shelf: Shelf, manifest: Manifest, files: Mapping[str, bytes] | None = None) -> Pack:
    """As a change made here, to the pack that is in the folder. With none there, it is a new pack."""
    before = stored_pack(folder, shelf) or (
        as_shipped(folder.name, shelf) if folder.name in shelf.catalogue.printable else None
    )
    return write_pack(folder, shelf, stamped(manifest, before.manifest if before else None), files or {})


def write_pack(folder: Path, shelf: Shelf, manifest: Manifest, files: Mapping[str, bytes]) -> Pack:
    """Whatever the pack no longer has is erased."""
    # Never write what could not be read back.
    decode(encode(manifest), f"The pack {manifest.name!r}", shelf.catalogue)
    pack = Pack(manifest, folder, shelf)
    with PackError.writing(folder), locked(folder):
        if before := stored_pack(folder, shelf):
            forget_cached(before, pack)
        write_files(folder, manifest, files)
        _remove_unused(pack, [entry.file for entry in before.manifest.pictures] if before else [])
    return pack


def write_files(folder: Path, manifest: Manifest, files: Mapping[str, bytes]) -> None:
    """Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {**files, MANIFEST: encode(manifest)}.items():
        write_whole(folder / name, content)


def forget_cached(before: Pack, after: Pack | None) -> None:
    """What the camera has learnt from the pictures that are going, and the spoken names of the sets."""
    shelf, kept = before.shelf, {entry.file for entry in after.manifest.pictures} if after else set()
    if going := [before.folder / each.file for each in before.manifest.pictures if each.file not in kept]:
        from vision.cards.cache import forget_faces

        forget_faces(going, shelf.cache)
    if before.manifest.names.keys() - (after.manifest.names.keys() if after else set()):
        shutil.rmtree(shelf.speech, ignore_errors=True)


def remove_unused_pictures(shelf: Shelf) -> None:
    """Those that a kill has left behind a change."""
    for folder in shelf.packs.glob("*/"):
        with suppress(OSError), locked(folder):
            # In a damaged manifest, it may be the name of a picture that has changed.
            if (
                (folder / MANIFEST).exists()
                and (pack := stored_pack(folder, shelf))
                and all((folder / each.file).exists() for each in pack.manifest.pictures)
            ):
                _remove_unused(pack, [])


def _remove_unused(pack: Pack, earlier: list[str]) -> None:
    used = {entry.file for entry in pack.manifest.pictures}
    with suppress(OSError):
        for path in pack.folder.iterdir():
            if path.name not in used and (path.name in earlier or OUR_FILE.fullmatch(path.name)):
                path.unlink()


def _check_name(name: str) -> None:
    if not slug(name):
        raise PackError("A name needs at least one letter or digit.")
    if len(tidy(name)) > LONGEST_NAME:
        raise PackError(f"A name may have at most {LONGEST_NAME} characters.")
