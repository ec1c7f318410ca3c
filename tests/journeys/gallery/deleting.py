"""What is said before a deletion, a sheet of several games, and two players of one name."""

from companion.ui.player_page import ask_about_namesakes
from tests.companion.data.folders import evening


def tour(start, shot):
    def visit(*labels, name):
        for label in labels:
            app.tap(label)
        shot(app, f"deleting-{name}")

    app = start()
    home = app.home
    app.close()
    evening(home)
    app = start()
    app.shell.go_home()
    app.settle()
    visit("History", name="history")
    visit("Game 1", "Delete", name="game")
    visit("Cancel", "Back", "Export", "Game 3", "Game 1", name="export")
    visit("Save 2 games", name="export-where")
    visit("Cancel", "Back", "Players", "Zoë", "Remove", name="player")
    visit("Cancel", "Back", "Back", "Packs", "Granny", "Delete", name="pack")
    app.tap("Cancel")
    ask_about_namesakes(app.shell, {"Ann 2": "Ann"})
    visit(name="namesakes")
