"""Fairy Legend Misfitz in sentences and sheets."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from companion.rules.game import Cue, Feats, Sheet, Told
from companion.rules.misfitz import clauses
from companion.rules.misfitz.model import (
    STAKE,
    Count,
    Exchange,
    ExtraGo,
    Figure,
    HeldBack,
    Out,
    Payment,
    Play,
    State,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
    tale_of,
)
from companion.rules.moves import BY_HAND, Adjust, Move, Pass, Seat, Titles
from companion.rules.words import change_of_outcome, counted, listed


def summary(state: State) -> dict[str, Any]:
    return {
        "tricks": list(state.scores),
        "counters": list(state.counters),
        "cards": list(state.cards),
        "pool": state.pool,
        "reserve": state.reserve,
    }


def tell(before: State, move: Move, after: State, title: Titles) -> Told:
    told = _tell(before, move, after, title)
    return Told(told.sentence, Cue.WIN, told.faces) if after.over and not before.over else told


def _tell(before: State, move: Move, after: State, title: Titles) -> Told:
    names = before.names
    match move:
        case Play():
            deed = f"{'draws and plays' if move.drawn else 'plays'} {title(move.card)}"
            if part_of(move.card) == "legs":
                return _tell_trick(after, move.seat, figure_of(move.card), f"{deed} for a trick", title)
            return Told(f"{names[move.seat]} {deed}", Cue.SCORE, (move.card,))
        case Figure():
            return _tell_trick(after, move.seat, move.figure, f"lays all of {title(move.figure)}", title)
        case Pass():
            how = " the extra go" if before.extra_go else " and draws" if before.reserve else ""
            return Told(f"{names[move.seat]} passes{how}", Cue.PASS)
        case Exchange():
            return Told(f"{names[move.seat]} swaps cards with {names[move.other]}", Cue.PASS)
        case WrongCard():
            return Told(f"{names[move.seat]} played a wrong card", Cue.COUNTERS)
        case HeldBack():
            return Told(f"{names[move.seat]} held back a card that fitted", Cue.COUNTERS)
        case Count():
            reserve = "" if move.reserve is None else f", and the reserve {move.reserve}"
            return Told(f"{names[move.seat]} has {counted(move.cards, 'card')}{reserve}", Cue.PASS)
        case Out():
            return Told(f"{names[move.seat]} is out of cards", Cue.WIN)
        case Adjust():
            change = f"{'gains' if move.amount >= 0 else 'loses'} {counted(abs(move.amount), 'counter')}"
            return Told(f"By hand: {names[move.seat]} {change}", Cue.COUNTERS)
    return Told("The game is ended early", Cue.WIN)


def _tell_trick(after: State, seat: Seat, figure: str, deed: str, title: Titles) -> Told:
    if tale_of(figure) in after.tales(seat):
        deed = f"{deed}, and has the whole tale of {title(tale_of(figure))}"
        return Told(f"{after.names[seat]} {deed}", Cue.PRIZE, cards_of(figure))
    return Told(f"{after.names[seat]} {deed}", Cue.HAND, cards_of(figure))


def instructions(state: State) -> list[str]:
    """What to do with the real counters after the last move, in order."""
    lines = []
    for clause, group in groupby(state.payments, key=lambda payment: payment.clause):
        payments = list(group)
        if clause in (clauses.DEAL, clauses.REFILL):
            lines += _borrowing(state, payments)
            lines.append(f"Everyone puts in {STAKE}")
            continue
        for payment in payments:
            name, amount = state.names[payment.seat], payment.amount
            if amount < 0:
                lines += [*_borrowing(state, [payment]), f"{name} pays {-amount}"]
            else:
                what = " from the pool" if clause in (clauses.THE_END, BY_HAND) else ""
                lines += [f"{name} takes {amount}{what}", *_borrowing(state, [payment])]
    return lines


def _borrowing(state: State, payments: list[Payment]) -> list[str]:
    lines = []
    for amount in dict.fromkeys(payment.borrowed for payment in payments if payment.borrowed):
        names = [state.names[payment.seat] for payment in payments if payment.borrowed == amount]
        if amount < 0:
            lines.append(f"{names[0]} gives {-amount} back to the box")
        else:
            lines.append(
                f"{listed(names)} {'borrows' if len(names) == 1 else 'each borrow'} {amount} from the box"
            )
    return lines


def repayments(old: State, new: State) -> list[str]:
    """What to do with the real counters to get from one state to another: paying in comes first."""
    changes = [
        Payment(seat, new.counters[seat] - old.counters[seat], new.counters[seat], BY_HAND)
        for seat in new.seats
    ]
    lines = _borrowing(new, [change for change in changes if change.borrowed > 0])
    for amount in sorted({change.amount for change in changes} - {0}):
        names = [new.names[change.seat] for change in changes if change.amount == amount]
        one = len(names) == 1 or len(names) == len(changes)
        who = "Everyone" if len(names) == len(changes) else listed(names)
        verb = "puts" if amount < 0 else "takes"
        lines.append(f"{who} {verb if one else f'each {verb[:-1]}'} {abs(amount)} back")
    return lines + [line for change in changes if change.borrowed < 0 for line in _borrowing(new, [change])]


def differences(old: State, new: State) -> list[str]:
    tricks = [
        f"{name}: {was} becomes {counted(now, 'trick')}"
        for name, was, now in zip(new.names, old.scores, new.scores, strict=True)
        if was != now
    ]
    return repayments(old, new) + tricks + change_of_outcome(old, new)


def hint(state: State, title: Titles) -> str:
    """What the seat on turn may do."""
    name = state.names[state.turn]
    if state.extra_go is ExtraGo.AFTER_LEGS or (state.extra_go and not state.wanted):
        return f"{name} has an extra go: play a head, or pass for nothing"
    if not state.wanted:
        return f"{name} needs a head to start a figure"
    if state.options.variant == "standard":
        return f"{name} needs {title(state.wanted[0])}"
    return f"{name} may add to any figure, or play a new head"


def sheet(states: Sequence[State]) -> Sheet:
    state = states[-1]
    rows = ("Cards left", state.cards), ("Counters", state.counters), ("Tricks", state.scores)
    return Sheet(rows, tuple(scores for scores, _ in groupby(each.scores for each in states)))


def feats(state: State) -> tuple[Feats, ...]:
    return tuple(Feats(best=state.scores[seat], prizes=len(state.tales(seat))) for seat in state.seats)
