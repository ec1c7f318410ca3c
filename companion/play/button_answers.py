"""Answers a question from the buttons. A single press is still a pass, as play may go on meanwhile."""

from companion.referee.presses import BOUNCE_S
from companion.referee.questions import DONT_KNOW, Choice, Question
from companion.rules.moves import Seat
from hardware.buttons import Press

TIME_TO_HEAR = 1.0
"""Seconds. A press that began sooner after the question came was not meant for it."""
TWICE_WITHIN = 0.8
"""Seconds. Two passes, each with a card to draw or slide, take longer."""

Heard = tuple[Choice | None, list[Press]]
"""The answer that has been given, and the presses that have turned out to be no answer."""


class ButtonAnswers:
    """A hold agrees with the referee's guess, two presses deny it, and three are "We don't know".

    Where the question is who, a hold of a seat's own button is "I did".
    """

    def __init__(self) -> None:
        self._question: Question | None = None
        self._since = 0.0
        self._run: list[Press] = []
        """Presses of one button in quick succession, which may not be over."""

    def follow(self, question: Question | None, now: float) -> Heard:
        """Call it often: a run of presses counts only once it is too late for another."""
        over = self._run and now - self._run[-1].at > TWICE_WITHIN + BOUNCE_S
        heard = self._end_run() if over or question != self._question else (None, [])
        if question != self._question:
            self._question, self._since = question, now
            return None, heard[1]
        return heard

    def take(self, press: Press, seat: Seat | None) -> Heard:
        question, last = self._question, self._run[-1] if self._run else None
        if last and not press.long and last.seat == press.seat and press.at - last.at <= TWICE_WITHIN:
            self._run += [press] * (press.at - last.at >= BOUNCE_S)
            return None, []
        answer, others = self._end_run()
        if answer or question is None or press.at < self._since + TIME_TO_HEAR:
            return answer, [*others, press]
        if press.long:
            own = (
                each
                for each in question.choices
                if question.asks_who and seat is not None and each.seat == seat
            )
            return next(own, question.choices[0]), others
        self._run = [press]
        return None, others

    def _end_run(self) -> Heard:
        run, self._run = self._run, []
        if len(run) < 2 or self._question is None:
            return None, run
        return self._question.not_the_first if len(run) == 2 else DONT_KNOW, []
