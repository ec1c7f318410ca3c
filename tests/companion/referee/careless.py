"""Whole games as events, with no pictures: players who fumble and never wait, seen by a poor camera."""

import random
from collections import Counter
from dataclasses import dataclass

from companion.demo.answers import true_choice
from tests.companion.referee.stage import Stage

WRONG_ANSWERS = 1 / 30
MOST_ANSWERS = 40
LAST_WAIT_S = 120


@dataclass(frozen=True)
class ArmFaults:
    no_seat: float
    anothers_seat: float


# The camera's faults, as `hard_table` counts them from the real watcher's output.
CARDS_ARM, VISITS_ARM, GATHERING_ARM = (
    ArmFaults(0.05, 0.017),
    ArmFaults(0.024, 0.002),
    ArmFaults(0.094, 0.017),
)
VISITS_MISSED = 0.06
NEVER_LISTED, LISTED_LATE, UNSURE = 0.002, 0.001, 0.001


@dataclass
class Result:
    exact: bool
    right_winner: bool
    claimed: float
    """The chance of being exact that the referee gave."""
    questions: Counter
    revised: int
    early: bool
    """At some time the record was over and the game was not."""
    never: bool
    asked_about_the_end: bool


def is_exact(playthrough, truth):
    """In all that the final score shows."""
    made, due = playthrough.summary(), truth.summary()
    shown = "over", "hands", "totals", "tricks", "counters", "pool", "winners"
    return all(made.get(part) == due.get(part) for part in shown)


def has_the_winner(playthrough, truth):
    """Or has named none."""
    return not playthrough.state.over or playthrough.state.winners == truth.state.winners


class CarelessTable(Stage):
    """Each question is answered as soon as it is asked, and one answer in 30 is wrong."""

    frame_s = 0.5
    wrong_answers = WRONG_ANSWERS

    def __init__(self, game, seed, players, **how):
        self.luck, self.questions = random.Random(f"{game} {seed}"), Counter()
        self._slips, self._early, self._asked_about_the_end = random.Random(seed), False, False
        self.truth = None
        super().__init__(game, players, seed % players, **how)
        self.truth = self.match.playthrough

    def chance(self, how_often):
        return self.luck.random() < how_often

    def pause(self, least, most):
        self.wait(self.luck.uniform(least, most))

    def arm_of(self, seat, faults=CARDS_ARM):
        """Where the camera thinks that this player's arm came in."""
        if self.chance(faults.no_seat):
            return None
        wrong = self.chance(faults.anothers_seat / (1 - faults.no_seat))
        return (seat + wrong * self.luck.choice((1, -1))) % len(self.seats)

    def go_to(self, seat, place, faults=VISITS_ARM, missed=VISITS_MISSED, goes_on=False):
        if self.chance(missed):
            self.wait(0.5)
        else:
            self.reach(self.arm_of(seat, faults), place, rest=0, goes_on=goes_on)

    def result(self):
        """Once the app has had time to see the end."""
        for _ in range(LAST_WAIT_S // 5):
            if not self.match.state.over:
                self.wait(5)
        self.wait(5)
        playthrough = self.match.playthrough
        return Result(
            exact=is_exact(playthrough, self.truth),
            right_winner=has_the_winner(playthrough, self.truth),
            claimed=self.referee.confidence.exact if playthrough.state.over else 0.0,
            questions=self.questions,
            revised=len(self.revised),
            early=self._early,
            never=not playthrough.state.over,
            asked_about_the_end=self._asked_about_the_end,
        )

    def _show(self, ms=0.0):
        super()._show(ms)
        for _ in range(MOST_ANSWERS):
            if not (question := self.referee.question):
                break
            self.questions[
                " ".join(question.text.split()[: 3 if question.text.startswith("How") else 2])
            ] += 1
            self._asked_about_the_end |= question.text in ("Is anybody out?", "Is the game over?")
            self.referee.answer(self.answer_to(question))
        else:
            raise AssertionError(f"{self.text!r} cannot be answered")
        self._early |= bool(self.truth) and self.match.state.over and not self.truth.state.over

    def answer_to(self, question):
        """A number is out by one, and any other wrong answer is any other button."""
        true = true_choice(question, self.truth)
        others = [each for each in question.choices if each.says and each != true]
        if question.asks_for_a_number and true.says:
            others = [each for each in others if abs(int(each.label) - int(true.label)) == 1]
        return self._slips.choice(others) if others and self._slips.random() < self.wrong_answers else true
