"""Fairy Legend Misfitz's cards, moves and state."""

from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct, field

from companion.rules.moves import Clause, Move, Seat, leaders

TALES = (
    "queen-of-hearts",
    "aladdin",
    "blue-beard",
    "beauty-and-the-beast",
    "song-of-sixpence",
    "forty-thieves",
    "sleeping-beauty",
    "jack-and-the-beanstalk",
)
PARTS = ("head", "body", "legs")
FIGURES = tuple(f"{tale}-{number}" for tale in TALES for number in (1, 2, 3))
CARDS = tuple(f"{figure}-{part}" for figure in FIGURES for part in PARTS)

PLAYERS = range(2, 13)
COUNTERS_EACH = 12
STAKE = 5
FOR_A_HEAD = 3
FOR_A_TRICK = 5
FOR_A_PASS = 1
FOR_A_WRONG_CARD = 2
FOR_HOLDING_BACK = 1


def figure_of(card: str) -> str:
    return card.rpartition("-")[0]


def part_of(card: str) -> str:
    return card.rpartition("-")[2]


def tale_of(figure: str) -> str:
    return figure.rpartition("-")[0]


@lru_cache(maxsize=64)
def cards_of(figure: str) -> tuple[str, ...]:
    return tuple(f"{figure}-{part}" for part in PARTS)


def figures_of(tale: str) -> tuple[str, ...]:
    return tuple(figure for figure in FIGURES if tale_of(figure) == tale)


def tales_without(figures: Collection[str]) -> tuple[str, ...]:
    """The tales that still have a figure when these are left out."""
    return tuple(tale for tale in TALES if not set(figures_of(tale)).issubset(figures))


class Play(Move, frozen=True, tag="play"):
    seat: Seat
    card: str
    drawn: bool = False


class Figure(Move, frozen=True, tag="figure"):
    seat: Seat
    figure: str


class Exchange(Move, frozen=True, tag="exchange"):
    seat: Seat
    other: Seat = field(name="with")


class WrongCard(Move, frozen=True, tag="wrong-card"):
    seat: Seat


class HeldBack(Move, frozen=True, tag="held-back"):
    seat: Seat


class Count(Move, frozen=True, tag="count"):
    seat: Seat
    cards: int
    reserve: int | None = None


class Out(Move, frozen=True, tag="out"):
    seat: Seat


class ExtraGo(Enum):
    AFTER_FIGURE = auto()
    AFTER_LEGS = auto()


class Payment(Struct, frozen=True):
    """Counters that move between one seat and the pool."""

    seat: Seat
    amount: int
    """What the seat takes; below zero, what it pays."""
    balance: int
    """What the seat has afterwards; below zero, what it owes the box."""
    clause: Clause

    @property
    def borrowed(self) -> int:
        """How much the seat's debt grew; below zero, how much it repaid."""
        return max(-self.balance, 0) - max(self.amount - self.balance, 0)


class Options(Struct, frozen=True, cache_hash=True):
    variant: str
    deal: str
    draw: str
    without: frozenset[str]
    order: str = "turns"
    counters: str = "pool"
    figures: str = "in-tales"

    @property
    def to_the_holder(self) -> bool:
        return self.order == "holder"

    @property
    def has_counters(self) -> bool:
        return self.counters == "pool"


class State(Struct, frozen=True, cache_hash=True):
    """A Struct, as the referee copies and hashes hundreds of these for each thing that it sees."""

    names: tuple[str, ...]
    options: Options
    dealer: Seat
    turn: Seat
    counters: tuple[int, ...]
    pool: int
    cards: tuple[int, ...]
    reserve: int
    tricks: tuple[tuple[str, ...], ...]
    """The figures that each seat has won."""
    wanted: tuple[str, ...] = ()
    """The next card of each open figure, oldest figure first."""
    played: frozenset[str] = frozenset()
    opened: bool = False
    """Whether the game's first head has been played."""
    extra_go: ExtraGo | None = None
    payments: tuple[Payment, ...] = ()
    """The counters that the last move moved."""
    over: bool = False

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(figures) for figures in self.tricks)

    @property
    def winners(self) -> tuple[Seat, ...]:
        return leaders(self.scores) if self.over else ()

    @property
    def has_turns(self) -> bool:
        """With play to the holder and no reserve, somebody always has the next card, so nobody passes."""
        return not self.options.to_the_holder or self.reserve > 0

    @property
    def figures(self) -> tuple[str, ...]:
        """The figures in this game's pack."""
        return tuple(figure for figure in FIGURES if figure not in self.options.without)

    def tales(self, seat: Seat) -> tuple[str, ...]:
        """The tales of which this seat holds all three figures."""
        held = [tale_of(figure) for figure in self.tricks[seat]]
        return tuple(tale for tale in TALES if held.count(tale) == 3 and self.options.figures == "in-tales")
