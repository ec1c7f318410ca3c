"""Choosing the game."""

from functools import partial

from kivy.properties import StringProperty

from companion.packs import pack_or_ours
from companion.ui.kit import CardArt, Page, Tile, fill, load_layout
from companion.ui.new_game.players import PlayersPage


class GameTile(Tile):
    blurb = StringProperty()


class GamePage(Page):
    def refresh(self) -> None:
        fill(self.ids.games, [self._tile(name) for name in self.shell.games.rules])

    def _tile(self, name: str) -> GameTile:
        rules, game_ui, shell = self.shell.games.rules[name], self.shell.game_screens[name].ui, self.shell
        pack = pack_or_ours(shell.store.recall(f"pack:{name}"), name, shell.home)
        blurb = f"{rules.players[0]} to {rules.players[-1]} players. {game_ui.blurb}"
        tile = GameTile(name=rules.title, blurb=blurb, act=partial(self._choose, name))
        tile.ids.cover.aspect = pack.aspect
        tile.ids.cover.gap = 1 if pack.description.landscape else 6
        cover = game_ui.cover or next(reversed(pack.description.sets.values()), ())
        fill(tile.ids.cover, [CardArt(source=pack.picture(face)) for face in cover])
        if pack.description.landscape:
            tile.ids.cover.size_hint_x = 0.8
        return tile

    def _choose(self, name: str) -> None:
        self.shell.show(PlayersPage(self.shell, self.shell.games.rules[name]))


load_layout(__file__)
