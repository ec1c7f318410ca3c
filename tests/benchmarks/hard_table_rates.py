"""Counts the camera's errors in a filmed game, by setting the referee's log beside the truth."""

from collections import Counter

from companion.demo.things import CARD_LENGTH, distance
from companion.games.misfitz.players.layout import POOL, RESERVE
from companion.games.misfitz.referee.evidence import AtPool, AtReserve, Counted, Laid, Left, Reached
from companion.games.misfitz.referee.visits import is_within
from companion.games.misfitz.rules import clauses
from companion.games.misfitz.rules.model import Figure, Play, cards_of, figure_of, part_of
from companion.referee.evidence import Sight
from companion.referee.places import plainly_whose
from companion.referee.sets.evidence import SetLaid

NEAR = 1.5
"""Seconds between a true visit's stay and the evidence of it."""
LISTED_IN_TIME = 3.0
LONGEST_HAND = 90
REFILL_S = 12
"""Everybody reaches in at once for a refill, so those visits are left out."""


class Rates:
    """How often each thing happened, and how often it could have."""

    def __init__(self):
        self.hits, self.trials = Counter(), Counter()

    def count(self, name, happened, trials=1):
        self.hits[name] += happened
        self.trials[name] += trials

    def add(self, other):
        for name in other.trials:
            self.count(name, other.hits[name], other.trials[name])

    def count_arm(self, kind, arm, seat):
        self.count(f"{kind}: no seat", not arm or plainly_whose(arm) is None)
        self.count(f"{kind}: another's seat", bool(arm) and plainly_whose(arm) not in (None, seat))

    def table(self):
        rows = (
            f"| {name} | {self.hits[name]} of {trials} | {self.hits[name] / trials:.1%} |"
            for name, trials in sorted(self.trials.items())
            if trials
        )
        return "\n".join(["| The camera's errors | Counted | Rate |", "|---|---|---|", *rows])


def count_rates(log, playthrough, times, visits):
    """`times` are of the true playthrough's moves, and `visits` the true ones."""
    rates, moves = Rates(), len(playthrough.moves)
    _count_cards(rates, log, playthrough, times)
    draws = [each for each in visits if distance(each.fingertips, RESERVE) < CARD_LENGTH]
    drawers = [
        (playthrough.mover(index), times[index])
        for index in range(moves)
        if playthrough.states[index + 1].reserve < playthrough.states[index].reserve
    ]
    true_draws = [
        max(earlier, key=lambda each: each.arrived)
        for seat, at in drawers
        if (earlier := [each for each in draws if each.seat == seat and each.arrived <= at + 0.5])
    ]
    in_sight = sum(Sight.RESERVE in each.sight for each in log) / len(log)
    _count_visits(
        rates, "Reserve", [each for each in log if isinstance(each, AtReserve)], true_draws, moves * in_sight
    )
    refills = {
        index
        for index, state in enumerate(playthrough.states[1:])
        if any(each.clause is clauses.REFILL for each in state.payments)
    }
    payments = [each for each in visits if is_within(each.fingertips, POOL) and each.arrived < times[-1]]

    def calm(at):
        return not any(0 < at - times[index] < REFILL_S for index in refills)

    at_pool = [each for each in log if isinstance(each, AtPool) and calm(each.at) and each.at < times[-1]]
    _count_visits(rates, "Pool", at_pool, [each for each in payments if calm(each.arrived)], moves)
    rates.count("Middle: false visits for each move", sum(isinstance(each, Reached) for each in log), moves)
    counts = [each for each in log if isinstance(each, Counted) and calm(each.at) and each.at < times[-1]]
    for count in counts:
        made = sum(at <= count.at + 1 for at in times)
        rates.count(
            "Pool: sure and wrong",
            count.counters not in [each.pool for each in playthrough.states[max(made - 3, 0) : made + 1]],
        )
    for visit in filter(lambda each: calm(each.arrived), payments):
        rates.count(
            "Pool: not counted after a payment", not any(-1 < each.at - visit.left < 2.5 for each in counts)
        )
    return rates


def count_sets(log, playthrough, times):
    rates = Rates()
    for move, at in zip(playthrough.moves, times, strict=True):
        if name := getattr(move, "set", None):
            listed = [each.at - at for each in log if isinstance(each, SetLaid) and each.name == name]
            listed = [late for late in listed if -2 * LISTED_IN_TIME < late < LONGEST_HAND]
            rates.count("Set: never listed", not listed)
            rates.count("Set: listed late", bool(listed) and listed[0] > LISTED_IN_TIME)
    return rates


def _count_visits(rates, kind, seen, true, moves):
    unmatched = list(seen)
    for visit in true:
        near = [each for each in unmatched if visit.set_out - NEAR <= each.at <= visit.left + NEAR / 3]
        found = max(near, key=lambda each: each.arm[visit.seat] if each.arm else 0.5, default=None)
        rates.count(f"{kind}: visit missed", found is None)
        if found:
            unmatched.remove(found)
            rates.count_arm("Visit", found.arm, visit.seat)
    rates.count(f"{kind}: false visits for each move", len(unmatched), round(moves))


def _count_cards(rates, log, playthrough, times):
    cards = [each for each in log if isinstance(each, Laid)]
    for move, at in zip(playthrough.moves, times, strict=True):
        if not isinstance(move, Play | Figure):
            continue
        faces = cards_of(move.figure) if isinstance(move, Figure) else (move.card,)
        listed = [
            [each for each in cards if each.face == face and each.at > at - 2 * LISTED_IN_TIME][:1]
            for face in faces
        ]
        scoopable = isinstance(move, Play) and part_of(move.card) == "legs"
        rates.count(
            "Legs: never listed" if scoopable else "Card or whole figure: never listed", not any(listed)
        )
        for mine in listed:
            late = bool(mine) and mine[0].at > at + LISTED_IN_TIME
            rates.count("Card: listed late", late)
            for card in mine:
                cards.remove(card)
                rates.count("Card: unsure", not card.sure)
                if not late:
                    rates.count_arm("Card", card.arm, move.seat)
        if part_of(faces[-1]) == "legs":
            gone = [
                each
                for each in log
                if isinstance(each, Left) and figure_of(each.faces[0]) == figure_of(faces[0])
            ][-1:]
            rates.count("Trick: missed late or never", not gone or abs(gone[0].at - at) > 2 * LISTED_IN_TIME)
            for left in gone:
                rates.count_arm("Trick's gathering", left.arm, move.seat)
                rates.count_arm("Trick's pile", left.pile, move.seat)
    rates.count("Card: listed and not played, for each move", len(cards), len(playthrough.moves))
