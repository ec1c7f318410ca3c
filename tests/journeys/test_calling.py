"""Playing by ear."""

import pytest

from companion.data.store.players import keep_profile
from companion.games.misfitz.rules.model import Count, Play
from companion.rules.moves import Pass
from tests.journeys.steps import lay, sit_down

HEAD, BODY = "aladdin-2-head", "aladdin-2-body"


@pytest.fixture
def app(start):
    app = start(speaks=True)
    sit_down(app, "misfitz")
    assert hear(app) == ["Ann deals.", "Everyone puts in five.", "Who has a head?", "Your turn, Bo."]
    return app


def hear(app, seconds=12):
    app.wait(seconds)
    heard, app.listener.heard = app.listener.heard, []
    return heard


def test_a_move_is_called_in_place_of_its_sound_and_a_tap_repeats_it(app):
    app.match.play(Play(1, HEAD))
    call = ["Bo plays the Genie's head.", "Bo takes three.", "Who has the Genie's body?", "Your turn, Cy."]
    assert (hear(app), app.sounds) == (call, [])
    app.tap("Say it again")
    assert hear(app) == call


def test_quick_play_cuts_what_is_stale_and_keeps_what_must_be_paid(app):
    app.match.play(Play(1, HEAD))
    for seat in 2, 3, 0:
        app.wait(0.3)
        app.match.play(Pass(seat))
    assert hear(app) == [
        "Bo plays the Genie's head.—",
        "Bo takes three.",
        "Three players pass.",
        "Who has the Genie's body?",
        "Your turn, Bo.",
    ]


def test_essentials_leave_passes_to_their_sound_and_off_leaves_everything(app):
    def choose(label):
        app.shell.open("settings")
        app.settle()
        app.tap(label)
        app.until(lambda: not app.shell.jobs)
        app.tap("Back")
        hear(app)

    choose("Essentials")
    app.match.play(Play(1, HEAD))
    assert hear(app) == ["Bo takes three.", "Who has the Genie's body?"]
    app.match.play(Pass(2))
    assert (hear(app), app.sounds) == ([], ["pass"])
    choose("Off")
    app.match.play(Play(3, BODY))
    assert (hear(app), app.sounds) == ([], ["pass", "score"])
    assert 'calls = "off"' in app.home.settings.read_text()


def test_a_name_is_said_as_its_player_spells_it(start):
    app = start(speaks=True)
    keep_profile(app.shell.store, "Siobhán", said="Shivawn")
    sit_down(app, "cinderella", ("Siobhán", "Bo", "Cy"))
    hear(app)
    lay(app, "Siobhán", "Palace")
    assert hear(app)[0] == "Shivawn lays the Palace, for seven, and takes Cinderella."


@pytest.mark.parametrize(
    ("button", "presses", "over", "cards"),
    [(None, [True], True, 0), (1, [True], True, 0), (2, [False, False], False, 1)],
    ids=["yes", "I am", "no"],
)
def test_a_question_is_asked_aloud_and_answered_on_a_button(app, button, presses, over, cards):
    app.match.play(Count(1, 1))
    app.shell.controller.referee.propose(Play(1, HEAD, by="touch"))
    said = " ".join(hear(app, 30))
    assert "Is anybody out?" in said and "My guess: Bo is out. Hold a button if I am right." in said
    for long in presses:
        app.press(button, long)
    app.wait(2)
    assert (app.match.state.over, app.match.state.cards[1], app.match.playthrough.moves[-1].card) == (
        over,
        cards,
        HEAD,
    )


def test_three_presses_say_that_nobody_knows(app):
    app.match.play(Count(1, 1))
    app.shell.controller.referee.propose(Play(1, HEAD, by="touch"))
    app.wait(2)
    for _ in range(3):
        app.press(2)
    app.wait(2)
    answer = app.shell.controller.referee.log.entries[-1]
    assert (answer.topic.split()[0], answer.says) == ("out", ())
    assert not any(isinstance(move, Pass) for move in app.match.playthrough.moves)


def test_one_press_during_a_question_is_still_a_pass(app):
    app.match.play(Count(1, 1))
    app.shell.controller.referee.propose(Play(1, HEAD, by="touch"))
    app.wait(2)
    app.press(2)
    app.wait(2)
    assert [type(move) for move in app.match.playthrough.moves[-2:]] == [Play, Pass]
