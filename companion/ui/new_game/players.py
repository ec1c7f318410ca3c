"""Who plays, where they sit, and who deals."""

import math
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.properties import BooleanProperty

from companion.data.store.players import listed_players
from companion.rules.game import Rules
from companion.rules.moves import player_of
from companion.rules.words import counted
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Keyboard, Page, fill, load_layout
from companion.ui.new_game.options import OptionsPage
from companion.ui.player_page import pick_picture, respell
from companion.ui.portraits import portrait

RECENT = 24
# Twelve places clockwise round the picture of the table, from the middle of its near edge.
PLACES = (
    (0.5, 1.0),
    *((0.0, y / 4) for y in range(4, -1, -1)),
    (0.5, 0.0),
    *((1.0, y / 4) for y in range(5)),
)


class PlayersPage(Page):
    ready = BooleanProperty(False)
    full = BooleanProperty(False)

    def __init__(self, shell: Host, rules: Rules[Any]) -> None:
        self.rules = rules
        last = [name for entry in shell.store.history(1) for name in entry.names]
        self.players = listed_players(shell.store, last)[: rules.players[-1]]
        self.dealer = 0
        super().__init__(shell, title="Who is playing?")

    def refresh(self) -> None:
        allowed, count = self.rules.players, len(self.players)
        self.ready, self.full = count in allowed, count == allowed[-1]
        if self.ready:
            self.ids.middle.text = f"{self.players[self.dealer]} deals first.\nTap a name to change seats."
        else:
            more = counted(allowed[0] - count, "more player" if count else "player")
            self.ids.middle.text = f"Add {more}, going clockwise round the table."
        fill(self.ids.seats, self._seats())
        store, seated = self.shell.store, set(map(player_of, self.players))
        recent = [
            name
            for name in listed_players(store, store.recent_players(RECENT))
            if player_of(name) not in seated
        ]
        self.ids.recent.show(
            len(recent), lambda numbers: [self._recent(recent[number]) for number in numbers]
        )

    def type_name(self) -> None:
        self.shell.pop_up(Keyboard(f"Who sits in seat {len(self.players) + 1}?", self._add))

    def go_on(self) -> None:
        self.shell.show(OptionsPage(self.shell, self.rules, tuple(self.players), self.dealer))

    def start(self) -> None:
        """With the options of last time."""
        OptionsPage(self.shell, self.rules, tuple(self.players), self.dealer).start()

    def _seats(self) -> list[Button]:
        """Each name stands where the camera will look for that player."""
        taken: set[int] = set()
        buttons = []
        seats = self.shell.vision.table.seats(max(len(self.players), self.rules.players[0]))
        for seat, name in enumerate(self.players):
            turn = math.atan2(0.5 - seats[seat][0], seats[seat][1] - 0.5) / math.tau
            onward = ((round(turn * len(PLACES)) + step) % len(PLACES) for step in range(len(PLACES)))
            taken.add(index := next(each for each in onward if each not in taken))
            x, y = PLACES[index]
            place = {"center_x": 0.165 + 0.67 * x, "center_y": 0.925 - 0.85 * y}
            size = {"size_hint": (0.32, None), "height": dp(52), "pos_hint": place}
            buttons.append(
                Button(
                    text=name,
                    seat=seat,
                    portrait=portrait(self.shell, name),
                    act=partial(self._ask_about, seat),
                    **size,
                )
            )
        return buttons

    def _recent(self, name: str) -> Button:
        return Button(text=name, disabled=self.full, act=partial(self._add, name))

    def _add(self, name: str) -> None:
        if len(self.players) < self.rules.players[-1]:
            self.players.append(name)
        self.refresh()

    def _ask_about(self, seat: int) -> None:
        acts = {
            "Deals first": partial(self._deal, seat),
            "Move clockwise": partial(self._swap, seat, 1),
            "Move back": partial(self._swap, seat, -1),
            "Rename": lambda: self.shell.pop_up(
                Keyboard("Name", partial(self._rename, seat), self.players[seat])
            ),
            "Picture": partial(pick_picture, self.shell, self.players[seat]),
            "How it is said": partial(respell, self.shell, self.players[seat]),
            "Not playing": partial(self._remove, seat),
        }
        buttons = [Button(text=text, act=act) for text, act in acts.items()]
        self.shell.pop_up(Ask(self.players[seat], buttons=[*buttons, Button(text="Close", kind="main")]))

    def _deal(self, seat: int) -> None:
        self.dealer = seat
        self.refresh()

    def _swap(self, seat: int, by: int) -> None:
        other, players = (seat + by) % len(self.players), self.players
        players[seat], players[other] = players[other], players[seat]
        self._deal({seat: other, other: seat}.get(self.dealer, self.dealer))

    def _rename(self, seat: int, name: str) -> None:
        self.players[seat] = name
        self.refresh()

    def _remove(self, seat: int) -> None:
        del self.players[seat]
        self._deal(0 if self.dealer == seat else self.dealer - (self.dealer > seat))


load_layout(__file__)
