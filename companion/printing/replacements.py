"""Prints our cards at the size of an owner's pack, and teaches the pack to know them beside its own."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import as_stored, set_missing, store
from companion.packs.pack import Pack
from companion.printing import Paper, write_pdf
from vision.pictures import load


def write_replacements(
    pack: Pack, copies: Mapping[str, int], size_mm: tuple[float, float], folder: Path, paper: Paper
) -> Path:
    """Write the PDF beside any earlier ones, which may not have been printed yet."""
    paths = (folder / f"{pack.name} replacements {number}.pdf" for number in count(1))
    path = next(each for each in paths if not each.exists())
    cards = [face for face, wanted in copies.items() for _ in range(wanted)]
    write_pdf(path, pack.game, paper=paper, cards=cards, card_size=size_mm)
    return path


def accept_replacements(pack: Pack, copies: Mapping[str, int], size_mm: tuple[float, float]) -> Pack:
    """The pack then knows these cards by our pictures too, and no longer counts them as missing."""
    pack = store(pack.folder, replace(as_stored(pack), size_mm=(min(size_mm), max(size_mm))))
    if not pack.ours:
        pack = keep_pictures(pack, [(face, load(pack.our_picture(face))) for face in copies], "replacement")
    return set_missing(pack, {face: pack.missing.get(face, 0) - printed for face, printed in copies.items()})
