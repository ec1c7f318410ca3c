"""What a card, or a figure that has gone, may mean."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from companion.referee.misfitz import costs, laying
from companion.referee.misfitz.evidence import Gone, Laid, UnclearCard
from companion.referee.misfitz.turns import Step, making, may_be_fined, noting, signless, turns_in_a_round
from companion.rules.misfitz.model import PARTS, Figure, Play, cards_of, figure_of
from companion.rules.moves import Seat


class CardDoubt(Enum):
    UNSURE = auto()
    MISFIT = auto()
    WHO = auto()
    LAST_CARD = auto()


class CardVerdict(NamedTuple):
    seat: Seat
    whole: bool = False
    instead_of_pass: bool = False
    ends: bool = False


def laid(start: Step, card: Laid) -> Iterator[Step]:
    state, figure = start.state, figure_of(card.face)
    if card.face in state.played and not card.repeat:
        yield start
        return
    steps: list[Step] = []
    if (card.whole or (card.fellows and card.whole is None)) and not laying.misfit(state, figure):
        hidden = not card.whole and 1 + len(card.fellows) < len(PARTS)
        steps += _by_any_seat(noting(start, costs.HIDDEN_PART * hidden), card, figure)
    if not card.whole and not laying.misfit(state, card.face):
        piecemeal = card.whole is None and 1 + len(card.fellows) == len(PARTS)
        steps += _by_any_seat(noting(start, costs.PIECEMEAL * piecemeal), card, card.face)
    if not steps:
        misfit = may_be_fined(start, card.suspect(state.turn))
        steps.append(
            replace(misfit, cost=costs.MISFIT, doubt=CardDoubt.MISFIT if card.sure else CardDoubt.UNSURE)
        )
    yield from steps


def gone(start: Step, gone: Gone) -> Iterator[Step]:
    missing = [face for face in cards_of(gone.figure) if face not in start.state.played]
    if not missing or missing[0] not in start.state.wanted:
        yield start
        return
    asks = gone.doubted or len(missing) > 1 or not gone.sight.hands_free
    # Left open, the figure is still asked about: it can hardly be played on where it cannot be seen.
    yield replace(start, cost=costs.ONLY_MOVED if not asks else costs.MISFIT, doubt=CardDoubt.WHO)
    *body, legs = (Laid(face, gone.arm, sight=gone.sight) for face in missing)
    steps = [step for each in body for step in _by_any_seat(start, replace(each, arm=()), each.face)]
    before = min(steps, key=lambda step: step.cost, default=start)
    for step in () if before.state.over else _by_any_seat(before, legs, legs.face):
        moves = (*step.moves[:-1], replace(step.moves[-1], inferred=True))
        if gone.sight.pool and step.state.payments:
            *others, winnings = step.memo.owed
            step = noting(step, owed=(*others, winnings._replace(refund=costs.UNSEEN_LEGS)))
        yield replace(
            noting(step, costs.UNSEEN_LEGS), moves=moves, doubt=CardDoubt.WHO if asks else step.doubt
        )


def _by_any_seat(start: Step, card: Laid, what: str) -> Iterator[Step]:
    """Each seat after the fewest passes that let it play. `what` is the card, or its whole figure."""
    state = start.state
    only = card.seat if card.seat is not None or card.by == "camera" else next(iter(card.arm), None)
    unheard = set(state.seats if only is None else [only])
    if state.options.to_the_holder:
        for seat in unheard - {state.turn}:
            yield from _by_seat(start, start, card, what, seat)
        unheard &= {state.turn}
    if card.instead_of_pass is False and start.memo.pressed_too_soon in unheard:
        start = noting(start, costs.STRAY_PRESS, pressed_too_soon=None)
    for step in turns_in_a_round(start, card.sight):
        if step.state.turn in unheard and (steps := list(_by_seat(start, step, card, what, step.state.turn))):
            unheard.remove(step.state.turn)
            yield from steps
        if not unheard:
            return


def _by_seat(start: Step, step: Step, card: Laid, what: str, seat: Seat) -> Iterator[Step]:
    """From the hand, and as a drawn card if there is any sign of that."""
    memo, whole, players = step.memo, what != card.face, len(step.state.names)
    instead, unseen = memo.pressed_too_soon == seat, signless(start, step)
    arms = {card.arm, *(each.arm for each in card.fellows if whole)}
    cost = 0.0 if card.seat is not None else sum(costs.arm(arm, seat, players) for arm in arms)
    cost += costs.UNPRESSED * (card.drawn_by is not None and (card.drawn_by != seat or unseen))
    cost += costs.NOBODY_NOTICED * (
        unseen and not (card.arm or card.sight.hands_free or card.seat is not None)
    )
    cost += costs.STRAY_PRESS * (card.instead_of_pass is True and not instead)
    step = noting(step, cost, pressed_too_soon=None if instead else memo.pressed_too_soon)
    step = replace(
        step,
        verdict=CardVerdict(seat, whole, instead),
        doubt=_doubt(card, whole, unseen or (instead and card.drawn_by != seat)),
    )
    if whole:
        yield from _playing(step, card, Figure(seat, what, by=card.by, at=card.stamp, ms=card.ms))
        return
    move, said = Play(seat, what, by=card.by, at=card.stamp, ms=card.ms), instead or card.drawn_by == seat
    drawn: list[Step] = []
    if said or memo.drew == seat:
        drew = noting(step, drew=None)
        drawn += _playing(drew, card, replace(move, drawn=True, inferred=not said))
    yield from drawn
    if not (said and drawn):
        held_back = card.sight.hands_free and memo.passes >= players and step.state.options.draw == "plays"
        yield from _playing(noting(step, costs.HELD_BACK * held_back), card, move)


def _doubt(card: Laid, whole: bool, against_the_presses: bool) -> CardDoubt | None:
    if not card.sure and not whole:
        return CardDoubt.UNSURE
    if card.seat is not None:
        return None
    if whole:
        all_read = 1 + len(card.fellows) == len(PARTS) and all(each.sure for each in (card, *card.fellows))
        unclear = card.unclear is UnclearCard.UNWATCHED or not (card.whole or all_read)
    else:
        unclear = card.unclear is not None
    unpressed = against_the_presses and not (card.sight.hands_free and card.by == "camera")
    return CardDoubt.WHO if unclear or unpressed or card.doubted else None


def _playing(step: Step, card: Laid, move: Play | Figure) -> Iterator[Step]:
    """The move if it is legal, after a count if the hand must hold more or fewer than the rules think."""
    held, used = step.state.cards[move.seat], laying.used(move)
    needed = max(held, used) if card.left is None else used + card.left
    before: Step | None = step
    if needed != held:
        before = making(step, laying.counted(step.state, move.seat, needed), card.sight, costs.WRONG_COUNT)
    if before and (played := making(before, move, card.sight)):
        assert isinstance(step.verdict, CardVerdict)
        known = card.left is not None or (card.sight.hands_free and step.memo.counted and needed == held)
        doubt = step.doubt or (CardDoubt.LAST_CARD if played.state.over and not known else None)
        yield replace(played, verdict=step.verdict._replace(ends=played.state.over), doubt=doubt)
