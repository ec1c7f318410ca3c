import os
import signal
import subprocess
import sys

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.store import Store
from companion.demo.demo import Demo
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import card, fan
from companion.games.cinderella.rules.model import Lay
from companion.packs import open_pack
from tests.journeys.steps import NAMES, filmed_until, lay, new_game, sit_down, without_stamps


def test_three_palaces_are_scored_with_no_tap(start, home):
    with SimulatedTable(open_pack("cinderella", home).faces) as table:
        table.show(card("cinderella", 0.46, 0.5) + card("prince", 0.54, 0.5))
        app = start(table.open_camera)
        sit_down(app, "cinderella")
        app.until("Watching")
        assert app.leds == [1, 0, 0, 0, 0, 0]
        table.lay(2, fan("palace", 0.5, 0.15, 180))
        app.until("Cy lays Palace for 7 and takes Cinderella")
        assert app.sounds == ["prize"] and app.match.playthrough.moves[0].by == "camera"
        shown = [(each.name, each.amount) for each in app.shell.screen.columns[2].ids.cards.children[:0:-1]]
        assert shown == [("Palace", 7), ("Cinderella", 10)]
        app.wait(2)
        assert app.leds == [0, 0, 0, 1, 0, 0]

        table.lay(0, fan("coach", 0.5, 0.85))
        table.lay(1, card("clock", 0.1, 0.5, 90), rest=6)
        app.until(lambda: app.shell.controller.referee.question)
        assert app.sounds[-2:] == ["score", "question"]
        blinks = {(app.wait(0.2), *app.leds)[1:] for _ in range(5)}
        assert blinks == {(1, 1, 1, 1, 0, 0), (0,) * 6}
        app.tap(app.shell.controller.referee.question.choices[0].label)
        assert app.match.state.scores == (5, 10, 17, 0)

        app.tap("Undo")
        app.kill_vision()
        app.until("The camera has stopped")
        table.lay(3, fan("bruno", 0.9, 0.5, 270))
        app.until("Di lays Bruno")
        assert app.match.state.scores == (5, 0, 17, 1)


def test_the_view_of_a_card_that_a_player_has_named_is_offered_to_the_pack(start, home):
    with SimulatedTable(open_pack("cinderella", home).faces) as table:
        table.show(card("lucifer", 0.5, 0.5, 20))
        app = start(table.open_camera)
        sit_down(app, "cinderella")
        app.until(lambda: app.shell.vision.view and app.shell.vision.view.cards)
        app.shell.controller.referee.on_corrected(app.shell.vision.view.cards[0].id, "lucifer")
        app.until("Remember how this Lucifer looks")
        app.tap("Remember")
        app.until(lambda: len(app.shell.vision.faces["lucifer"]) == 2)
    assert len(open_pack("cinderella", home).faces["lucifer"]) == 2


def test_a_whole_filmed_game_survives_a_kill(start, home):
    """Another process begins a game and is killed in its second hand; this one finishes it."""
    killed = subprocess.run(
        [sys.executable, "-m", "tests.companion.games.cinderella.test_screens"],
        capture_output=True,
        text=True,
    )
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    shown = int(killed.stdout)
    demo = filmed(start=shown)
    try:
        app = start(demo.open_camera)
        assert app.screen == "CinderellaTable" and len(app.match.playthrough.moves) == shown
        play_on(app, demo, lambda: app.match.state.over)
    finally:
        demo.close()
    assert without_stamps(app.match.playthrough.moves) == without_stamps(demo.due)
    assert {move.by for move in app.match.playthrough.moves if isinstance(move, Lay)} == {"camera"}
    state = app.match.state
    assert app.screen == "WinnerScreen" and app.shows(f"{NAMES[state.winners[0]]} wins!")
    app.wait(3)
    pulsing = [
        max(levels) > 0.5 for levels in zip(*((app.wait(0.1), *app.leds)[1:] for _ in range(10)), strict=True)
    ]
    assert pulsing == [seat in state.winners for seat in range(6)]
    app.tap("Score sheet")
    hands = app.match.playthrough.summary()["hands"]
    for seat, name in enumerate(NAMES[:4]):
        row = app.words().index(name)
        assert app.words()[row + 1 : row + 4] == [str(hand[seat]) for hand in hands] + [
            str(state.totals[seat])
        ]
    app.until(lambda: not app.shell.jobs)
    assert Match(Store(GAMES.rules, next(home.backups.iterdir())), 1).playthrough == app.match.playthrough


