"""Whole games as events, with no pictures: players who fumble and never wait, seen by a poor camera."""

import random
from collections import Counter

from tests.companion.referee.stage import Stage

VISITS_MISSED, ARMS_WITH_NO_SEAT, ARMS_TO_A_NEIGHBOUR = 0.05, 0.10, 0.01
MOST_ANSWERS = 50


class CarelessTable(Stage):
    """Each question is answered truly, as soon as it is asked. `tally` counts what happened."""

    frame_s = 0.5

    def __init__(self, game, seed, players, **how):
        self.luck, self.tally, self.questions = random.Random(seed), Counter(), Counter()
        super().__init__(game, players, seed % players, **how)
        self.truth = self.match.course

    def chance(self, how_often):
        return self.luck.random() < how_often

    def pause(self, least, most):
        self.wait(self.luck.uniform(least, most))

    def arm_of(self, seat):
        """The seat that the camera gives this player's arm."""
        if self.chance(ARMS_WITH_NO_SEAT):
            return None
        wrong = self.chance(ARMS_TO_A_NEIGHBOUR / (1 - ARMS_WITH_NO_SEAT))
        return (seat + wrong * self.luck.choice((1, -1))) % len(self.seats)

    def go_to(self, seat, place):
        if self.chance(VISITS_MISSED):
            self.wait(0.5)
        else:
            self.reach(self.arm_of(seat), place, rest=0)

    def _show(self, ms=0.0):
        super()._show(ms)
        for _ in range(MOST_ANSWERS):
            if not (question := self.referee.question):
                return
            self.referee.answer(self.true_answer(question))
        raise AssertionError(f"{self.text!r} cannot be answered")

    def true_answer(self, question):
        raise NotImplementedError

    def count_question(self, kind):
        self.questions[kind] += 1
        self.tally["questions"] += 1

    def score(self, due, made, exact):
        """`due` and `made` are who laid what. One that is missing, invented or another's is wrong."""
        missing, invented = Counter(due) - Counter(made), Counter(made) - Counter(due)
        wrong = max(missing.total(), invented.total())
        self.tally.update(games=1, laid=len(due), wrong=wrong, exact=exact, revised=len(self.revised))
        return self.tally


def labelled(question, *labels):
    return next((choice for label in labels for choice in question.choices if choice.label == label), None)
