"""Imports a pack of sets from a folder for each set, whatever its files are called."""

import dataclasses
import os
from collections import Counter
from itertools import chain, groupby
from pathlib import Path

from msgspec.structs import replace

from companion.packs.description import BACK, UNNAMED, Edition
from companion.packs.file_names import face_named
from companion.packs.games import DESCRIPTIONS
from companion.packs.imported import CardReader, ImportedPack, ScannedCard
from companion.packs.manifest import LONGEST_NAME, PackError, is_free_id, slug, tidy
from companion.packs.teaching import new_set_ids
from companion.rules.families.model import SETS_IN_A_PACK, SIZES, USUAL_SIZE
from vision.outlines.likeness import same_print


def read_sets(reading: ImportedPack, reader: CardReader, paths: list[Path], alike: bool | None) -> None:
    """What the owner has not said of the sets' size and likeness follows from what most folders hold."""
    manifest, top = reading.manifest, Path(os.path.commonpath([path.parent for path in paths] or [Path()]))
    loose = [path for path in paths if path.parent == top or _is_back(path, top, reading)]
    inside = (path for path in paths if path not in loose)
    folders = {name: list(its) for name, its in groupby(inside, lambda path: path.relative_to(top).parts[0])}
    if len(folders) > SETS_IN_A_PACK[-1]:
        raise PackError(f"{len(folders)} folders are more than the limit of {SETS_IN_A_PACK[-1]} sets.")
    sets = {
        name: cards
        for name, files in folders.items()
        if (cards := [card for path in files for card in reader.cards_in(path, split=len(files) == 1)])
    }
    if alike is None:
        alike = 2 * sum(map(_are_alike, sets.values())) > len(sets)
    edition = manifest.edition or Edition()
    size = edition.size or _usual_size([len(cards) for cards in sets.values()], alike)
    ids = _ids(list(sets))
    edition = dataclasses.replace(edition, groups=tuple(ids.values()), size=size)
    names = {ids[name]: tidy(name)[:LONGEST_NAME].strip() for name in sets if slug(name)}
    reading.manifest = replace(manifest, edition=edition, alike=alike, names=names)
    for name, cards in sets.items():
        _add_set(reading, ids[name], cards)
    for path in loose:
        back = _is_back(path, top, reading)
        for card in reader.cards_in(path, split=not back):
            reading.add(BACK if back else UNNAMED, card)


def _is_back(path: Path, top: Path, reading: ImportedPack) -> bool:
    """A file or a folder of that name, at the top."""
    return face_named(Path(path.relative_to(top).parts[0]), DESCRIPTIONS[reading.manifest.game]) == BACK


def _are_alike(cards: list[ScannedCard]) -> bool:
    return all(same_print(cards[0].sketch, card.sketch) for card in cards[1:])


def _usual_size(counts: list[int], alike: bool) -> int:
    usual = max(Counter(counts).items(), key=lambda each: each[::-1], default=(1,))[0]
    if usual > SIZES[-1] and not alike:
        raise PackError(f"Most folders hold {usual} cards, and a set may have {SIZES[0]} to {SIZES[-1]}.")
    return usual if usual in SIZES else USUAL_SIZE


def _ids(names: list[str]) -> dict[str, str]:
    ids: dict[str, str] = {}
    for name in names:
        wishes = chain([slug(slug(name))[:LONGEST_NAME]], new_set_ids(ids.values()))
        ids[name] = next(wish for wish in wishes if is_free_id(wish, ids.values()))
    return ids


def _add_set(reading: ImportedPack, name: str, cards: list[ScannedCard]) -> None:
    faces = reading.manifest.description.faces_of(name)
    if reading.manifest.alike:
        for card in cards:
            reading.add(name, card)
        return
    spare, named = len(cards) - len(faces), dict[str, ScannedCard]()
    for card in cards:
        twins = (face for face, other in named.items() if spare > 0 and same_print(other.sketch, card.sketch))
        if twin := next(twins, None):
            spare -= 1
            reading.add(twin, card)
        elif len(named) < len(faces):
            named[face := faces[len(named)]] = card
            reading.add(face, card)
        else:
            reading.doubts.append(
                f"{card.path} is one more than a set of {len(faces)}, so it has no name yet."
            )
            reading.add(UNNAMED, card)
    lacking = dict.fromkeys(faces[len(named) :], 1)
    reading.manifest = replace(reading.manifest, missing=reading.manifest.missing | lacking)
