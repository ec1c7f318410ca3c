"""Cinderella's cards, moves and state."""

from dataclasses import dataclass

from msgspec import Struct

from companion.games.cinderella.rules import clauses
from companion.rules.moves import Clause, Move, Seat, leaders

SETS = (
    "bruno",
    "blue-birds",
    "fairy-godmother",
    "gus-and-jaq",
    "coach",
    "ball-dress",
    "palace",
    "king-and-duke",
    "at-the-ball",
    "clock",
    "glass-slipper",
    "lived-happily-ever-after",
)
FINALS = ("ugly-sisters", "stepmother", "lucifer")
PRIZES = {"cinderella": 10, "prince": 5}
VALUES = {name: value for value, name in enumerate(SETS, start=1)} | PRIZES
GOING_OUT = 5
MOST_HANDS = 60


@dataclass(frozen=True, slots=True)
class Deal:
    """How the pack is made up and dealt for one number of players."""

    left_out: tuple[str, ...]
    each: int
    left_over: int
    sets_to_go_out: int
    lengths: tuple[int, ...]

    @property
    def sets(self) -> tuple[str, ...]:
        return tuple(name for name in SETS if name not in self.left_out)

    @property
    def finals(self) -> tuple[str, ...]:
        return tuple(name for name in FINALS if name not in self.left_out)

    @property
    def prizes(self) -> tuple[str, ...]:
        return tuple(name for name in PRIZES if name not in self.left_out)


DEALS = {
    3: Deal(("bruno", "blue-birds", "fairy-godmother", "stepmother"), 10, 1, 3, (6, 9, 12)),
    4: Deal((), 10, 2, 3, (4, 8, 12)),
    5: Deal(("prince",), 8, 2, 2, (5, 10)),
}


class Lay(Move, frozen=True, tag="lay"):
    seat: Seat
    set: str
    finals: str | None = None


class Redeal(Move, frozen=True, tag="redeal"):
    pass


class Points(Struct, frozen=True):
    """Some points, and the reason for them."""

    seat: Seat
    amount: int
    clause: Clause
    face: str | None = None
    """The set or prize that scores; for going out, the pair of finals if one was needed."""


class Hand(Struct, frozen=True, cache_hash=True):
    dealer: Seat
    points: tuple[Points, ...] = ()
    turns: int = 0
    prince_lapsed: bool = False

    def holder(self, face: str) -> Seat | None:
        """Who has laid this set, or taken this prize."""
        return next((points.seat for points in self.points if points.face == face), None)

    def of(self, seat: Seat) -> tuple[Points, ...]:
        return tuple(points for points in self.points if points.seat == seat)

    def sets(self, seat: Seat) -> tuple[str, ...]:
        return tuple(points.face for points in self.of(seat) if points.face in SETS)

    def prize(self, seat: Seat) -> str | None:
        return next((points.face for points in self.of(seat) if points.face in PRIZES), None)

    def score(self, seat: Seat) -> int:
        return sum(points.amount for points in self.of(seat))

    @property
    def laid(self) -> tuple[str, ...]:
        return tuple(points.face for points in self.points if points.face in SETS)

    @property
    def out(self) -> Seat | None:
        return next((points.seat for points in self.points if points.clause is clauses.GOING_OUT), None)


class Options(Struct, frozen=True):
    hands: int
    prince: str
    finals: str
    turns: str


class State(Struct, frozen=True):
    names: tuple[str, ...]
    options: Options
    hand: Hand
    turn: Seat
    finished: tuple[Hand, ...] = ()
    adjustments: tuple[int, ...] = ()
    """By seat."""
    deals: int = 1
    """How often the cards have been dealt, redeals included."""
    over: bool = False

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def deal(self) -> Deal:
        return DEALS[len(self.names)]

    @property
    def dealer(self) -> Seat:
        return self.hand.dealer

    @property
    def totals(self) -> tuple[int, ...]:
        """Finished hands and adjustments."""
        return tuple(
            sum(hand.score(seat) for hand in self.finished) + self.adjustments[seat] for seat in self.seats
        )

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals with what lies on the table."""
        return tuple(total + self.hand.score(seat) for seat, total in enumerate(self.totals))

    @property
    def winners(self) -> tuple[Seat, ...]:
        return leaders(self.totals) if self.over else ()

    def is_on_last_set(self, seat: Seat) -> bool:
        return len(self.hand.sets(seat)) + 1 == self.deal.sets_to_go_out

    def needs_finals(self, seat: Seat) -> bool:
        """Whether this seat's next set must come with a pair of finals."""
        return self.is_on_last_set(seat) and self.hand.prize(seat) is None
