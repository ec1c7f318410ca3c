"""The limits of a pack of sets, which hold for teaching it and for any game that is played with it."""

SETS_IN_A_PACK = range(2, 61)
SIZES, USUAL_SIZE = range(2, 7), 4
VALUES, USUAL_VALUE = range(1000), 1
