"""A film for a problem report, with all that `companion trace` needs to replay it."""

from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from companion.data.table_set_up import TableSetUp, encode_table
from companion.packs import Pack
from hardware.calibration import Calibration

FILM_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ReportFilm:
    path: Path
    table: TableSetUp
    """As it was when filming began."""
    pack: Pack

    def files(self) -> dict[str, bytes | Path]:
        """By their names in the report."""
        # The film is already flipped and exposed.
        table = replace(self.table, mirrored=False, calibration=Calibration())
        files: dict[str, bytes | Path] = {"film.mkv": self.path, "table.json": encode_table(table)}
        cards = f"--pack {self.pack.name}"
        if self.pack.manifest.pictures:
            cards = "--faces faces"
            for face, pictures in self.pack.faces.items():
                files |= {f"faces/{face}/{each.name}": each for each in pictures if each.exists()}
        command = f"companion trace film.mkv {cards} --table table.json"
        files["replay.txt"] = f"The pack is {self.pack.label}. In this folder, run:\n\n{command}\n".encode()
        return {f"film/{name}": content for name, content in files.items()}
