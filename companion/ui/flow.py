"""The course of a game on screen: its table, its questions, and its end."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.eye import Eye, EyeState
from companion.match import Change, Match
from companion.packs import Pack, pack_or_ours
from companion.referee.questions import Choice, Question
from companion.rules.moves import Header
from companion.sitting import Sitting
from companion.store import Manner, NotSaved, backups
from companion.ui.games import GAMES
from companion.ui.keeping import offer_to_keep
from companion.ui.kit import Ask, Button
from companion.ui.lessons import DealPage
from companion.ui.shell import Shell
from companion.ui.winner import WinnerScreen
from hardware.buttons import Press
from vision.view import TableView

if TYPE_CHECKING:
    from companion.demo import Demo

DEMO_THINKING_SECONDS = 2.5
"""How long a question stays up, for the onlooker to read, before simulated players answer it."""


class Flow:
    def __init__(self, shell: Shell, match: Match[Any], eye: Eye, demo: "Demo | None" = None) -> None:
        self.shell, self.match, self.demo = shell, match, demo
        self.game = GAMES[match.rules.name]
        pack = pack_or_ours(match.manner.pack, match.rules.name, shell.home)
        self.sitting = Sitting(match, pack, eye, shell.fittings, shell.clock)
        self.referee = self.sitting.referee
        if not demo:
            self.referee.on_corrected = partial(offer_to_keep, shell, self.sitting)
        self._live = False
        self._asking: tuple[Question, Ask] | None = None
        self._asked_at = 0.0
        self._camera_was = eye.state, False
        match.listeners.append(self._changed)

    @property
    def pack(self) -> Pack:
        return self.sitting.pack

    def start(self) -> None:
        self.shell.flow = self
        self.table = self.game.table(self.shell, self)
        self.shell.show(self.table)
        if self.match.state.over:
            self.shell.show(WinnerScreen(self.shell, self))

    def screen_changed(self) -> None:
        if self._live != self.shell.screen.referees:
            self._live = not self._live
            (self.sitting.resume if self._live else self.sitting.pause)()

    def attend(self, views: Sequence[TableView], presses: Sequence[Press]) -> None:
        if self._live:
            self.sitting.attend(views, presses)
            self._mention_the_camera()
            if self.demo:
                self._attend_demo(self.demo)
        self._ask(self.referee.question if self._live else None)

    def put_aside(self) -> None:
        """Go Home, and start there next time too."""
        if not self.demo:
            # A full disk must not trap the players on this screen.
            with suppress(NotSaved):
                self.shell.store.remember("current", None)
        self.shell.go_home()

    def close(self) -> None:
        self.match.listeners.remove(self._changed)
        self._ask(None)
        self.sitting.close()
        if self.demo:
            self.sitting.eye.close()
            self.demo.close()

    def button(self, choice: Choice) -> Button:
        picture = self.pack.picture(choice.face) if choice.face else None
        act = partial(self.referee.answer, choice)
        return Button(text=choice.label, picture=picture, seat=choice.seat, act=act)

    def _attend_demo(self, demo: "Demo") -> None:
        for press in demo.poll():
            self.referee.press(press.seat, press.long)
        question = self.referee.question
        demo.follow(self.match.course, question, watching=self.sitting.eye.view is not None)
        read = self._asking and self.shell.clock() > self._asked_at + DEMO_THINKING_SECONDS
        if question and read and not demo.paused and (choice := demo.answer(question)):
            self.referee.answer(choice)

    def _ask(self, question: Question | None) -> None:
        if self._asking and self._asking[0] == question and self._asking[1].parent:
            return
        if self._asking:
            self._asking[1].close()
        self._asking = None
        if question:
            self._asking = question, self._dialog(question)
            self._asked_at = self.shell.clock()
            layer = self.shell.ids.questions
            layer.add_widget(self._asking[1], index=len(layer.children))

    def _dialog(self, question: Question) -> Ask:
        buttons = [self.button(choice) for choice in question.choices]
        pictures = [self.pack.picture(face) for face in question.faces]
        landscape = self.pack.description.landscape
        return Ask(question.text, question.detail, buttons, pictures, landscape=landscape, dismissable=False)

    def _mention_the_camera(self) -> None:
        eye, (was, had_moved) = self.sitting.eye, self._camera_was
        moved = eye.view.camera_moved if eye.view else had_moved
        if eye.state is EyeState.OFF and was is EyeState.ON:
            self.shell.notify("The camera has stopped. Play on by touch; it will come back by itself.")
        elif moved and not had_moved:
            self.shell.notify("The camera seems to have moved.", "Set up", partial(self.shell.open, "set_up"))
        self._camera_was = was if eye.state is EyeState.STARTING else eye.state, moved

    def _changed(self, change: Change[Any]) -> None:
        shell, was_over, over = self.shell, change.before.state.over, change.after.state.over
        if over != was_over:
            shell.back(self.table)
        self.table.changed(change)
        if over and not was_over:
            shell.show(WinnerScreen(shell, self))
            if not self.demo:
                shell.in_background(partial(backups.back_up, shell.home))
        else:
            shell.screen.refresh()


def play(shell: Shell, match: Match[Any]) -> Flow:
    shell.clear()
    flow = Flow(shell, match, shell.own_eye)
    flow.start()
    return flow


def begin_game(shell: Shell, header: Header, manner: Manner) -> None:
    flow = play(shell, Match.begin(shell.store, header, manner, shell.clock))
    shell.show(DealPage(shell, flow))


def rematch(shell: Shell, match: Match[Any]) -> None:
    header = match.course.header
    begin_game(shell, replace(header, dealer=(header.dealer + 1) % len(header.players)), match.manner)


def resume(shell: Shell, game_id: int) -> None:
    play(shell, Match(shell.store, game_id, shell.clock))
    if shell.store.recall("current") != game_id:
        shell.store.remember("current", game_id)


def resume_or_go_home(shell: Shell) -> None:
    current = shell.store.recall("current")
    if any(entry.id == current for entry in shell.store.history(unfinished=True)):
        resume(shell, current)
    else:
        shell.go_home()
