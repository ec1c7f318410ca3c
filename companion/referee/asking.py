"""Chooses the question whose answer would say most about the score, and turns an answer into evidence."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Generic

from companion.referee.context import RefereeContext
from companion.referee.evidence import Answered, TakenBack
from companion.referee.guesses import Trail
from companion.referee.questions import DONT_KNOW, Choice, Question
from companion.referee.rates import CERTAIN, SLIPS_GO_TO, WRONG_ANSWER
from companion.referee.worth import worth_of
from companion.rules.game import S

WORTH_A_PAUSE = 0.3
"""Bits that an answer must promise, to stop play for it: as when a card is one time in 13 another's."""
WORTH_COUNTING = 0.02
"""The same when play has stopped anyway, as for one time in 200."""
SURE_OF_A_NAME = 0.85
WINNER_COUNTS = 6
"""How many times more a bit about the winner is worth."""
SURE_OF_SCORE, SURE_OF_WINNER = 0.995, 0.999
"""Counting up ends when both are reached."""
UNFORESEEN = 0.02
"""A count that had less chance than this shows that the referee may have lost the true game."""
MOST_ASKINGS, MOST_DENIALS = 2, 4
MOST_COUNTS = 10
"""Answers in one counting up. After so many, or "We don't know" twice, the likeliest score stands."""
ASKED_BEFORE, ON_THE_SCREEN = 0.7, 3.0
"""What a question's worth is multiplied by: a new one is a second witness, and an open one should stay."""
AGAIN = "I ask again, to be sure."


def disagree(answers: Sequence[Answered]) -> bool:
    """Whether two answers to one question differ, so that a third is needed."""
    return len(answers) == 2 and all(each.says for each in answers) and answers[0].says != answers[1].says