def filmed(start=0):
    """The seed gives hands with few passes, which are slow to film."""
    return Demo(
        GAMES["cinderella"].players,
        GAMES.home(),
        {"hands": 2},
        seed=82,
        speed=None,
        start=start,
        setting=Setting(size=(1536, 864)),
    )


def play_on(app, demo, done):
    """Somebody taps on from each hand's result, and the LED must follow the turn. No question is due."""
    while not done():
        moves = len(app.match.playthrough.moves)
        assert not next(
            filmed_until(app, demo, lambda moves=moves: len(app.match.playthrough.moves) > moves), None
        )
        if app.screen == "HandResult":
            assert app.shows("goes out!")
            app.tap("Next hand")
        if not app.match.state.over:
            app.wait(2)
            assert app.leds == [seat == app.match.state.turn for seat in range(6)]


def test_a_game_by_touch_alone_with_a_light_that_never_claims_an_unknown_turn(start):
    app = start()
    new_game(app, "Cinderella", ("Zoë", "Bo", "Cy"), "Just one", "No: just play")
    assert app.match.playthrough.header.players[0] == "Zoë" and not app.shows("passes")
    assert app.leds[:3] == [1, 0, 0]
    app.wait(6)
    assert app.leds == [0] * 6
    for name, title in (("Bo", "Palace"), ("Cy", "Coach"), ("Cy", "Clock"), ("Zoë", "Ball Dress")):
        lay(app, name, title)
    app.wait(2.5)
    assert app.leds[:3] == [0, 1, 0]
    app.wait(6)
    assert app.leds == [0] * 6
    lay(app, "Zoë", "Palace")
    assert app.shows("Bo has already laid Palace in this hand.")
    app.tap("OK")
    lay(app, "Zoë", "Gus and Jaq")
    assert app.shows("Zoë needs a matching pair of finals to go out")
    lay(app, "Zoë", "At the Ball")
    app.tap("Lucifer")
    assert app.shows("Zoë wins!") and app.match.state.totals == (24, 17, 20)
    app.tap("Undo")
    assert app.screen == "CinderellaTable" and app.leds == [0] * 6
    app.tap("Redo")
    app.tap("Rematch")
    assert app.shows("Bo deals") and not app.match.play_mode.press_to_pass

    app = start()
    app.tap("Menu")
    app.tap("Put aside")
    new_game(app, "Cinderella", ("Cy", "Bo", "Zoë"))
    assert not app.match.play_mode.press_to_pass and app.match.state.options.hands == 1


def test_the_demo_pauses_steps_and_stays_out_of_the_history(start):
    demo = Demo(GAMES["cinderella"].players, GAMES.home(), speed=None)
    demo.paused = True
    app = start(demo=demo)
    app.tap("OK")
    app.tap("Camera")
    assert app.screen == "CameraPage"
    app.tap("Back")
    app.until("Watching")
    assert not app.match.playthrough.moves
    app.tap("Step")
    app.until(lambda: app.match.playthrough.moves)
    app.wait(1)
    assert len(app.match.playthrough.moves) == 1
    app.tap("Pause")
    app.until(lambda: app.match.state.hand.laid)
    app.tap("Menu")
    app.tap("Leave the demo")
    app.tap("History")
    assert app.shows("No games yet")


if __name__ == "__main__":
    from tests.journeys.driver import App

    first_half = filmed()
    doomed = App(GAMES.home(), first_half.open_camera)
    sit_down(doomed, "cinderella", options=first_half.header.options)
    play_on(
        doomed, first_half, lambda: doomed.match.state.finished and len(doomed.match.state.hand.laid) >= 3
    )
    print(len(doomed.match.playthrough.moves), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
