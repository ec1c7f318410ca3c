"""Where Companion keeps what belongs to its users."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs

from companion.packs.shelf import Shelf
from companion.rules.playthrough import Rulebooks

SETTINGS = "settings.toml"
STICK_FOLDER = "Companion"
"""At the top of a USB stick. It holds all that we write there."""


def data_folder() -> Path:
    chosen = os.environ.get("COMPANION_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("companion")


@dataclass(frozen=True)
class Home(Shelf):
    """A data folder, with the rules that its games are read by. Whoever writes makes the folder first."""

    rules: Rulebooks = field(compare=False, repr=False)

    def at(self, root: Path) -> "Home":
        """Another folder that is laid out alike, such as a backup."""
        return replace(self, root=root)

    @property
    def database(self) -> Path:
        return self.root / "games.sqlite"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def settings(self) -> Path:
        return self.root / SETTINGS

    @property
    def table(self) -> Path:
        return self.root / "table.json"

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
