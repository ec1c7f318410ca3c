"""Finds the packs: ours, and those in the data folder."""

from collections.abc import Iterator
from pathlib import Path

from companion.home import Home
from companion.packs.games import DESCRIPTIONS, our_packs
from companion.packs.identity import identified
from companion.packs.manifest import MANIFEST, Manifest, PackError, decode, slug
from companion.packs.pack import Pack


def find_folder(name: str, home: Home) -> Path | None:
    """Where the pack of this name or label is kept, whatever its case and punctuation."""
    wanted = slug(name)
    if wanted in our_packs():
        return home.packs / wanted
    stored = dict(_stored(home))
    named = (folder for folder in stored if slug(folder.name) == wanted)
    labelled = (pack.folder for pack in list_packs(home) if slug(pack.label) == wanted)
    return next(named, None) or next(labelled, None)


def open_pack(name: str, home: Home) -> Pack:
    if folder := find_folder(name, home):
        return read_pack(folder)
    if (game := slug(name)) in DESCRIPTIONS:
        return open_pack(as_shipped(game).name, home)
    known = ", ".join(pack.name for pack in list_packs(home))
    raise PackError(f"There is no pack called {name!r}; the packs are {known}.")


def pack_or_ours(name: str | None, game: str, home: Home) -> Pack:
    """The pack to show a stored game with, even when its own has been deleted or damaged since."""
    try:
        pack = open_pack(name or as_shipped(game).name, home)
    except PackError:
        return as_shipped(game, home.packs)
    return pack if pack.plays(game) else as_shipped(game, home.packs)


def list_packs(home: Home, game: str | None = None) -> list[Pack]:
    """Ours, then the owner's by name. Those that cannot be read are in `unreadable_packs`."""
    packs = [pack_or_ours(ours, ours, home) for ours in our_packs()]
    packs += [found for _, found in _stored(home) if isinstance(found, Pack) and not found.ours]
    return [pack for pack in packs if game is None or (game in DESCRIPTIONS and pack.plays(game))]


def unreadable_packs(home: Home) -> dict[str, str]:
    """Why each cannot be read, by the name of its folder."""
    return {folder.name: str(found) for folder, found in _stored(home) if isinstance(found, PackError)}


def read_pack(folder: Path) -> Pack:
    path = folder / MANIFEST
    try:
        return Pack(identified(decode(path.read_bytes(), path), folder.name), folder)
    except OSError as error:
        if folder.name in our_packs() and isinstance(error, FileNotFoundError | NotADirectoryError):
            return as_shipped(folder.name, folder.parent)
        raise PackError(f"{path} cannot be read: {str(error.strerror).lower()}.") from None


def as_shipped(game: str, packs: Path = Path()) -> Pack:
    """Our pack for a game, with nothing that its owner has added or lost."""
    ours = DESCRIPTIONS[game].borrows or game
    return Pack(identified(Manifest(name=ours, game=ours), ours), packs / ours)


def _stored(home: Home) -> Iterator[tuple[Path, Pack | PackError]]:
    for path in sorted(home.packs.glob(f"*/{MANIFEST}")):
        if path.parent.name.startswith("."):
            continue
        try:
            yield path.parent, read_pack(path.parent)
        except PackError as error:
            yield path.parent, error
