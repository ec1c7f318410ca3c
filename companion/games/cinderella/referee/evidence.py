"""What can be seen of a game of Cinderella."""

from companion.referee.evidence import BySeat, Evidence
from companion.referee.sets import evidence as of_sets
from companion.rules.moves import Seat


class SetLaid(of_sets.SetLaid, frozen=True):
    finals: tuple[str, ...] = ()
    """Those that lie beside it and are read for sure."""


class Slid(Evidence, frozen=True):
    """A player has put cards face down towards their left."""

    seat: Seat


class PrizeLies(Evidence, frozen=True):
    """A prize's card has been put before somebody."""

    prize: str
    near: BySeat


Kinds = SetLaid | of_sets.Swept | Slid | PrizeLies
