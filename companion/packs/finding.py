"""Finds the packs: ours, and those in the data folder."""

from collections.abc import Iterator
from pathlib import Path

from companion.packs.identity import identified
from companion.packs.manifest import MANIFEST, Manifest, PackError, decode, slug
from companion.packs.pack import Pack
from companion.packs.shelf import Shelf


def find_folder(name: str, shelf: Shelf) -> Path | None:
    """Where the pack of this name or label is kept, whatever its case and punctuation."""
    wanted = slug(name)
    if wanted in shelf.catalogue.printable:
        return shelf.packs / wanted
    stored = dict(_stored(shelf))
    named = (folder for folder in stored if slug(folder.name) == wanted)
    labelled = (pack.folder for pack in list_packs(shelf) if slug(pack.label) == wanted)
    return next(named, None) or next(labelled, None)


def open_pack(name: str, shelf: Shelf) -> Pack:
    if folder := find_folder(name, shelf):
        return read_pack(folder, shelf)
    if (game := slug(name)) in shelf.catalogue:
        return open_pack(as_shipped(game, shelf).name, shelf)
    known = ", ".join(pack.name for pack in list_packs(shelf))
    raise PackError(f"There is no pack called {name!r}; the packs are {known}.")


def pack_or_ours(name: str | None, game: str, shelf: Shelf) -> Pack:
    """The pack to show a stored game with, even when its own has been deleted or damaged since."""
    try:
        pack = open_pack(name or as_shipped(game, shelf).name, shelf)
    except PackError:
        return as_shipped(game, shelf)
    return pack if pack.plays(game) else as_shipped(game, shelf)


def list_packs(shelf: Shelf, game: str | None = None) -> list[Pack]:
    """Ours, then the owner's by name. Those that cannot be read are in `unreadable_packs`."""
    packs = [pack_or_ours(ours, ours, shelf) for ours in shelf.catalogue.printable]
    packs += [found for _, found in _stored(shelf) if isinstance(found, Pack) and not found.ours]
    return [pack for pack in packs if game is None or (game in shelf.catalogue and pack.plays(game))]


def unreadable_packs(shelf: Shelf) -> dict[str, str]:
    """Why each cannot be read, by the name of its folder."""
    return {folder.name: str(found) for folder, found in _stored(shelf) if isinstance(found, PackError)}


def read_pack(folder: Path, shelf: Shelf) -> Pack:
    path = folder / MANIFEST
    try:
        manifest = decode(path.read_bytes(), path, shelf.catalogue)
        return Pack(identified(manifest, folder.name, shelf.catalogue), folder, shelf)
    except OSError as error:
        if folder.name in shelf.catalogue.printable and isinstance(
            error, FileNotFoundError | NotADirectoryError
        ):
            return as_shipped(folder.name, shelf)
        raise PackError(f"{path} cannot be read: {str(error.strerror).lower()}.") from None


def as_shipped(game: str, shelf: Shelf) -> Pack:
    """Our pack for a game, with nothing that its owner has added or lost."""
    ours = shelf.catalogue.first_pack(game)
    return Pack(identified(Manifest(name=ours, game=ours), ours, shelf.catalogue), shelf.packs / ours, shelf)


def _stored(shelf: Shelf) -> Iterator[tuple[Path, Pack | PackError]]:
    for path in sorted(shelf.packs.glob(f"*/{MANIFEST}")):
        if path.parent.name.startswith("."):
            continue
        try:
            yield path.parent, read_pack(path.parent, shelf)
        except PackError as error:
            yield path.parent, error
