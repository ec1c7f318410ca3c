"""What can be seen of a game of Cinderella, besides its sets."""

from companion.referee.evidence import BySeat, Evidence
from companion.referee.sets.evidence import SetLaid, Swept
from companion.rules.moves import Seat


class Slid(Evidence, frozen=True):
    """A player has put cards face down towards their left."""

    seat: Seat


class PrizeLies(Evidence, frozen=True):
    """A prize's card has been put before somebody."""

    prize: str
    near: BySeat


Kinds = SetLaid | Swept | Slid | PrizeLies
