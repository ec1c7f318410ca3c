"""The demo's handle, with the real watcher and referee in this process."""

import subprocess
import sys

import pytest

from companion.cli.installed import GAMES
from companion.demo.demo import Demo
from companion.demo.players import Slips
from companion.errors import CompanionError
from companion.games.misfitz.rules.model import FIGURES, Play
from companion.play.headless_game import HeadlessGame
from companion.referee.questions import Question
from companion.rules.moves import Pass
from vision.cards import Recogniser

THREE_FIGURES = {"without": list(FIGURES[3:]), "variant": "alternative"}


@pytest.fixture
def demo_of():
    demos = []

    def make(game, *arguments, **named):
        demos.append(Demo(GAMES[game].players, GAMES.home(), *arguments, speed=None, **named))
        return demos[-1]

    yield make
    for demo in demos:
        demo.close()


def referee(demo, start=0, answer=lambda question: None):
    """Play the demo to its end, and return the game that was recorded and the questions asked."""
    faces = {face: paths for face, paths in demo.pack.faces.items() if not face.startswith(FIGURES[3:])}
    headless = HeadlessGame(
        GAMES[GAMES.rules.begin(demo.header).then(*demo.due[:start]).rules.name],
        GAMES.rules.begin(demo.header).then(*demo.due[:start]),
        Recogniser.learn(faces),
        layout=demo.table.layout,
        card_size=demo.table.card_sizes[demo.pack.name],
    )
    camera, asked = demo.open_camera(), []
    while not demo.finished:
        headless.see(camera.read())
        assert headless.now < 120 and not demo.waiting, (headless.match.playthrough.moves, asked)
        if question := headless.referee.question:
            asked.append(question.text)
            headless.referee.answer(demo.answer(question) or answer(question))
        demo.follow(headless.match.playthrough, headless.referee.question, watching=headless.view is not None)
        for press in demo.poll():
            headless.referee.press(press.seat, press.long, at=press.at)
    return headless.match.playthrough, asked


def presses_in(demo, camera, frames):
    presses = []
    for _ in range(frames):
        presses += demo.poll()
        camera.read()
    return presses


def test_the_demo_starts_without_opencv():
    script = """
import sys
from companion.cli.installed import GAMES
from companion.demo.demo import Demo
Demo(GAMES["misfitz"].players, GAMES.home()).close()
print("cv2" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


def test_an_unknown_game_is_named():
    with pytest.raises(CompanionError, match="'snap'; the games are cinderella, misfitz"):
        Demo(GAMES["snap"].players, GAMES.home())


@pytest.mark.slow
def test_cinderella_taken_up_near_its_end_is_scored_from_the_camera(demo_of):
    start = len(demo_of("cinderella", {"hands": 1}).due) - 3
    demo = demo_of("cinderella", {"hands": 1}, start=start)
    playthrough, asked = referee(demo, start)
    assert asked == []
    assert playthrough.summary() == GAMES.rules.begin(demo.header).then(*demo.due).summary()
    assert playthrough.moves[-1].by == "camera"


@pytest.mark.slow
def test_misfitz_is_scored_through_a_forgotten_pass_and_a_wrong_card(demo_of):
    demo = demo_of("misfitz", THREE_FIGURES, players=3, seed=4, slips=Slips(forgotten_pass=0, wrong_card=0))
    playthrough, asked = referee(demo, answer=lambda question: question.choices[0])
    assert asked == ["Wrong card, or misread?"]
    assert playthrough.summary() == GAMES.rules.begin(demo.header).then(*demo.due).summary()


@pytest.mark.parametrize("screen", [(Question("Who laid this?"), True), (None, False)])
def test_nobody_plays_during_a_question_or_before_the_camera_watches(demo_of, screen):
    demo = demo_of("cinderella")
    demo.follow(GAMES.rules.begin(demo.header), *screen)
    assert demo.poll() == []
    assert demo.open_camera.args[0].load().shots == []


def test_a_step_is_one_move(demo_of):
    demo = demo_of("cinderella")
    camera = demo.open_camera()
    demo.step()
    demo.follow(GAMES.rules.begin(demo.header), None)
    assert [press.seat for press in presses_in(demo, camera, 38)] == [0]
    demo.follow(GAMES.rules.begin(demo.header).then(Pass(0)), None)
    assert demo.poll() == []
    assert demo.open_camera.args[0].load().end == demo.open_camera.args[0].mark()[0]


def test_the_players_wait_until_a_move_that_they_did_not_make_is_undone(demo_of):
    demo = demo_of("misfitz")
    playthrough = GAMES.rules.begin(demo.header)
    assert isinstance(demo.due[0], Play)
    demo.follow(playthrough.then(Pass(playthrough.state.turn)), None)
    assert "Undo it" in demo.waiting
    demo.follow(playthrough, None)
    assert demo.waiting is None


def run_film(demo, seconds):
    """Move the film on as a camera would, without drawing it. Returns the presses and the last scene."""
    reel, presses = demo.open_camera.args[0], []
    for _ in range(seconds):
        presses += demo.poll()
        shown = min(reel.mark()[0] + 10, reel.load().end)
        reel.set_mark(shown, shown)
    return presses, reel.load().scene(shown)


def test_hands_free_players_finish_with_no_press_though_the_app_shows_nothing(demo_of):
    demo = demo_of("misfitz", THREE_FIGURES, players=3, seed=4, hands_free=True)
    assert demo.play_mode.hands_free and any(isinstance(move, Pass) for move in demo.due)
    demo.follow(GAMES.rules.begin(demo.header), None)
    assert run_film(demo, 80)[0] == []
    assert demo.finished


def test_hands_free_players_lay_nothing_more_during_a_question_and_their_hands_go_on_moving(demo_of):
    demo = demo_of("misfitz", THREE_FIGURES, players=3, seed=4, hands_free=True)
    demo.follow(GAMES.rules.begin(demo.header), None)
    demo.poll()
    demo.follow(GAMES.rules.begin(demo.header), Question("Who laid this?"))
    (_, earlier), (_, later) = run_film(demo, 20), run_film(demo, 10)
    assert earlier.lying == later.lying and earlier.arms != later.arms and not demo.finished


@pytest.mark.parametrize(("by", "stopped"), [("touch", True), ("camera", False)])
def test_hands_free_players_stop_for_an_onlookers_move_but_not_for_the_cameras(demo_of, by, stopped):
    demo = demo_of("misfitz", hands_free=True)
    playthrough = GAMES.rules.begin(demo.header)
    demo.follow(playthrough.then(Pass(playthrough.state.turn, by=by)), None)
    assert bool(demo.waiting) == stopped


def test_cinderellas_players_press_even_when_asked_not_to_as_their_passes_may_go_unseen(demo_of):
    assert not demo_of("cinderella", hands_free=True).play_mode.hands_free
