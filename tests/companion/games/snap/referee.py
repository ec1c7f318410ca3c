"""Snap's referee looks at nothing, so all its evidence is what players touch in."""

from companion.referee.asking import Asker
from companion.referee.context import Patience
from companion.referee.evidence import Entered, Lull
from companion.referee.explainer import Explainer
from companion.referee.referee import Referee
from tests.companion.games.snap.rules import RULES


class SnapExplainer(Explainer):
    rules, kinds = RULES, Lull
    position = outcome = staticmethod(lambda state: state.scores)
    first_memo = name_of = was_missed = staticmethod(lambda _: None)

    def unseen(self, guess, least):
        return ()

    def make(self, guess, move, chance):
        if after := self.apply(guess.state, move):
            yield self.extended(guess, move, after, chance, None)

    def _explain(self, guess):
        return self.make(guess, self.evidence.move, 1.0) if isinstance(self.evidence, Entered) else [guess]

    def _memo_after_cut(self, guess, trail):
        return None


class SnapAsker(Asker):
    def _doubts(self, patient):
        return ()


class SnapReferee(Referee):
    explainer, _patience, unsure = SnapExplainer, Patience(likely=0.9, patience_s=0), False
    _look = _waits = _notice = _act = lambda *_: None

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._asker = SnapAsker(self._context)
