"""What it costs a reading of Cinderella to need each thing to have happened, besides `sets.costs`."""

UNSEEN_END = 1.5
"""The table was swept though nobody was seen to go out."""
UNPRESSED = 3.0
"""In strict turns, players who press forgot to, once or several times running."""
STRAY_PRESS = 6.0
"""A press out of turn meant nothing."""
HASTY_PRESS = 2.6
"""What looked like a bounce was a second press."""
OUT_OF_ORDER = 2.6
"""A press was made late, or while a set was being read."""
AT_ONCE = 0.1
"""Two sets that were being laid together came the other way round."""
