"""What the simulated players of every game have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from msgspec.structs import asdict

from companion.demo.answers import true_choice
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import Thing
from companion.packs import Pack
from companion.referee.questions import Choice, Question
from companion.rules.game import Rules
from companion.rules.moves import Header, Move
from companion.rules.playthrough import AnyPlaythrough
from vision.facts import Quad


@dataclass(frozen=True, slots=True)
class Slips:
    """Mistakes to make, each at the first chance from that move on."""

    forgotten_pass: int | None = None
    unmarked_draw: int | None = None
    wrong_card: int | None = None
    squared_set: int | None = None
    """Only its top card shows."""


@dataclass(frozen=True, slots=True)
class Habits:
    press_to_pass: bool = True
    untidiness: float = 1.0
    """How carelessly cards are put down. At 1 they lie within 3 pixels and 2 degrees of true, as a rule."""
    slips: Slips = Slips()
    scooping: float = 0.0
    """The share of tricks that are gathered as their legs land, so that the legs may never be read."""
    knocking: float = 0.0
    """The share of draws that knock the reserve askew."""


CAREFREE = Habits(press_to_pass=False, scooping=0.25, knocking=0.3)
"""Those of players who forget that the app is there."""


@dataclass(frozen=True, slots=True)
class SimulatedPress:
    seat: int
    long: bool = False
    at: float = 0.0
    """On the film's clock, so that presses in a film that is run fast are not taken for bounces."""


@dataclass(frozen=True, slots=True)
class Due:
    """The players look to the app, which should now have this move."""


Cue = SimulatedPress | Due


class Players(ABC):
    """A whole game is decided at the start. Acting it out adds to the table's film, a move at a time."""

    rules: ClassVar[Rules[Any]]
    pool: ClassVar[Quad | None] = None
    can_play_hands_free: ClassVar[bool] = False
    """Their passes leave signs from which the app can keep the turn."""

    def __init__(self, header: Header, table: SimulatedTable, seed: int, habits: Habits) -> None:
        self.table, self.habits, self.random = table, habits, Random(seed)
        self.playthrough = self.decide(header)
        self.lay_out()

    @staticmethod
    def options(given: Mapping[str, object], pack: Pack) -> dict[str, object]:
        """The header's, for a game with this pack."""
        return dict(given)

    @abstractmethod
    def decide(self, header: Header) -> AnyPlaythrough:
        """The game as it will really be played."""

    @abstractmethod
    def lay_out(self) -> None:
        """Put on the table what lies there before the first move."""

    @abstractmethod
    def act(self, index: int) -> Iterator[Cue]:
        """Act out one move. Each cue falls at the end of what has been filmed so far."""

    def answer(self, question: Question, index: int) -> Choice:
        """What they would truly tap, if that were the last move that they had begun."""
        return true_choice(question, self.playthrough.until(index + 1))

    def gist(self, move: Move) -> tuple[object, ...] | None:
        """What the app's record and the script must agree on; None for a move that only one need have."""
        told = {key: value for key, value in asdict(move).items() if key not in Move.__struct_fields__}
        return None if move.aside else (type(move), *told.values())

    def first_chance(self, kind: type[Move], start: int | None) -> int | None:
        """The first such move from `start` on, for a slip."""
        moves = self.playthrough.moves
        later = range(len(moves) if start is None else start, len(moves))
        return next((index for index in later if isinstance(moves[index], kind)), None)

    def by_hand(self, things: list[Thing], looseness: float = 1.0) -> list[Thing]:
        """Nobody puts a card down exactly."""
        spread, gauss = self.habits.untidiness * looseness, self.random.gauss
        return [
            each.shifted(gauss(0, 1.5 * spread), gauss(0, 1.5 * spread), gauss(0, spread)) for each in things
        ]

    def showing(self, *faces: str) -> list[Thing]:
        """These cards, wherever they now lie."""
        return [thing for thing in self.table.lying if thing.look in faces]
