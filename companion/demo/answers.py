"""What honest players tap: the choice that says most, of those that are true of the game that they played."""

from typing import Any

from companion.referee.facts import Fact
from companion.referee.questions import Choice, Question
from companion.rules.moves import Move, Pass, seat_of
from companion.rules.playthrough import AnyPlaythrough

FINES_REMEMBERED = 10
"""A question about a fine is about one of so many of the last moves."""


def true_choice(question: Question, truth: AnyPlaythrough) -> Choice:
    """`truth` is the game so far. Of two cards, they mean the later. With none true, they do not know."""
    moves, state = _of_the_hand(truth, question.hand)
    places = {_name_of(move): place for place, move in enumerate(moves) if not move.aside}

    def holds(fact: Fact) -> bool:
        if fact.laid:
            move = moves[places[fact.laid]] if fact.laid in places else None
            true = (
                move is not None
                and fact.describes(move)
                and fact.finals in (None, getattr(move, "finals", None))
            )
        elif fact.count:
            count: Any = truth.summary().get(fact.count)
            true = (count if fact.seat is None else count[fact.seat]) == fact.number
        elif fact.before:
            end = places.get(fact.before, 0)
            start = max((place for name, place in places.items() if name and place < end), default=0)
            passes = sum(isinstance(move, Pass) for move in moves[start:end])
            true = fact.before in places and passes == fact.passes
        elif fact.over is not None:
            true = truth.state.over == fact.over
        elif fact.fined is not None:
            recent = moves[-FINES_REMEMBERED:]
            true = any(
                move.__struct_config__.tag == "wrong-card" and seat_of(move) == fact.fined for move in recent
            )
        else:
            hand = state.finished[question.hand] if len(state.finished) > (question.hand or 0) else state.hand
            ending = "on" if hand.out is None else "out"
            true = (
                hand.holder(fact.prize) == fact.seat
                if fact.prize
                else (ending, hand.out) == (fact.hand, fact.seat)
            )
        return true != fact.negated

    def merit(choice: Choice) -> tuple[bool, bool, int, int]:
        named = [
            places[fact.laid]
            for fact in choice.says
            if fact.laid in places and fact.laid and not fact.negated
        ]
        true = all(map(holds, choice.says))
        return true, bool(choice.says), max(named, default=-1), len(choice.says)

    return max(question.every_choice, key=merit)


def _of_the_hand(truth: AnyPlaythrough, hand: int | None) -> tuple[list[Move], Any]:
    pairs = zip(truth.moves, truth.states, strict=False)
    return [move for move, before in pairs if hand is None or len(before.finished) == hand], truth.state


def _name_of(move: Move) -> str | None:
    return next((getattr(move, field) for field in ("card", "figure", "set") if hasattr(move, field)), None)
