"""The moves of Misfitz that may have left no sign yet: passes, cards, fines and miscounted hands."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.games.misfitz.referee import holding, rates
from companion.games.misfitz.referee.evidence import Alone, Laid, Left, Stayed
from companion.games.misfitz.referee.holding import SeatsThatPassed
from companion.games.misfitz.referee.memo import MisfitzGuess
from companion.games.misfitz.referee.moving import MoveExplainer, recount
from companion.games.misfitz.rules.model import PARTS, Figure, Out, Play, WrongCard, figure_of
from companion.referee.evidence import Answered, Entered, Lull, Pressed
from companion.referee.guesses import Guess
from companion.referee.presses import passes_to
from companion.rules.moves import Move, Pass

MOST_UNCOUNTED = 3
"""Cards that a hand may be counted to hold, and be supposed empty with nobody saying so."""

Supposed = Iterator[tuple[float, Move]]


def unseen_moves(mover: MoveExplainer, guess: MisfitzGuess, least: float) -> Supposed:
    state, evidence = guess.trail.state, mover.evidence
    if state.over or isinstance(evidence, Alone | Stayed) or _has_gone_round(mover, guess):
        return
    if isinstance(evidence, Entered) and not mover.said and mover.apply(state, evidence.move):
        return
    if isinstance(evidence, Answered) and any(fact.fined is not None for fact in evidence.says):
        yield from _fines(mover, guess, evidence)
        return
    odds, drew = mover.next_move(guess), guess.memo.drew
    passes = odds.keeps * (1 if drew else odds.stuck * (mover.unseen_draw if holding.can_draw(state) else 1))
    if isinstance(evidence, Pressed) and evidence.seat in (None, state.turn):
        passes = max(passes, rates.PRESSED_ANYWAY)
    if state.has_turns and passes >= least:
        yield (
            passes,
            Pass(state.turn, by="camera" if mover.sees_cards else "touch", inferred=mover.sees_cards),
        )
    if mover.sees_cards or mover.said:
        yield from _lays(mover, guess, least)
    if isinstance(evidence, Lull):
        yield from (each for each in recounts(mover, guess) if each[0] >= least)


def _has_gone_round(mover: MoveExplainer, guess: MisfitzGuess) -> bool:
    """With no camera, passes are supposed only to reach a seat, and never for a whole round."""
    if mover.sees_cards or not mover.has_moved(guess):
        return False
    return guess.trail.cut_to(guess.trail.moves - len(guess.state.names) + 2).evidence is mover.evidence


def _lays(mover: MoveExplainer, guess: MisfitzGuess, least: float) -> Supposed:
    evidence, state = mover.evidence, guess.trail.state
    unseen = (
        rates.UNWATCHED
        if isinstance(evidence, Laid) and evidence.unwatched
        else mover.rate(rates.UNSEEN_CARD)
    )
    names = dict.fromkeys(state.wanted, unseen) if unseen >= least else {}
    for owed in guess.memo.owed:
        if owed.sign is rates.CARD:
            fellows = (card for card in state.wanted if figure_of(card) == figure_of(owed.what))
            names |= dict.fromkeys(fellows, max(unseen, rates.UNSEEN_TOO))
    if isinstance(evidence, Left):
        names[f"{figure_of(evidence.faces[0])}-legs"] = mover.rate(rates.SCOOPED)
    for fact, _ in mover.said:
        if fact.laid and not fact.negated:
            names.setdefault(fact.laid, unseen)
    for name, missed in names.items():
        for chance, move in mover.ways_to_lay(guess, name):
            if chance * missed >= least:
                yield chance * missed, replace(move, by="camera", inferred=True)
    names_one = isinstance(evidence, Answered) and any(fact.laid for fact in evidence.says)
    if unseen < least or not mover.sees_cards or names_one:
        return
    # Which figure it was is not known, so one stands in for them all. A move with no `by` is such a one.
    unbegun = mover.next_move(guess).unbegun
    spare = next((each for each in reversed(unbegun) if f"{each}-head" not in names), None)
    for name in (f"{spare}-head", spare) if spare else ():
        for chance, move in mover.ways_to_lay(guess, name):
            if chance * unseen * len(unbegun) >= least:
                yield chance * unseen * len(unbegun), replace(move, inferred=True)


def recounts(mover: MoveExplainer, guess: MisfitzGuess) -> Supposed:
    """A hand may have been dealt, or have drawn, more or fewer than the rules think."""
    state, evidence, last = guess.state, mover.evidence, guess.trail.move
    player = last.seat if isinstance(last, Play | Figure) else None
    counts = set()
    for fact in evidence.says if isinstance(evidence, Answered) else ():
        if fact.count == "cards" and fact.seat is not None and fact.number is not None and not fact.negated:
            counts.add((fact.seat, fact.number))
    if isinstance(evidence, Lull) and player is not None and state.cards[player] <= MOST_UNCOUNTED:
        counts.add((player, 0))
    for seat, cards in counts if state.played and not state.over else ():
        if out_by := abs(state.cards[seat] - cards):
            chance = mover.misdealt * rates.BY_ONE_MORE ** min(out_by - 1, MOST_UNCOUNTED)
            if isinstance(evidence, Lull):
                # Counts drift as play goes on, so a pause just after the deal says little.
                chance *= min(len(state.played) / (len(PARTS) * len(state.names)), 1)
            if cards:
                yield chance, recount(state, seat, cards)
            else:
                # Only the last to play can be out, unless play has gone on in error too.
                yield chance * (1 if seat == player else mover.misdealt), Out(seat, by="touch")


def with_a_trick_unseen(mover: MoveExplainer, guess: MisfitzGuess, out: Out) -> Iterator[MisfitzGuess]:
    """A hand that is empty too soon may have gone into a figure that lay in glare from head to legs."""
    state, spare = guess.state, mover.next_move(guess).unbegun[-1:]
    for seat in state.seats if spare and mover.sees_cards and not state.options.has_counters else ():
        passes = () if state.options.to_the_holder else passes_to(state, seat)
        trick = Figure(seat, spare[0], by="camera", inferred=True)
        moves = *passes, recount(state, seat, state.cards[seat] + len(PARTS)), trick, out
        if trail := mover.replayed(guess.trail, ((move, mover.evidence) for move in moves)):
            lacking = SeatsThatPassed(0, (0,) * len(trail.state.wanted))
            memo = replace(guess.memo, lacking=lacking, stand_ins=guess.memo.stand_ins | {*spare})
            yield Guess(guess.weight * rates.TRICK_UNSEEN, trail, memo, guess.tally)


def _fines(mover: MoveExplainer, guess: MisfitzGuess, answer: Answered) -> Supposed:
    """The camera fines nobody: a fine is supposed only where a player says so."""
    suspect = guess.memo.wrong_card
    for fact in () if mover.has_moved(guess) else answer.says:
        if fact.fined is not None and not fact.negated:
            another = suspect and suspect.paid and suspect.seat != fact.fined
            yield rates.ANOTHERS_FINE if another else 1.0, WrongCard(fact.fined, by="touch")
