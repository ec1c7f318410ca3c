"""The orders in which sets that came together may have been laid. Only the prizes hang on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from companion.games.cinderella.referee.evidence import SetLaid
from companion.games.cinderella.rules.model import Lay, State
from companion.referee.evidence import Evidence

Seen = tuple[Lay, SetLaid]


def came_together(earlier: Evidence, later: SetLaid) -> bool:
    seen = isinstance(earlier, SetLaid) and bool(earlier.gaps and later.gaps)
    return seen and later.at - later.took <= earlier.at + 2e-3


def orders(state: State, sets: Sequence[Seen]) -> Iterator[list[Seen]]:
    """First as they were seen, and then so that each seat is first with one set, and each with two."""
    seen = sorted(sets, key=lambda each: (each[1].at, each[1].id))
    counts = Counter(lay.seat for lay, _ in seen)
    goes_out = {
        seat for seat in counts if len(state.hand.sets(seat)) + counts[seat] >= state.deal.sets_to_go_out
    }
    last = next((each for each in reversed(seen) if each[0].seat in goes_out), None)
    apart = [(one, other) for one, other in combinations(seen, 2) if not came_together(one[1], other[1])]
    for first, second in (None, None), *product(counts, repeat=2):
        lead = next((each for each in seen if each[0].seat == first), None)
        order = sorted(seen, key=lambda each: (each is last, each is not lead, each[0].seat != second))
        if all(order.index(one) < order.index(other) for one, other in apart):
            yield order
