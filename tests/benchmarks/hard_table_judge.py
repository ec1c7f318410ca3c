"""Answers the app's questions truly as a filmed game goes on, and compares its record with the truth."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from companion.demo.things import distance
from companion.games.misfitz.players.layout import MAT
from companion.rules.moves import Pass
from tests.companion.referee.careless import has_the_winner, is_exact


@dataclass
class Verdict:
    exact: bool
    right_winner: bool
    claimed: float
    questions: int
    revised: int
    moves: int
    moves_right: int
    """In the final record."""
    delays: dict
    """Seconds from the arm leaving to the move being stored as it finally stands."""


class Judge:
    """Call `look` after every frame. `moves` are the true ones, and may grow meanwhile."""

    def __init__(self, players, moves, headless, on_question=print):
        self._players, self._moves, self._headless, self._on_question = players, moves, headless, on_question
        self._playthrough, self._recorded, self._stored_at = None, [], []
        self._questions = self._revised = 0

    def look(self):
        now, referee = self._headless.now, self._headless.referee
        self._follow_record()
        while question := referee.question:
            begun = sum((true.visits[0].set_out if true.visits else true.at) <= now for true in self._moves)
            choice = self._players.answer(question, begun - 1)
            self._questions += 1
            self._on_question(f"{question.text} {choice.label}")
            referee.answer(choice)
            self._follow_record()

    def finish(self):
        self.look()
        playthrough, truth = self._headless.match.playthrough, self._players.playthrough
        due = [true for true in self._moves if self._players.gist(true.move)]
        same = SequenceMatcher(None, self._gists(true.move for true in due), self._recorded, autojunk=False)
        pairs = [
            (due[first + step], self._stored_at[second + step])
            for first, second, size in same.get_matching_blocks()
            for step in range(size)
        ]
        delays = {"card or set": [], "pass": []}
        for true, stored_at in (pair for pair in pairs if pair[0].visits):
            delays["pass" if isinstance(true.move, Pass) else "card or set"].append(
                stored_at - _arm_left(true)
            )
        claimed = self._headless.referee.confidence.exact if playthrough.state.over else 0.0
        counts = self._questions, self._revised, len(due), len(pairs)
        return Verdict(
            is_exact(playthrough, truth), has_the_winner(playthrough, truth), claimed, *counts, delays
        )

    def _gists(self, moves):
        return [(gist, getattr(move, "drawn", False)) for move in moves if (gist := self._players.gist(move))]

    def _follow_record(self):
        playthrough = self._headless.match.playthrough
        if playthrough is self._playthrough:
            return
        before, self._playthrough, self._recorded = (
            self._recorded,
            playthrough,
            self._gists(playthrough.moves),
        )
        stored_at = [self._headless.now] * len(self._recorded)
        for old, new, size in SequenceMatcher(
            None, before, self._recorded, autojunk=False
        ).get_matching_blocks():
            stored_at[new : new + size] = self._stored_at[old : old + size]
        self._revised += self._recorded[: len(before)] != before
        self._stored_at = stored_at


def _arm_left(true):
    """The card, or for a pass the pool."""
    if isinstance(true.move, Pass):
        return min(true.visits, key=lambda visit: distance(visit.fingertips, MAT)).left
    return true.at
