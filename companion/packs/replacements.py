"""Prints our cards at the size of an owner's pack, and teaches the pack to know them beside its own."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from companion.packs.changes import as_stored, set_missing, store
from companion.packs.keeping import keep_pictures
from companion.packs.pack import Pack
from companion.printing import Paper, write_pdf
from vision.pictures import load


def print_replacements(
    pack: Pack, copies: Mapping[str, int], size_mm: tuple[float, float], path: Path, paper: Paper
) -> Pack:
    """Write the PDF. The pack then no longer counts these cards as missing."""
    cards = [face for face, count in copies.items() for _ in range(count)]
    write_pdf(path, pack.game, paper=paper, cards=cards, card_size=size_mm)
    pack = store(pack.folder, replace(as_stored(pack), size_mm=(min(size_mm), max(size_mm))))
    if not pack.ours:
        pack = keep_pictures(pack, [(face, load(pack.our_picture(face))) for face in copies], "replacement")
    return set_missing(pack, {face: pack.missing.get(face, 0) - count for face, count in copies.items()})
