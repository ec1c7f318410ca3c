"""Whole games by players who forget, fumble and scoop, but answer truly."""

import random
from dataclasses import replace

import pytest

from companion.referee.misfitz import laying
from companion.rules.misfitz.model import FIGURES, Figure, Play, WrongCard, cards_of, figure_of, part_of
from companion.rules.moves import Pass
from tests.companion.referee.careless_cinderella import CarelessCinderella
from tests.companion.referee.careless_misfitz import CarelessMisfitz
from tests.companion.referee.stage import SHORT, Stage
from vision.view import Activity


class Family:
    def __init__(self, players, variant, seed):
        self.table, self.luck = Stage("misfitz", players, variant=variant), random.Random(seed)
        self.truth = self.table.match.course
        self.own_buttons, self.forgot = seed % 2, False

    def play(self):
        while not self.truth.state.over:
            state, luck = self.truth.state, self.luck.random()
            plays = [Play(state.turn, card) for card in laying.fitting(state)]
            wholes = [Figure(state.turn, figure) for figure in FIGURES]
            moves = [move for move in (wholes if luck < 0.05 else plays) if not self.truth.refusal(move)]
            if moves and luck < 0.6:
                self.lay(self.luck.choice(moves))
            else:
                self.pass_()

    def pass_(self):
        seat = self.truth.state.turn
        self.truth = self.truth.then(Pass(seat))
        if not self.forgot and self.luck.random() < 0.3:
            self.forgot = True
            return
        self.table.press(seat if self.own_buttons else None)
        if self.table.text:
            self.table.tap("Yes, pass")

    def card(self, face, seat, sure=True):
        number, row = FIGURES.index(figure_of(face)), cards_of(figure_of(face)).index(face)
        x, y = 0.05 + 0.12 * (number % 8), 0.05 + 0.33 * (number // 8) + SHORT * row
        return self.table.card(face, x, y, sure, arm=seat)

    def lay(self, move):
        table, luck, laid = self.table, self.luck, laying.laid_by(move)
        caught_up = not self.forgot
        unplayed = [
            face for face in (f"{each}-legs" for each in FIGURES) if face not in self.truth.state.played
        ]
        wrong = [face for face in unplayed if laying.misfit(self.truth.state, face) and face[:-5] not in laid]
        if caught_up and wrong and luck.random() < 0.05:
            table.take(table.put(self.card(wrong[0], move.seat), rest=1.5))
            table.tap(f"{self.truth.state.names[move.seat]} pays 2")
            self.truth = self.truth.then(WrongCard(move.seat))
        drawn = isinstance(move, Play) and Play(move.seat, laid, drawn=True)
        if drawn and caught_up and not self.truth.refusal(drawn) and luck.random() < 0.2:
            move = drawn
        self.truth, self.forgot = self.truth.then(move), False
        scooped = part_of(laid) == "legs" and caught_up and move is not drawn and luck.random() < 0.3
        table.stir(Activity.READING)
        if move is drawn:
            table.press(move.seat if self.own_buttons else None, long=True)
        if not scooped:
            table.put(*(self.card(face, move.seat, luck.random() > 0.1) for face in laying.faces_of(laid)))
        if won := next((pile[-1] for pile in self.truth.state.tricks if pile and pile[-1] in laid), None):
            table.wait(0 if scooped else 1.2)
            table.take([card for card in table.cards if figure_of(card.face) == won])
        table.wait(1.2)
        while table.text:
            table.tap(next(label for label in table.labels if label in (laid, "Yes", "After 1 pass")))


@pytest.mark.parametrize("variant", ["standard", "alternative"])
@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (5, 3), (12, 4)])
def test_the_record_ends_as_the_game_did(players, variant, seed):
    family = Family(players, variant, seed)
    family.play()
    assert replace(family.table.match.state, payments=()) == replace(family.truth.state, payments=())
    assert family.table.asked


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (4, {"variant": "alternative"}), (6, {"draw": "waits"}), (3, {"presses": True})],
)
def test_misfitz_under_a_poor_camera_credits_every_card_rightly(players, options):
    tally = CarelessMisfitz(players, players, without=list(FIGURES[12:]), **options).play()
    assert tally["laid"] > 10 and not tally["wrong"]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_cinderella_under_a_poor_camera_credits_every_set_rightly(players):
    tally = CarelessCinderella(players, players).play()
    assert tally["exact"] and not tally["wrong"]
