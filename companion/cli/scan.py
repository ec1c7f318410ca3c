"""`companion scan`: name the cards in photos."""

import json
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.cards import FacesOption, PackOption, learn_cards
from companion.cli.photos import for_each_photo
from companion.errors import CompanionError
from disk import replacing

if TYPE_CHECKING:
    from vision.facts import Card, Picture

LONGEST = 3000
"""Pixels. A larger photo is decoded at this size, where a card a thirtieth of its width still reads."""


def scan(
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help="Photos of cards.")],
    pack: PackOption = None,
    faces: FacesOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each photo.")] = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each photo here with its cards outlined.")
    ] = None,
) -> None:
    """Name the cards in photos, and say how sure each is."""
    from vision.cards.mirror import read_either_way
    from vision.pictures import load_reduced

    recogniser = learn_cards(pack, faces)

    def report(photo: str) -> None:
        start = time.perf_counter()
        picture, times_larger = load_reduced(Path(photo), LONGEST)
        reading = read_either_way(recogniser, picture)
        cards, mirrored = reading.cards, reading.mirrored
        ms = round(1000 * (time.perf_counter() - start), 1)
        full_size = [_enlarged(card, times_larger) for card in cards]
        said = _as_json(photo, full_size, mirrored, ms) if as_json else _in_words(photo, cards, mirrored)
        print(said, flush=True)
        if draw:
            _draw(picture, cards, draw, Path(photo).stem)

    for_each_photo(photos, report)


def _enlarged(card: "Card", times: float) -> "Card":
    a, b, c, d = ((round(x * times, 1), round(y * times, 1)) for x, y in card.corners)
    return replace(card, corners=(a, b, c, d))


def _as_json(photo: str, cards: list["Card"], mirrored: bool, ms: float) -> str:
    listed = [{"face": card.face, "sure": card.sure, "corners": card.corners} for card in cards]
    return json.dumps({"photo": photo, "cards": listed, "ms": ms, "mirrored": mirrored})


def _in_words(photo: str, cards: list["Card"], mirrored: bool) -> str:
    sure = Counter(card.face for card in cards if card.sure)
    lines = [f"{photo}: {len(cards) or 'no'} card{'' if len(cards) == 1 else 's'}"]
    if mirrored:
        lines.append("  The photo is mirrored, so its mirror image was read.")
    lines += [f"  {copies} × {face}" for face, copies in sorted(sure.items())]
    lines += [f"  not sure: {' or '.join([card.face, *card.others[:2]])}" for card in cards if not card.sure]
    return "\n".join(lines)


def _draw(picture: "Picture", cards: list["Card"], folder: Path, stem: str) -> None:
    """Never overwrites: the folder may hold the photos themselves, and two photos may share a name."""
    from vision.cards.drawing import with_outlines

    target, number = folder / f"{stem}.jpg", 1
    with CompanionError.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        while target.exists():
            number += 1
            target = folder / f"{stem}-{number}.jpg"
        with replacing(target) as draft:
            with_outlines(picture, cards).save(draft, "JPEG", quality=90)
