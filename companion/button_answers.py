"""Answers a question from the buttons. A single press is still a pass, as play may go on meanwhile."""

from companion.referee import Choice, Question
from companion.referee.presses import BOUNCE_S
from companion.rules.moves import Seat
from hardware.buttons import Press

TIME_TO_HEAR = 1.0
"""Seconds. A press that began sooner after the question came was not meant for it."""
TWICE_WITHIN = 0.8
"""Seconds. Two passes, each with a card to draw or slide, take longer."""


class ButtonAnswers:
    """A hold is yes, and two presses are no. Where the question is who, a hold is "I did"."""

    def __init__(self) -> None:
        self._question: Question | None = None
        self._since = 0.0
        self._first: Press | None = None

    def follow(self, question: Question | None, now: float) -> list[Press]:
        """Returns a press that was kept back, once it is too late for a second."""
        if question != self._question:
            self._question, self._since = question, now
        if self._first and now - self._first.at > TWICE_WITHIN + BOUNCE_S:
            first, self._first = self._first, None
            return [first]
        return []

    def take(self, press: Press, seat: Seat | None) -> tuple[Choice | None, list[Press]]:
        """The answer that it gives, and the presses that turn out to be no answer."""
        question, earlier, self._first = self._question, [self._first] if self._first else [], None
        if question is None or press.at < self._since + TIME_TO_HEAR:
            return None, [*earlier, press]
        yes, no = question.yes_and_no or (None, None)
        if press.long:
            own = [choice for choice in question.choices if seat is not None and choice.seat == seat]
            choice = yes or (own[0] if len(own) == 1 and question.asks_who else None)
            return choice, earlier if choice else [*earlier, press]
        if no is None:
            return None, [*earlier, press]
        if earlier and earlier[0].seat == press.seat and press.at - earlier[0].at <= TWICE_WITHIN:
            if press.at - earlier[0].at >= BOUNCE_S:
                return no, []
            self._first = earlier[0]
            return None, []
        self._first = press
        return None, earlier
