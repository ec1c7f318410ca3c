"""Counts round counters, chips or coins that lie flat, touching or partly overlapping.

`counting` runs the steps in order. `sizing` finds how large the counters are, `rings` traces whatever is
round at about that size, `discs` keeps the rings that explain the edges best, and `verdict` tells counters
from shadows and cloth, or says that it cannot.
"""

from vision.counters.counting import count_counters

__all__ = ["count_counters"]
