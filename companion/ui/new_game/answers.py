"""The answers to a new game's options, kept to a mix that the rules allow."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from companion.packs import Pack
from companion.packs.finding import as_shipped
from companion.rules.moves import Header, IllegalMove
from companion.ui.game_ui import Style
from companion.ui.host import Host


class Answers:
    def __init__(self, shell: Host, seating: Header, remembered: Mapping[str, object]) -> None:
        self._seating, self._whole_pack = seating, as_shipped(seating.game, shell.home)
        self._rules, self._game_ui = shell.games.rules[seating.game], shell.game_screens[seating.game].ui
        self._ruled = self._rules.options(len(seating.players))
        self.options = (*self._ruled, *self._game_ui.extra_options)
        self._usual: dict[str, object] = {option.name: next(iter(option.answers)) for option in self.options}
        self.given = dict(self._usual)
        for option in self.options:
            if remembered.get(option.name) in option.answers:
                self.give(option.name, remembered[option.name])

    @property
    def state(self) -> Any:
        """How the game would start with a whole pack."""
        return self._start(self.given)

    def header(self, pack: Pack) -> Header:
        return replace(self._seating, options=self._game_ui.header_options(self.given, pack))

    def give(self, name: str, value: object) -> None:
        """Any earlier answer that cannot go with this one returns to the usual."""
        earlier, self.given = self.given, self._usual | {name: value}
        for other in earlier:
            if other != name and self._allowed(mix := self.given | {other: earlier[other]}):
                self.given = mix

    def take(self, style: Style) -> None:
        self.given = self._usual | dict(style.answers)

    def follow(self, style: Style) -> bool:
        return self.given == self._usual | dict(style.answers)

    def _allowed(self, given: Mapping[str, object]) -> bool:
        try:
            self._start(given)
        except IllegalMove:
            return False
        return True

    def _start(self, given: Mapping[str, object]) -> Any:
        ruled = {option.name: given[option.name] for option in self._ruled}
        options = self._game_ui.header_options(ruled, self._whole_pack)
        return self._rules.start(replace(self._seating, options=options))
