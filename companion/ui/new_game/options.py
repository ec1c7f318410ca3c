"""The options of a new game. Every answer is remembered for the next one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.packs import Pack, list_packs, pack_or_ours
from companion.rules.game import Rules
from companion.rules.moves import Header
from companion.store import Manner
from companion.ui.flow import begin_game
from companion.ui.games import GAMES
from companion.ui.kit import Ask, Button, Chooser, Page, fill, load_layout
from companion.ui.shell import Shell

PRESSING = {True: "Yes: a steady light", False: "No: just play"}
COUNTERS = {True: "We have real ones", False: "The app is the bank"}


class OptionRow(BoxLayout):
    question = StringProperty()


class OptionsPage(Page):
    def __init__(self, shell: Shell, rules: Rules[Any], players: tuple[str, ...], dealer: int) -> None:
        super().__init__(shell, title="How shall we play?")
        self.rules, self.players, self.dealer = rules, players, dealer
        self.pack = pack_or_ours(shell.store.recall(f"pack:{rules.name}"), rules.name, shell.home)
        remembered = shell.store.recall(f"options:{rules.name}", {})
        self.habits = {"press_to_pass": True, "real_counters": True} | shell.store.recall("habits", {})
        self.options = {
            option.name: value
            if (value := remembered.get(option.name)) in option.answers
            else next(iter(option.answers))
            for option in rules.options(len(players))
        }

    def refresh(self) -> None:
        rows = [_row("Pack", Button(text=self.pack.label, name="Pack", icon="cards", act=self._choose_pack))]
        for option in self.rules.options(len(self.players)):
            rows.append(self._chooser(option.question, option.answers, self.options, option.name))
        if self._may_skip_passes():
            rows.append(self._chooser("Press to pass?", PRESSING, self.habits, "press_to_pass"))
        if GAMES[self.rules.name].has_counters:
            rows.append(self._chooser("Counters", COUNTERS, self.habits, "real_counters"))
        fill(self.ids.options, rows)
        self.ids.pack.text = self.pack.summary

    def start(self) -> None:
        store, game = self.shell.store, self.rules.name
        pressing = self.habits["press_to_pass"] or not self._may_skip_passes()
        header = Header(game, self.players, self.dealer, self.options | GAMES[game].pack_options(self.pack))
        store.remember(f"pack:{game}", self.pack.name)
        store.remember(f"options:{game}", self.options)
        store.remember("habits", self.habits)
        begin_game(self.shell, header, Manner(self.pack.name, pressing, self.habits["real_counters"]))

    def _may_skip_passes(self) -> bool:
        header = Header(self.rules.name, self.players, self.dealer, self.options)
        return self.rules.silent_passes(self.rules.start(header))

    def _chooser(self, question: str, answers: Mapping[Any, str], kept: dict[str, Any], key: str) -> Widget:
        def choose(value: object) -> None:
            kept[key] = value
            self.refresh()

        return _row(question, Chooser(answers, kept[key], choose))

    def _choose_pack(self) -> None:
        packs = list_packs(self.shell.home, self.rules.name)
        buttons = [Button(text=pack.label, act=partial(self._use, pack)) for pack in packs]
        self.shell.pop_up(
            Ask("Which pack is on the table?", "Packs, on the Home screen, teaches your own.", buttons)
        )

    def _use(self, pack: Pack) -> None:
        self.pack = pack
        self.refresh()


def _row(question: str, control: Widget) -> OptionRow:
    row = OptionRow(question=question)
    row.add_widget(control)
    return row


load_layout(__file__)