class Asker(ABC, Generic[S]):
    """Each game words the questions that could be asked. This picks among them, and orders the choices."""

    def __init__(self, context: RefereeContext[S]) -> None:
        self._context = context
        self._pressing_since: dict[str, float] = {}

    @abstractmethod
    def _doubts(self, patient: bool) -> Iterable[Question]:
        """About the latest play, the most basic first. If `patient`, not what the table may yet settle."""

    def _due(self) -> Iterable[Question]:
        """Those to ask even if the score does not hang on them."""
        return ()

    def _counts(self) -> Iterable[Question]:
        """What people can count when play has stopped."""
        return ()

    def _checks(self) -> Iterable[Question]:
        """Counts to ask for however sure the referee is, once a count has taken it by surprise."""
        return ()

    def may_close(self, closing: Trail[S]) -> bool:
        """Whether enough shows that this move has ended the game or the hand, to begin counting up."""
        return True

    def question(self, open_one: Question | None, closing: Trail[S] | None) -> Question | None:
        """`closing` is the move that ends the game or the hand, if it waits for the counting up."""
        chosen = next(filter(self._may_ask, self._due()), None)
        counting = closing if closing and self.may_close(closing) else None
        doubts = [] if chosen else list(filter(self._may_ask, self._doubts(patient=not counting)))
        chosen = chosen or self._pressing(doubts, open_one, patient=not counting)
        if chosen is None and counting:
            chosen = self._count_up([*doubts, *filter(self._may_ask, self._counts())], counting, open_one)
        if chosen and open_one and (open_one.topic, open_one.about) == (chosen.topic, chosen.about):
            # Its buttons must keep still under a finger, though the odds move.
            return replace(open_one, since=chosen.since, until=chosen.until, card=chosen.card)
        return chosen and self._put(chosen)

    def answered(self, question: Question, choice: Choice, certain: bool) -> Answered:
        """An answer that is given twice is certain."""
        context = self._context
        earlier = [each for each in context.answers_to(question.topic) if each.says == choice.says]
        offered = question.every_choice if choice in question.more else question.choices
        rivals = SLIPS_GO_TO if question.asks_for_a_number else max(len(offered) - 2, 1)
        if_false = CERTAIN if certain or earlier else WRONG_ANSWER / rivals
        at = min(context.table.now, question.until)
        counted = any(fact.count not in (None, "turn") for fact in choice.says)
        watched = any(each.sight for each in context.log.entries)
        unforeseen = any(each.unforeseen for each in earlier) or (
            counted and watched and context.odds.chance_of(choice.says, -1, at) < UNFORESEEN
        )
        return Answered(
            choice.says, question.topic, question.since, question.about, if_false, unforeseen, at=at
        )

    def _pressing(
        self, doubts: Sequence[Question], open_one: Question | None, patient: bool
    ) -> Question | None:
        table, since = self._context.table, self._pressing_since
        worthy = [each for each in doubts if self._is_worth_a_pause(each, open_one)]
        self._pressing_since = since = {each.topic: since.get(each.topic, table.now) for each in worthy}
        lasting = {
            topic
            for topic in since
            if not patient or table.lasted(since[topic], self._context.patience.passing_s)
        }
        return next((each for each in doubts if each.topic in lasting or self._is_disputed(each)), None)

    def _is_worth_a_pause(self, question: Question, open_one: Question | None) -> bool:
        """The score may not hang on a card's name, but the screen shows it."""
        unread = (
            question.card is not None and max(worth_of(self._context.odds, question).chances) < SURE_OF_A_NAME
        )
        return unread or self._worth(question, open_one) >= WORTH_A_PAUSE

    def _put(self, question: Question) -> Question:
        chances = worth_of(self._context.odds, question).chances
        order = sorted(range(len(chances)), key=lambda place: -chances[place])
        again = [AGAIN] * bool(self._context.answers_to(question.topic))
        choices = *(question.choices[place] for place in order), DONT_KNOW
        return replace(question, choices=choices, detail=" ".join([question.detail, *again]).strip())

    def _worth(self, question: Question, open_one: Question | None, counting: bool = False) -> float:
        worth = worth_of(self._context.odds, question)
        bits = worth.for_score + worth.for_winner * WINNER_COUNTS if counting else worth.for_stakes
        if open_one and open_one.topic == question.topic:
            return bits * ON_THE_SCREEN
        return bits * (ASKED_BEFORE if self._context.answers_to(question.topic) else 1)

    def _count_up(
        self, questions: Sequence[Question], closing: Trail[S], open_one: Question | None
    ) -> Question | None:
        odds = self._context.odds
        answers = list(self._context.log.since(closing.evidence.at - 1e-6, Answered))
        if len(answers) >= MOST_COUNTS or [each.says for each in answers[:2]] == [(), ()]:
            return None
        if disputed := next(filter(self._is_disputed, questions), None):
            return disputed
        surprises = (each for each in answers if each.unforeseen)
        if any(odds.chance_of(each.says, each.since, each.at) >= 0.5 for each in surprises):
            unasked = (each for each in self._checks() if not self._context.answers_to(each.topic))
            if check := next(unasked, None):
                return check
        sure = odds.confidence(odds.leader.state)
        if sure.exact >= SURE_OF_SCORE and sure.winners >= SURE_OF_WINNER:
            return None
        best = max(questions, key=lambda each: self._worth(each, open_one, counting=True), default=None)
        return best if best and self._worth(best, open_one, counting=True) >= WORTH_COUNTING else None

    def _may_ask(self, question: Question) -> bool:
        answers = self._context.answers_to(question.topic)
        settled = any(not each.says or each.if_false == CERTAIN for each in answers)
        # A plain no from the buttons only rules out one choice.
        denials = sum(each.says[0].negated for each in answers if each.says)
        askings = MOST_ASKINGS + (disagree(answers) or self._is_disputed(question))
        return not settled and len(answers) - min(denials, MOST_DENIALS) < askings

    def _is_disputed(self, question: Question) -> bool:
        """Whether the referee still believes otherwise than the last answer. It must not do so in silence."""
        context = self._context
        last = context.answers_to(question.topic)[-1:]
        standing = (each for each in last if all(cut.id < each.id for cut in context.log.of(TakenBack)))
        return any(context.odds.chance_of(each.says, each.since, each.at) < 0.5 for each in standing)
