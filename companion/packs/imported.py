"""A pack on its way in, and the cards that each of its files shows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from companion.packs.adding_pictures import MOST_OF_A_KIND, encoded
from companion.packs.catalogue import Catalogue
from companion.packs.description import UNNAMED, Description
from companion.packs.manifest import Manifest, PackError, PictureEntry
from companion.packs.picture_files import file_name
from vision.errors import VisionError
from vision.outlines import crop_to_card
from vision.outlines.likeness import Sketch, sketch
from vision.outlines.quality import Flaw, flaw_of
from vision.outlines.sheets import is_blank, split_page
from vision.pages import LONGEST, Page, is_document, pages

MOST_CARDS = 900
"""Pictures of cards in one import, so that the pack still fits in a zip."""
CARD_LENGTHS = 40, 160
"""Millimetres. A scan that makes a card any other length has not told its true size."""

Progress = Callable[[int, int], None]
"""Told how many files have been read, and of how many."""


@dataclass(frozen=True, slots=True, eq=False)
class ScannedCard:
    path: Path
    page: int
    content: bytes
    shape: tuple[int, ...]
    sketch: Sketch
    size_mm: tuple[float, float] | None
    cropped: bool
    flaw: Flaw | None
    too_large: bool


@dataclass(slots=True)
class ImportedPack:
    """A pack that has been read and not yet stored."""

    manifest: Manifest
    catalogue: Catalogue
    files: dict[str, bytes] = field(default_factory=dict)
    not_understood: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Each of these three lists holds sentences that name a file."""
    cards: list[ScannedCard] = field(default_factory=list)

    @property
    def description(self) -> Description:
        return self.manifest.described_by(self.catalogue)

    @property
    def cropped(self) -> int:
        return sum(card.cropped for card in self.cards)

    def add(self, face: str, card: ScannedCard) -> None:
        entries, name = self.manifest.pictures, file_name(face, card.content)
        if face != UNNAMED and sum(entry.face == face for entry in entries) >= MOST_OF_A_KIND["taught"]:
            self.doubts.append(
                f"{card.path} is left out: a card may have {MOST_OF_A_KIND['taught']} pictures."
            )
        elif name not in self.files:
            self.manifest = replace(self.manifest, pictures=(*entries, PictureEntry(face, name)))
            self.files[name] = card.content
            self.cards.append(card)
            self.doubts += [f"{card.path} may read poorly: {card.flaw}."] * bool(card.flaw)
            if card.too_large:
                advice = "If it shows several, scan them with a gap between."
                self.doubts.append(f"Page {card.page + 1} of {card.path} is taken for one card. {advice}")


class CardReader:
    """Reads the files under one folder, and notes those that cannot be used."""

    def __init__(self, folder: Path, files: int, progress: Progress, reading: ImportedPack) -> None:
        self.folder, self._files, self._progress, self._reading = folder, files, progress, reading
        self._done = self._cards = 0

    def is_document(self, path: Path) -> bool:
        try:
            return is_document(self.folder / path)
        except VisionError:
            return False

    def cards_in(self, path: Path, split: bool = False, quiet: bool = False) -> list[ScannedCard]:
        """A document's pages are always split, and a plain picture only if `split`."""
        self._progress(self._done, self._files)
        self._done += 1
        document, cards, faults = self.is_document(path), [], []
        try:
            for number, page in enumerate(pages(self.folder / path)):
                if not (document and is_blank(page.picture)):
                    cards += _cards_on(page, path, number, split or document)
                if self._cards + len(cards) > MOST_CARDS:
                    raise PackError(
                        f"{path} takes the pack over the limit of {MOST_CARDS} pictures of cards."
                    )
        except VisionError as error:
            faults.append(str(error).replace(str(self.folder / path), str(path)))
        usable = [card for card in cards if card.flaw is not Flaw.TINY]
        if cards and not usable:
            faults.append(f"{path} shows the card too small to learn from.")
        elif not cards and not faults:
            self._reading.not_understood.append(f"{path} shows no card.")
        self._reading.unusable += [] if quiet else faults
        self._cards += len(usable)
        return usable


def _cards_on(page: Page, path: Path, number: int, split: bool) -> list[ScannedCard]:
    several = split_page(page.picture, page.mm, LONGEST) if split else []
    cards = []
    for card, cropped in [(each, True) for each in several] or [crop_to_card(page.picture, LONGEST)]:
        short, long = (round(side * (page.mm or 0), 1) for side in sorted(card.shape[:2]))
        size = (short, long) if CARD_LENGTHS[0] <= long <= CARD_LENGTHS[1] and short >= 25 else None
        cards.append(
            ScannedCard(
                path,
                number,
                encoded(card),
                card.shape,
                sketch(card),
                size,
                cropped,
                flaw_of(card),
                long > CARD_LENGTHS[1],
            )
        )
    return cards
