"""Players, the scoreboard, large text and the devices."""

from companion.data.store.players import keep_profile
from companion.games.cinderella.rules.model import Lay
from companion.games.misfitz.rules.model import FIGURES, Count, Play, cards_of
from companion.rules.moves import End, Pass
from tests.journeys.steps import sit_down

PICTURES = {"Ann": "cinderella/cinderella", "Bo": "misfitz/aladdin-2-head", "Cy": "cinderella/lucifer"}


def tour(start, shot):
    def visit(*labels, name=None):
        for label in labels:
            app.tap(label)
        if name:
            shot(app, f"family-{name}")

    def play(*cards):
        for card in cards:
            app.match.play(Play(app.match.state.turn, card))

    app = start(speaks=True)
    for name, picture in PICTURES.items():
        keep_profile(app.shell.store, name, picture=picture)
    sit_down(app, "misfitz", options={"deal": "all"})
    play(*(card for figure in FIGURES[:9] for card in cards_of(figure)))
    app.wait(0.6)
    shot(app, "family-trick", animations=True)
    play(*cards_of(FIGURES[9])[:2])
    for _ in range(5):
        app.match.play(Pass(app.match.state.turn))
    visit(name="wanted")
    visit("Menu", name="menu")
    visit("Moves", name="moves")
    visit("Move 28", "Change it", "Card", "The Beast's head", name="carry-along")
    visit("Back", "Back", "Menu", "Scoreboard", name="scoreboard")
    app.match.play(Count(app.match.state.turn, 1))
    app.shell.controller.referee.propose(Play(app.match.state.turn, cards_of(FIGURES[9])[2], by="touch"))
    visit(name="scoreboard-question")
    visit(f"{app.match.state.names[app.match.state.turn]} is out", name="winner")
    visit("Figures", name="figures")
    visit("Back", "Home", "History", name="history")
    visit("Players", name="players")
    visit("Bo", name="player")
    visit("Picture", name="pictures")
    visit("Cancel", "Merge", name="merge")
    visit("Cancel", "Back", "Back", "New game", "Fairy Legend Misfitz", name="last-table")
    visit("Options", "More", name="misfitz-options")
    visit("Back", "Back", "Back", "Cinderella", "Options", name="cinderella-options")
    visit("Start", "Play")
    for seat, laid in (0, "palace"), (1, "coach"), (0, "clock"):
        app.match.play(Lay(seat, laid))
    visit("Menu", "Scoreboard", name="cinderella-scoreboard")
    visit("Back")
    app.match.play(Lay(0, "bruno"))
    visit(name="going-out")
    visit("Next hand", "Menu", "Settings", name="settings")
    visit("Camera and pins", name="devices")
    visit("Light 2", name="pin")
    visit("Cancel", "Back", "Large text", name="large-settings")
    visit("Back", name="large-cinderella")
    app.match.play(End())
    visit(name="large-winner")
    sit_down(app, "misfitz")
    play(FIGURES[4] + "-head")
    visit(name="large-misfitz")
