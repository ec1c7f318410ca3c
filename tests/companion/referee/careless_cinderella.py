"""A careless game of Cinderella: sets laid askew, turned down, taken back, shown, tossed and swept."""

import math

from companion.referee.cinderella.game import GAME
from companion.rules.cinderella.model import Lay
from tests.companion.referee.careless import CarelessTable, labelled
from tests.companion.referee.stage import ASPECT
from vision.facts import BACK


class CarelessCinderella(CarelessTable):
    def __init__(self, seed, players):
        super().__init__("cinderella", seed, players, play_mode={"press_to_pass": False}, hands=3)
        self.turns_down = self.chance(0.2)

    def play(self):
        while not self.truth.state.over:
            self.play_hand()
        self.wait(20)
        if self.referee.notice and self.referee.notice.text == "Is the hand over?":
            self.referee.answer(self.true_answer(self.referee.notice))
            self.wait(1)
        due, made = (_lays(course) for course in (self.truth, self.match.course))
        return self.score(due, made, self.match.state.scores == self.truth.state.scores)

    def play_hand(self):
        deal = self.truth.state.deals
        self.pause(15, 25)
        while self.truth.state.deals == deal:
            state = self.truth.state
            seat, name = self.luck.choice(state.seats), self.luck.choice(GAME.open_sets(state))
            if self.chance(0.02) and not state.is_on_last_set(seat):
                self.take(self.put(*self.fan(self.luck.choice(GAME.open_sets(state)), seat), rest=1), rest=4)
            self.lay(
                Lay(seat, name, self.luck.choice(state.deal.finals) if state.needs_finals(seat) else None)
            )
        self.end_hand(self.truth.state.finished[-1].laid)

    def lay(self, lay):
        last = self.truth.state.is_on_last_set(lay.seat)
        cards = self.fan(lay.set, lay.seat, squared=self.chance(0.03), sure=not self.chance(0.02))
        self.truth = self.truth.then(lay)
        if last and self.chance(0.03):
            return  # Swept up with the rest before the camera has read it.
        self.put(*cards, rest=7 if len(cards) < 3 else 1)
        if lay.finals:
            x, y = cards[0].centre
            self.put(
                *(
                    self.card(lay.finals, x + 0.03 * place, y + math.copysign(0.16, 0.5 - y))
                    for place in (0, 1)
                )
            )
        self.pause(3, 10)
        if self.turns_down and not last:
            self.cards.append(self.card(BACK, *cards[len(cards) // 2].centre))
            self.take(cards)
        if self.chance(0.01):
            self.restart_app()

    def end_hand(self, laid):
        seen_to_end = self.match.state.deals == self.truth.state.deals
        unlaid = [name for name in self.truth.state.deal.sets if name not in laid]
        seat = self.luck.randrange(len(self.seats))
        if unlaid and seen_to_end and self.chance(0.3):
            self.put(*self.fan(unlaid[0], seat, row=3), rest=2)
        while self.cards:
            self.take(self.cards[: self.luck.choice((6, 12, 99))], rest=self.luck.uniform(0.5, 2))
        if self.chance(0.2):
            self.pause(1, 3)
            self.go_to(seat, (0.5, 0.5))
            self.take(self.put(*self.fan(self.luck.choice(self.truth.state.deal.sets), seat), rest=4))

    def fan(self, name, seat, row=None, squared=False, sure=True):
        """Along the player's edge, give or take a card's length."""
        row = len(self.truth.state.hand.sets(seat)) if row is None else row
        out_x, out_y = (value - 0.5 for value in self.seats[seat])
        along, inwards = (0, 0.42, -0.42, 0)[row], 0.8 if row < 3 else 0.45
        x = 0.5 + inwards * out_x - along * out_y / ASPECT * 1.3 + self.luck.gauss(0, 0.04) / ASPECT
        y = 0.5 + inwards * out_y + along * out_x + self.luck.gauss(0, 0.04)
        arm = self.arm_of(seat)
        return [
            self.card(name, x + 0.02 * place, y, sure, arm=arm) for place in ((0,) if squared else (-1, 0, 1))
        ]

    def true_answer(self, question):
        text, deal = question.text, self.match.state.deals
        due = {name: seat for each, seat, name in _lays(self.truth) if each == deal}
        if "go out with" not in text and text != "Which set is it?":
            self.count_question(
                " ".join(text.split()[:2]) if not text.startswith("Did") else "Did they lay it?"
            )
        return self._answer(question, text, due, deal) or question.choices[-1]

    def _answer(self, question, text, due, deal):
        unscored = [name for name in due if name not in self.match.state.hand.laid]
        if text == "Is the hand over?":
            over = self.truth.state.deals > deal and unscored
            return next((each for each in question.choices if over and each.seat == due[unscored[-1]]), None)
        if text.startswith("Which finals"):
            pairs = [
                move.finals
                for move, state in zip(self.truth.moves, self.truth.states, strict=False)
                if state.deals == deal
            ]
            return labelled(question, pairs[-1])
        if text.startswith("Which set"):
            return next((each for name in unscored for each in question.choices if each.face == name), None)
        if (seat := due.get(question.faces[0])) is None:
            return None
        return next(
            (each for each in question.choices if each.seat == seat), labelled(question, "Someone else")
        )


def _lays(course):
    moves = zip(course.moves, course.states, strict=False)
    return [
        (state.deals, move.seat, move.set)
        for move, state in moves
        if isinstance(move, Lay) and not move.aside
    ]
