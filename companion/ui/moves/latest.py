"""The last step of a game in words, for the table screen. A step may be several moves."""

from collections.abc import Sequence
from itertools import groupby

from companion.data.match import AnyChange, AnyMatch, Step
from companion.packs import Pack
from companion.rules.course import AnyCourse
from companion.rules.moves import Pass, Titles
from companion.rules.words import listed

INFERRED = "worked out"
"""What the screens call an inferred move."""
MOST_NAMES = 3
MOST_LETTERS = 100
"""What the table has room for. A longer step loses its first sentences."""


def latest(course: AnyCourse, change: AnyChange | None, title: Titles) -> str:
    if change and change.step is Step.UNDO:
        if change.added or not change.removed:
            return "Undone: a correction"
        return f"Undone: {_told(change.before, range(change.start, len(change.before.moves)), title)}"
    return _told(course, last_step(course, change), title)


def last_step(course: AnyCourse, change: AnyChange | None) -> list[int]:
    """The moves that `latest` tells of: those that have just been added, or else the last that counts."""
    counted = [index for index, move in enumerate(course.moves) if not move.aside]
    if change and change.step is Step.UNDO:
        return []
    if change and change.added and not change.removed:
        start = change.start
        return [index for index in counted if index >= start]
    return counted[-1:]


def _told(course: AnyCourse, step: Sequence[int], title: Titles) -> str:
    sentences = []
    kinds = groupby(step, key=lambda at: (isinstance(course.moves[at], Pass), course.moves[at].inferred))
    for (passes, inferred), alike in kinds:
        run = list(alike)
        together = passes and len(run) > 1
        told = [passes_in_words(course, run)] if together else [course.told(at, title).sentence for at in run]
        sentences += [f"{each} ({INFERRED})" if inferred else each for each in told]
    while len(sentences) > 1 and len(". ".join(sentences)) > MOST_LETTERS:
        del sentences[0]
    return ". ".join(sentences)


def passes_in_words(course: AnyCourse, run: Sequence[int]) -> str:
    names = [course.state.names[seat] for index in run if (seat := course.mover(index)) is not None]
    nameable = len(set(names)) == len(names) <= MOST_NAMES
    return f"{listed(names)} pass" if nameable else f"{len(run)} passes"


def how_it_ended(match: AnyMatch, pack: Pack) -> str:
    course = match.course
    last = next(index for index, state in enumerate(course.states) if state.over) - 1
    return f"{course.told(last, pack.title).sentence}."
