"""Imports pictures by their files' names. A card that no name accounts for waits to be named on screen."""

from pathlib import Path

from companion.packs.description import UNNAMED
from companion.packs.file_names import face_named, nearest_face
from companion.packs.imported import CardReader, ImportedPack
from vision.outlines.likeness import same_print


def read_by_name(reading: ImportedPack, reader: CardReader, paths: list[Path]) -> None:
    description = reading.description
    for path in paths:
        if face := face_named(path, description):
            cards = reader.cards_in(path)
            first = [card for card in cards if card.page == cards[0].page]
            one_print = all(same_print(first[0].sketch, card.sketch) for card in first[1:])
            for card in cards:
                named = one_print and (card in first or same_print(first[0].sketch, card.sketch))
                reading.add(face if named else UNNAMED, card)
            continue
        # Among files that are named after cards, a lone picture with another name is a slip or a stranger.
        expected = reading.manifest.edition is not None or reader.is_document(path)
        cards = reader.cards_in(path, split=True, quiet=not expected)
        if expected or len(cards) > 1:
            for card in cards:
                reading.add(UNNAMED, card)
        else:
            near = nearest_face(path, description)
            reading.not_understood.append(f"{path} names no card" + (f"; is it {near}?" if near else "."))
