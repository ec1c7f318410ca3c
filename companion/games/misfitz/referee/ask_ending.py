"""The questions at the end of Misfitz: who is out, and what people can count."""

from collections.abc import Iterator
from functools import partial

from companion.games.misfitz.referee.evidence import Laid
from companion.games.misfitz.rules.model import State
from companion.referee.asking import disagree
from companion.referee.context import RefereeContext
from companion.referee.evidence import Answered, Entered, Evidence, Lull, Pause
from companion.referee.facts import Fact
from companion.referee.guesses import Trail
from companion.referee.questions import Choice, Question
from companion.rules.moves import Seat

SURELY_OVER, NEARLY_SURE, MAYBE_OVER = 0.998, 0.97, 0.05
TIDYING_UP_S = 20.0
"""If the table never falls quiet after what seems the last card, it is asked about after this long."""
NUMBERS = 10
"""On the screen at once, round the likeliest."""


class Ending:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context

    def may_close(self, closing: Trail[State]) -> bool:
        """The count of a hand is never enough: play must have stopped, or somebody must have said so."""
        odds, answers = self._context.odds, self._context.answers_to(self._out_topic())
        said = any(not each.says or self._is_believed(each) for each in answers)
        by_hand = isinstance(closing.evidence, Entered) and not odds.explainer.name_of(closing.move)
        stopped = self._lull() is not None and odds.chance(lambda guess: guess.state.over) >= SURELY_OVER
        return said or by_hand or stopped

    def is_in_doubt(self) -> bool:
        context, leader, lull = self._context, self._context.odds.leader, self._lull()
        over, pause = context.odds.chance(lambda guess: guess.state.over), lull.pause if lull else 0
        answers = context.answers_to(self._out_topic())
        if answers and (disagree(answers) or not self._is_believed(answers[-1])):
            return True
        if leader.state.over:
            # A longer wait may settle it with no question.
            waited = pause >= (Pause.LONG if over >= NEARLY_SURE else Pause.SHORT)
            late = context.table.lasted(leader.trail.evidence.at, TIDYING_UP_S)
            return (waited or late) and not self.may_close(leader.trail)
        stopped = pause == Pause.STOP and not answers
        return leader.trail.lays > 0 and (stopped or (pause >= Pause.LONG and over >= MAYBE_OVER))

    def who_is_out(self) -> Question:
        context = self._context
        seats = [
            Choice(f"{name} is out", (Fact(count="cards", seat=seat, number=0),), seat=seat)
            for seat, name in enumerate(context.names)
        ]
        choices = *seats, Choice("No, we play on", (Fact(over=False),))
        detail = "The game ends when somebody has no cards left."
        return Question("Is anybody out?", choices, detail, topic=self._out_topic())

    def counts(self) -> Iterator[Question]:
        context = self._context
        yield self.who_is_out()
        yield from self.tricks()
        for seat, name in enumerate(context.names):
            yield self._ask_number(f"How many cards has {name} left?", "cards", seat)
        if context.state.options.deal != "all":
            yield self._ask_number("How many cards are left in the reserve?", "reserve", None)

    def tricks(self) -> Iterator[Question]:
        for seat, name in enumerate(self._context.names):
            yield self._ask_number(f"How many tricks has {name}?", "tricks", seat)

    def _ask_number(self, text: str, field: str, seat: Seat | None) -> Question:
        odds, fact = self._context.odds, partial(Fact, count=field, seat=seat)
        likeliest = odds.explainer.count_in(odds.leader.state, fact())
        assert isinstance(likeliest, int)
        least = max(likeliest - NUMBERS // 2, 0)
        choices = tuple(
            Choice(str(number), (fact(number=number),)) for number in range(least, least + NUMBERS)
        )
        topic = f"{field} {seat} {self._stage()}"
        return Question(text, choices, "Let us count up before I name the winner.", topic=topic)

    def _stage(self) -> int:
        """Differs once more has been played, so that a count may be asked for anew."""
        return next((each.id for each in reversed(self._context.log.entries) if self._is_play(each)), 0)

    def _is_play(self, evidence: Evidence) -> bool:
        by_hand = isinstance(evidence, Entered)
        return by_hand or (isinstance(evidence, Laid) and evidence.face in self._context.state.played)

    def _out_topic(self) -> str:
        return f"out {self._stage()}"

    def _is_believed(self, answer: Answered) -> bool:
        return self._context.odds.chance_of(answer.says, answer.since, answer.at) >= 0.5

    def _lull(self) -> Lull | None:
        """The last one, if no move has been made since."""
        trail = self._context.odds.leader.trail
        lull = next(self._context.log.since(trail.evidence.at - 1e-6, Lull), None)
        return None if lull and self._context.odds.leader.memo.drew else lull
