"""A filmed game in which the camera is let down twice, and the score comes out right all the same."""

from contextlib import closing
from dataclasses import replace

from companion.cli.installed import GAMES
from companion.demo.demo import Demo
from companion.demo.scene import Setting
from companion.games.misfitz.rules.model import FIGURES, Play, part_of
from tests.journeys.steps import filmed_until, sit_down
from vision.facts import BACK

SEED = 6
FOR_LITTLE_ONES = {"order": "holder", "deal": "all", "counters": "none", "without": list(FIGURES[4:])}


def test_a_missed_card_and_a_wrong_arm_end_on_the_true_score_after_counting_up(start, monkeypatch):
    demo = Demo(
        GAMES["misfitz"].players,
        GAMES.home(),
        FOR_LITTLE_ONES,
        3,
        SEED,
        None,
        hands_free=True,
        setting=Setting(size=(1536, 864)),
    )
    truth = GAMES.rules.begin(demo.header).then(*demo.due)
    out, cards = truth.state.cards.index(0), [move for move in truth.moves[:-1] if isinstance(move, Play)]
    by_neighbour = next(move.card for move in cards if move.seat == out and part_of(move.card) != "legs")
    hidden = next(move.card for move in cards if move.seat != out and part_of(move.card) == "body")
    lay = demo._film.lay

    def lay_badly(seat, things, **how):
        """One card goes down on its face, and one is put down by the next player's arm."""
        faces = {each.look for each in things}
        things = [replace(each, look=BACK) for each in things] if hidden in faces else things
        lay((seat + (by_neighbour in faces)) % 3, things, **how)

    monkeypatch.setattr(demo._film, "lay", lay_badly)
    asked = []
    with closing(demo):
        app = start(demo.open_camera)
        app.shell.vision.set_table(demo.table)
        sit_down(app, "misfitz", demo.header.players, demo.header.options, hands_free=True)
        for question in filmed_until(app, demo, lambda: app.match.state.over):
            app.until(question.text)
            asked.append(question.text)
            app.tap(demo.answer(question).label)
    state = app.match.state
    assert (state.tricks, state.cards) == (truth.state.tricks, truth.state.cards)
    assert next(
        move for move in app.match.playthrough.moves if getattr(move, "card", None) == hidden
    ).inferred
    assert "Is anybody out?" in asked and asked[-1].startswith("How many"), asked
    assert app.screen == "WinnerScreen" and app.shows("win") and not app.shows("I think")
