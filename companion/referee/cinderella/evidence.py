"""What can be seen of a game of Cinderella, besides its sets."""

from companion.referee.evidence import Evidence, Pressed
from companion.referee.sets.evidence import SetLaid, Swept
from companion.rules.moves import Seat


class Slid(Evidence, frozen=True):
    """A player has put cards face down towards their left."""

    seat: Seat


Kinds = SetLaid | Swept | Slid | Pressed
