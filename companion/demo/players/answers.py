"""What honest players tap. They read a question as people do, by its words, pictures and colours."""

from collections.abc import Iterator

from companion.referee.questions import Choice, Question
from companion.rules.cinderella import model as cinderella
from companion.rules.course import Course
from companion.rules.families import model as families
from companion.rules.misfitz import model as misfitz
from companion.rules.moves import Pass, Seat

REMEMBERED = 4
"""A question is about one of so many of the last sets."""


def about_misfitz(question: Question, truth: Course[misfitz.State]) -> Choice:
    """`truth` is the game so far. The last choice of any question says that nothing was played."""
    return next(_true_of_misfitz(question, truth), question.choices[-1])


def about_cinderella(question: Question, truth: Course[cinderella.State]) -> Choice:
    return next(_true_of_cinderella(question, truth), question.choices[-1])


def about_families(question: Question, truth: Course[families.State]) -> Choice:
    return next(_true_of_families(question, truth.state), question.choices[-1])


def _true_of_families(question: Question, truth: families.State) -> Iterator[Choice]:
    for name, seat in list(truth.holders.items())[::-1][:REMEMBERED]:
        yield from _naming(question, seat) if name in question.faces else ()
        yield from (choice for choice in question.choices if choice.face == name)


def _true_of_misfitz(question: Question, truth: Course[misfitz.State]) -> Iterator[Choice]:
    played = truth.state.played
    if not question.faces:
        yield from (choice for choice in question.choices if choice.face in played)
        return
    if (face := question.faces[-1]) not in played:
        return
    index = next(index for index, state in enumerate(truth.states[1:]) if face in state.played)
    move, after = truth.moves[index], truth.states[index + 1]
    assert isinstance(move, misfitz.Play | misfitz.Figure)
    if "last card" in question.text:
        # A hand may hold more than the largest number on offer.
        for left in range(after.cards[move.seat], 0, -1):
            yield from _saying(question, f"No, {left} left")
        yield from _saying(question, "Yes")
    elif "misread" in question.text:
        yield from _saying(question, "A whole figure" if isinstance(move, misfitz.Figure) else "You missed")
    else:
        if isinstance(move, misfitz.Figure):
            yield from _saying(question, "A whole figure")
        else:
            yield from _saying(question, "Played in turn")
        if all(isinstance(each, Pass) for each in truth.moves[:index][-len(after.names) :]):
            yield from _saying(question, "After")
        yield from _naming(question, move.seat)


def _true_of_cinderella(question: Question, truth: Course[cinderella.State]) -> Iterator[Choice]:
    lays = [move for move in truth.moves if isinstance(move, cinderella.Lay)][-REMEMBERED:]
    for lay in lays if "came first" in question.text else reversed(lays):
        if lay.set in question.faces:
            yield from (choice for choice in question.choices if lay.finals and choice.face == lay.finals)
            yield from _naming(question, lay.seat)
        yield from (choice for choice in question.choices if choice.face == lay.set)
        yield from _saying(question, f"{truth.state.names[lay.seat]} went out")


def _saying(question: Question, words: str) -> Iterator[Choice]:
    return (choice for choice in question.choices if choice.label.startswith(words))


def _naming(question: Question, seat: Seat) -> Iterator[Choice]:
    yield from (choice for choice in question.choices if choice.seat == seat)
    yield from _saying(question, "Someone else")
