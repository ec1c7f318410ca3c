"""Compares what a watcher reported with the truth of a lively table. It needs no pictures."""

import math
from collections import Counter
from dataclasses import dataclass, field

from companion.demo.things import CARD_LENGTH, distance
from vision.facts import BACK

SLACK = 0.3
"""Seconds by which a reported visit may miss the time for which the hand was really there."""
PROMPT, STALE = 1.0, 2.0
"""Seconds within which a card should be listed once let go, and unlisted once taken."""
SHORTEST_STAY = 1.0
"""Seconds. A card that is taken sooner after being let go is hardly seen without a hand on it."""
LAST_SECONDS = 2.0
"""What happens this near the end of the film is not yet due."""
RIM = 80
"""Pixels. Fingertips no further than this from their own edge are at a player's counters or tricks."""


@dataclass
class Listing:
    """A card under one id, one name and in one place."""

    face: str
    place: tuple[float, float]
    first: float
    last: float
    reach: tuple[float, float] | None = None
    sure: bool = False


class Reports:
    """Give `add` every view."""

    def __init__(self):
        self.visits, self.listings, self._current = {}, [], {}

    def add(self, view):
        self.visits |= {(view.run, visit.id): visit for visit in view.visits}
        before, self._current = self._current, {}
        for card in view.cards:
            key = view.run, card.id, card.face
            listing = before.get(key)
            if not listing or distance(listing.place, card.centre) > CARD_LENGTH:
                listing = Listing(card.face, card.centre, view.at, view.at)
                self.listings.append(listing)
            listing.last, listing.reach, listing.sure = view.at, card.reach, listing.sure or card.sure
            self._current[key] = listing


@dataclass
class Score:
    visits: Counter = field(default_factory=Counter)
    rim_visits: Counter = field(default_factory=Counter)
    """Those of `visits` that were at the rim."""
    cards: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    """The time and a description of each."""


def score(table, reports, end, start=0.0):
    """`table` is the LivelyTable whose film was watched from `start` to `end`."""
    result = Score()
    _score_visits(table, list(reports.visits.values()), start, end, result)
    _score_cards(table, [each for each in reports.listings if each.face != BACK], start, end, result)
    result.faults.sort()
    return result


def _pairs(candidates):
    """One to one, the cheapest first, from (cost, true index, reported index)."""
    paired, used = {}, set()
    for _, true, reported in sorted(candidates):
        if true not in paired and reported not in used:
            paired[true] = reported
            used.add(reported)
    return paired


def _seat_outcome(table, seat, entry):
    return "no seat" if entry is None else "right" if table.nearest(entry) == seat else "wrong seat"


def _where(place):
    return "nowhere" if place is None else f"({place[0]:.2f}, {place[1]:.2f})"


def _score_visits(table, reported, start, end, result):
    truths = table.truth.visits
    paired = _pairs(
        # Players may be at the pool together, and then only their seats tell their visits apart.
        (
            (
                _seat_outcome(table, true.seat, seen.entry) != "right",
                abs(seen.until - true.left) + abs(seen.at - true.set_out) + apart / CARD_LENGTH,
            ),
            t,
            r,
        )
        for t, true in enumerate(truths)
        for r, seen in enumerate(reported)
        if seen.at <= true.left + SLACK
        and seen.until >= true.arrived - SLACK
        and (apart := distance(seen.reached, true.fingertips)) <= CARD_LENGTH
    )
    for index, true in enumerate(truths):
        if true.set_out < start or true.left > end - LAST_SECONDS:
            continue
        seen = reported[paired[index]] if index in paired else None
        outcome = _seat_outcome(table, true.seat, seen.entry) if seen else "missed"
        outcomes = ["due", outcome] + ["unfair"] * (table.nearest(true.entry) != true.seat)
        result.visits.update(outcomes)
        if at_rim := table.chairs[true.seat].forward(true.fingertips) <= RIM:
            result.rim_visits.update(outcomes)
        if outcome != "right":
            what = f"seat {true.seat} from {_where(true.entry)} to {_where(true.fingertips)}"
            what += f" until {true.left:.1f} s" + ", at the rim" * at_rim
            given = f", given as from {_where(seen.entry)}" if outcome == "wrong seat" else ""
            result.faults.append((true.arrived, f"visit, {outcome}: {what}{given}"))
    for index in set(range(len(reported))) - set(paired.values()):
        seen = reported[index]
        resting = any(
            seen.at <= rest.arrived + SLACK
            and seen.until >= rest.set_out
            and distance(seen.reached, rest.fingertips) <= CARD_LENGTH
            for rest in table.truth.rests
        )
        outcome = "to rest" if resting else "false"
        result.visits[outcome] += 1
        what = f"from {_where(seen.entry)} to {_where(seen.reached)} until {seen.until:.1f} s"
        result.faults.append((seen.at, f"visit, {outcome}: {what}"))


def _is_of(listing, card):
    near = listing.face == card.face and distance(listing.place, card.place) <= CARD_LENGTH
    return near and listing.last >= card.landed and listing.first <= card.taken + STALE


def _score_cards(table, listings, start, end, result):
    cards = table.truth.cards
    # A set's three cards are alike, so it is their places that tell them apart.
    paired = _pairs(
        (distance(listing.place, card.place) / CARD_LENGTH + abs(listing.first - card.let_go) / 10, c, n)
        for c, card in enumerate(cards)
        for n, listing in enumerate(listings)
        if _is_of(listing, card)
    )

    def note(outcome, at, card):
        result.cards[outcome] += 1
        result.faults.append((at, f"card, {outcome}: {card.face} at {_where(card.place)}"))

    for index, card in enumerate(cards):
        if card.seat is None or card.landed < start or card.let_go > end - LAST_SECONDS:
            continue
        listing = listings[paired[index]] if index in paired else None
        if card.taken - card.let_go < SHORTEST_STAY:
            result.cards.update(["scooped"] + ["scooped, listed"] * bool(listing))
            continue
        result.cards["due"] += 1
        if not listing:
            note("missed", card.let_go, card)
            continue
        result.cards["listed"] += 1
        if listing.first <= card.let_go + PROMPT:
            result.cards["prompt"] += 1
        else:
            note("late", card.let_go, card)
        if (outcome := _seat_outcome(table, card.seat, listing.reach)) == "right":
            result.cards[outcome] += 1
        else:
            note(outcome, card.let_go, card)
    for listing in listings:
        taken = max((card.taken for card in cards if _is_of(listing, card)), default=-math.inf)
        if taken == -math.inf:
            note("never laid" if listing.sure else "never laid, unsure", listing.first, listing)
        elif listing.last > taken + STALE:
            note("stale", taken, listing)
