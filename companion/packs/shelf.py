"""The part of the data folder that packs use."""

from dataclasses import dataclass, field
from pathlib import Path

from companion.packs.catalogue import Catalogue


@dataclass(frozen=True)
class Shelf:
    """Where packs are kept, and the games that they may be for."""

    root: Path
    catalogue: Catalogue = field(compare=False, repr=False)

    @property
    def packs(self) -> Path:
        return self.root / "packs"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def speech(self) -> Path:
        """Pieces of speech, the names of players and sets among them."""
        return self.cache / "voice"
