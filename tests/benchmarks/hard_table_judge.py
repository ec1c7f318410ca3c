"""Compares the app's record with the truth as a game goes on, answers its questions, and mends it."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import takewhile

from companion.demo.players.misfitz_layout import MAT
from companion.demo.things import distance
from companion.rules.moves import Pass

OUTCOMES = "right", "revised", "asked", "missed", "wrong"
PATIENCE = 15.0
"""Seconds for which the record may be wrong, or lack a move, before somebody notices and mends it."""


@dataclass
class Tally:
    outcomes: Counter = field(default_factory=Counter)
    questions: int = 0
    delays: dict = field(default_factory=lambda: {"card or set": [], "pass": []})
    """Seconds from the arm leaving to the move being stored, for the moves that were right."""


class Judge:
    """Call `look` after every frame. `moves` are the true ones, and may grow meanwhile."""

    def __init__(self, players, moves, headless, complain):
        self._players, self._moves, self._headless, self._complain = players, moves, headless, complain
        self._due = [index for index, move in enumerate(players.course.moves) if players.gist(move)]
        self._truth = self._compared(players.course.moves)
        self._outcomes = ["right"] * len(self._due)
        self._stored_at, self._questions = [], 0
        self._course, self._recorded, self._wrong_since = None, [], None

    def look(self):
        now, referee = self._headless.now, self._headless.referee
        self._follow_record()
        agreed = len(self._stored_at)
        if question := referee.question:
            begun = sum(
                true.visits[0].set_out <= now if true.visits else true.at <= now for true in self._moves
            )
            choice = self._players.answer(question, begun - 1)
            self._questions += 1
            self._fail(agreed, "asked", f"{question.text} {question.detail} {question.faces}: {choice.label}")
            referee.answer(choice)
            self._follow_record()
        if self._wrong_since is not None and now - self._wrong_since > PATIENCE:
            self._mend("wrong")
        elif self._wrong_since is None and self._overdue(len(self._stored_at)):
            self._mend("missed")

    def finish(self):
        if self._recorded != self._truth:
            self._mend("missed" if self._wrong_since is None else "wrong")
        tally = Tally(Counter(self._outcomes), self._questions)
        for index, outcome, stored_at in zip(self._due, self._outcomes, self._stored_at, strict=True):
            true = self._moves[index]
            if outcome == "right" and true.visits:
                kind = "pass" if isinstance(true.move, Pass) else "card or set"
                tally.delays[kind].append(stored_at - _arm_left(true))
        return tally

    def _compared(self, moves):
        return [(gist, getattr(move, "drawn", False)) for move in moves if (gist := self._players.gist(move))]

    def _follow_record(self):
        course, now = self._headless.match.course, self._headless.now
        if course is self._course:
            return
        before, self._course, self._recorded = self._recorded, course, self._compared(course.moves)
        if (kept := _in_common(before, self._recorded)) < len(before):
            self._fail(kept, "revised", f"{before[kept:]} became {self._recorded[kept:]}")
        agreed = _in_common(self._recorded, self._truth)
        if agreed == len(self._recorded):
            self._wrong_since = None
        elif self._wrong_since is None or agreed != len(self._stored_at):
            self._wrong_since = now
        self._stored_at = (self._stored_at + [now] * agreed)[:agreed]

    def _overdue(self, place):
        """A free pass leaves no sign, so it is not due before the move that follows it."""
        lacking = (self._moves[index] for index in self._due[place:] if index < len(self._moves))
        signed = next((true for true in lacking if true.visits), None)
        return signed is not None and self._headless.now > signed.visits[-1].left + PATIENCE

    def _mend(self, outcome):
        """Every move that has to be put in or changed is held against the app."""
        match, agreed = self._headless.match, len(self._stored_at)
        made = [true.move for true in self._moves if true.at <= self._headless.now]
        made = [move for move in made if self._players.gist(move)][agreed:]
        recorded, truth = self._recorded[agreed:], self._compared(made)
        for change, first, last, start, stop in SequenceMatcher(None, recorded, truth).get_opcodes():
            if change != "equal":
                for place in range(start, max(stop, start + 1)):
                    lagging = outcome == "missed" or (change == "insert" and first == len(recorded))
                    self._fail(
                        agreed + place, "missed" if lagging else "wrong", f"had {recorded[first:last]}"
                    )
        places = [place for place, move in enumerate(match.course.moves) if self._players.gist(move)]
        match.correct(places[agreed - 1] + 1 if agreed else 0, len(match.course.moves), made)
        self._recorded = []
        self._course = None
        self._follow_record()

    def _fail(self, place, outcome, what):
        place = min(place, len(self._due) - 1)
        self._outcomes[place] = max(self._outcomes[place], outcome, key=OUTCOMES.index)
        self._complain(outcome, self._due[place], what)


def _in_common(some, others):
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(some, others, strict=False))))


def _arm_left(true):
    """The card, or for a pass the pool."""
    if isinstance(true.move, Pass):
        return min(true.visits, key=lambda visit: distance(visit.fingertips, MAT)).left
    return true.at
