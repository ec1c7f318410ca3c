"""Damaged games, a damaged picture, and a backup."""

from companion.packs import open_pack
from tests.companion.data.folders import change, evening


def tour(start, shot):
    def answer(label):
        app.tap(label)
        app.until(lambda: not app.shell.jobs)

    app = start()
    home = app.home
    app.close()
    evening(home)
    (home.root / "games.sqlite-wal").unlink()
    shot(app := start(), "damage-file")
    answer("Recover the games")
    shot(app, "damage-recovered")
    app.close()

    change(home, "UPDATE edits SET moves = 'junk' WHERE game_id = 1 AND number = 2")
    change(home, "UPDATE games SET header = '', outcome = '', game = '', started = '' WHERE id = 2")
    change(home, "INSERT OR REPLACE INTO memory VALUES ('current', '3')")
    open_pack("granny", home).picture("coach").write_bytes(b"")
    shot(app := start(), "damage-games")
    app.tap("Not now")
    shot(app, "damage-picture")
    app.shell.go_home()
    app.settle()
    app.tap("History")
    shot(app, "damage-history")
    for label in ("Back", "Packs", "Granny"):
        app.tap(label)
    shot(app, "damage-pack")
    app.tap("Coach")
    shot(app, "damage-card")
    app.close()

    change(home, "PRAGMA user_version = 6")
    shot(start(), "damage-newer")
