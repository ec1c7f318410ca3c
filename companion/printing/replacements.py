"""Prints our cards at the size of an owner's pack, and teaches the pack to know them beside its own."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import rename, set_missing, set_size
from companion.packs.finding import as_shipped
from companion.packs.pack import Pack
from companion.printing.document import write_pdf
from companion.printing.layout import Paper
from companion.printing.leaflet import Leaflet
from vision.pictures import load


def unused_path(folder: Path, stem: str) -> Path:
    """Beside any earlier PDFs, which may not have been printed yet."""
    return next(path for number in count(1) if not (path := folder / f"{stem} {number}.pdf").exists())


def write_replacements(
    pack: Pack,
    leaflet: Leaflet,
    copies: Mapping[str, int],
    size_mm: tuple[float, float],
    folder: Path,
    paper: Paper,
) -> Path:
    path = unused_path(folder, f"{pack.name} replacements")
    cards = [face for face, wanted in copies.items() for _ in range(wanted)]
    write_pdf(path, as_shipped(pack.game, pack.shelf), leaflet, paper=paper, cards=cards, card_size=size_mm)
    return path


def accept_replacements(pack: Pack, copies: Mapping[str, int], size_mm: tuple[float, float]) -> Pack:
    """The pack then knows these cards by our pictures too, and no longer counts them as missing."""
    pack = set_size(pack, size_mm)
    if not pack.ours:
        pack = keep_pictures(pack, [(face, load(pack.our_picture(face))) for face in copies], "replacement")
        for group in pack.description.groups_of(copies):
            pack = rename(pack, group, pack.shelf.catalogue[pack.game].names[group])
    return set_missing(pack, {face: pack.missing.get(face, 0) - printed for face, printed in copies.items()})
