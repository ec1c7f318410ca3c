"""The one question that only Families has: whether a game that lacks a set or two is over."""

from collections.abc import Iterator

from companion.games.families.referee.explain import MOST_UNSEEN
from companion.games.families.rules.model import State
from companion.referee.evidence import Lull, Pause
from companion.referee.facts import Fact
from companion.referee.questions import Choice, Question
from companion.referee.sets.asking import SetAsker
from companion.rules.words import listed


class FamiliesAsker(SetAsker[State]):
    def _due(self) -> Iterator[Question]:
        yield from super()._due()
        context, trail = self._context, self._context.odds.leader.trail
        lull = next(context.log.since(trail.evidence.at, Lull), None)
        unseen = [name for name in context.match.state.to_lay if trail.lays]
        near_the_end = len(unseen) < MOST_UNSEEN or context.table.view is None
        if lull and lull.pause is Pause.STOP and unseen and near_the_end and not context.state.over:
            choices = Choice("No, we play on", (Fact(over=False),)), Choice("Yes", (Fact(over=True),))
            detail = f"I have not seen {listed(map(context.title, unseen[:MOST_UNSEEN]))}."
            question = Question(
                "Is the game over?", choices, detail, tuple(unseen[:MOST_UNSEEN]), topic=f"over {trail.lays}"
            )
            if not context.answers_to(question.topic) or self._is_disputed(question):
                yield question
