"""The table's set-up, and the file that keeps it."""

import json
import math
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from companion.data.home import Home
from companion.errors import CompanionError
from disk import write_whole
from disk.text import decode_text
from hardware.calibration import Calibration
from vision.facts import Point, Quad
from vision.layout import WHOLE, Layout, is_table

FORMAT = 2
"""Format 2 added `mirrored` and `calibration`, whose defaults are what format 1 meant."""
LARGEST_FILE = 1_000_000
"""Bytes. A real set-up, landmarks and all, is under a tenth of this."""

CardSize = Annotated[float, msgspec.Meta(gt=0.005, lt=1)]


def default_seats(players: int) -> tuple[Point, ...]:
    """Seat 0 in the middle of the bottom edge, and the rest evenly clockwise."""
    turns = (math.tau * seat / players for seat in range(players))
    return tuple((round(0.5 - math.sin(turn) / 2, 6), round(0.5 + math.cos(turn) / 2, 6)) for turn in turns)


def matched_leds(found: Mapping[int, int]) -> tuple[int, ...]:
    """An LED for every seat: the one that was found there, or else the first that is spare."""
    count = max(*found, *found.values()) + 1
    spare = (led for led in range(count) if led not in found.values())
    return tuple(found[seat] if seat in found else next(spare) for seat in range(count))


class TableSetUp(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where the table's corners, the seats and the pool are in the camera's picture."""

    format: int = FORMAT
    done: bool = False
    """The set-up that a first start leads through has been finished or skipped."""
    corners: Quad = WHOLE
    """Fractions of the picture, clockwise from the table's top left."""
    aspect: Annotated[float, msgspec.Meta(ge=0.1, le=10)] | None = None
    """The table's width over its height, when a slanted camera has needed cards to tell it."""
    seating: dict[int, tuple[Point, ...]] = {}
    """For each number of players, where they sit, in table units."""
    pool: Quad | None = None
    card_sizes: dict[str, CardSize] = {}
    """For each pack, a card's long side over the table's width."""
    leds: tuple[int, ...] = ()
    """For each seat, which of the wired LEDs stands there. Empty when they are in order."""
    landmarks: bytes = b""
    mirrored: bool = False
    """The camera gives a mirror image, which is flipped back. All places here are in the flipped picture."""
    calibration: Calibration = Calibration()

    def __post_init__(self) -> None:
        places = [*self.corners, *(self.pool or ()), *(seat for row in self.seating.values() for seat in row)]
        if not all(-0.5 <= value <= 1.5 for place in places for value in place):
            raise ValueError("a place lies far outside the picture")
        if not is_table(self.corners):
            raise ValueError("the corners do not go clockwise round a table")
        if self.pool and not (self.pool[0][0] < self.pool[2][0] and self.pool[0][1] < self.pool[2][1]):
            raise ValueError("the pool does not go clockwise from its top left")
        for players, seats in self.seating.items():
            if len(seats) != players:
                raise ValueError(f"{players} players have {len(seats)} seats")
        if sorted(self.leds) != list(range(len(self.leds))):
            raise ValueError("`leds` must hold each number from 0 up once")

    def seats(self, players: int) -> tuple[Point, ...]:
        return self.seating.get(players) or default_seats(players)

    def led_of(self, seat: int) -> int:
        return self.leds[seat] if seat < len(self.leds) else seat

    def seat_of(self, led: int) -> int:
        return self.leds.index(led) if led in self.leds else led

    @property
    def layout(self) -> Layout:
        return Layout(self.corners, self.pool, self.landmarks, self.aspect)

    def flipped(self, landmarks: bytes) -> "TableSetUp":
        """The same table and chairs, once the picture is flipped left to right and has these landmarks."""
        return replace(
            self,
            mirrored=not self.mirrored,
            corners=_flipped_quad(self.corners),
            pool=self.pool and _flipped_quad(self.pool),
            seating={players: _flipped_seats(seats) for players, seats in self.seating.items()},
            landmarks=landmarks,
        )


def _flipped(place: Point) -> Point:
    return round(1 - place[0], 6), place[1]


def _flipped_quad(quad: Quad) -> Quad:
    top_right, top_left, bottom_left, bottom_right = map(_flipped, quad)
    return top_left, top_right, bottom_right, bottom_left


def _flipped_seats(seats: tuple[Point, ...]) -> tuple[Point, ...]:
    """Play goes clockwise round the real table, so the chairs are numbered that way from the first."""
    places = tuple(map(_flipped, seats))
    sides = zip(places, places[1:] + places[:1], strict=True)
    anticlockwise = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in sides) < 0
    return places[:1] + places[:0:-1] if anticlockwise else places


class _TableVersion(msgspec.Struct):
    """The one field that every version of the file has."""

    format: int = FORMAT


class NewerTableError(CompanionError):
    """The file comes from a later version, and must be left as it is."""


class MissingTableError(CompanionError):
    """There is no such file."""


def read_table(path: Path) -> TableSetUp:
    """The set-up in a file of this format or an earlier one."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError("it is over 1 MB")
        fields = json.loads(decode_text(path.read_bytes()))
        if msgspec.convert(fields, _TableVersion, strict=False).format > FORMAT:
            raise NewerTableError(f"{path} is from a newer Companion, so it is left unused and untouched.")
        return replace(msgspec.convert(fields, TableSetUp, strict=False), format=FORMAT)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise MissingTableError(f"{path} cannot be read: there is no such file.") from error
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CompanionError(f"{path} cannot be read ({cause}), so set up the table again.") from error


def encode_table(table: TableSetUp) -> bytes:
    return msgspec.json.format(msgspec.json.encode(table)) + b"\n"


def load_table(home: Home) -> tuple[TableSetUp, str | None]:
    """The stored set-up; or the default one, and a sentence that says why."""
    try:
        return read_table(home.table), None
    except MissingTableError:
        return TableSetUp(), None
    except NewerTableError as error:
        return TableSetUp(done=True), str(error)
    except CompanionError as error:
        return TableSetUp(), str(error)


def save_table(home: Home, table: TableSetUp) -> None:
    """Replace the stored set-up in one step. A broken file is set aside first."""
    with CompanionError.writing(home.table):
        try:
            read_table(home.table)
        except MissingTableError:
            pass
        except NewerTableError:
            raise
        except CompanionError:
            endings = chain([".broken.json"], (f".broken-{number}.json" for number in count(2)))
            home.table.rename(
                next(path for path in map(home.table.with_suffix, endings) if not path.exists())
            )
        home.root.mkdir(parents=True, exist_ok=True)
        write_whole(home.table, encode_table(table))
