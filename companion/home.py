"""Where Companion keeps what belongs to its users."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True, slots=True)
class Home:
    """The data folder. Whoever writes to a place makes its folder first."""

    root: Path

    @classmethod
    def find(cls) -> "Home":
        chosen = os.environ.get("COMPANION_HOME")
        return cls(Path(chosen).expanduser() if chosen else platformdirs.user_data_path("companion"))

    @property
    def database(self) -> Path:
        return self.root / "games.sqlite"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def packs(self) -> Path:
        return self.root / "packs"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def table(self) -> Path:
        return self.root / "table.json"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def speech(self) -> Path:
        """Pieces of speech, players' names among them."""
        return self.cache / "voice"

    @property
    def voice(self) -> Path:
        """Where `deploy/get_voice.sh` puts Piper and its voice."""
        return self.root / "voice"

    @property
    def film(self) -> Path:
        """Holds a film only until it is in a problem report."""
        return self.root / "unsaved-film.mkv"

    @property
    def log(self) -> Path:
        return self.root / "companion.log"
