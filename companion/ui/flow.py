"""The course of a game on screen: its table, its questions, and its end."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.eye import Eye, EyeState
from companion.match import Change, Match, Step
from companion.packs import Pack, pack_or_ours
from companion.referee.questions import Choice, Question
from companion.rules.moves import Header
from companion.rules.words import counted
from companion.sitting import Sitting
from companion.store import Manner, NotSaved, backups
from companion.ui.games import GAMES
from companion.ui.keeping import offer_to_keep
from companion.ui.kit import Ask, Button
from companion.ui.lessons import DealPage
from companion.ui.moves.listing import MovesPage
from companion.ui.shell import Shell
from companion.ui.winner import WinnerScreen
from hardware.buttons import Press
from vision.view import TableView

if TYPE_CHECKING:
    from companion.demo import Demo


class Flow:
    demo: "Demo | None" = None

    def __init__(self, shell: Shell, match: Match[Any], eye: Eye) -> None:
        self.shell, self.match = shell, match
        self.game = GAMES[match.rules.name]
        pack = pack_or_ours(match.manner.pack, match.rules.name, shell.home)
        self.sitting = Sitting(match, pack, eye, shell.fittings, shell.clock)
        self.referee = self.sitting.referee
        self.referee.on_corrected = partial(offer_to_keep, shell, self.sitting)
        self.live = False
        """Whether the screen in front lets the game go on."""
        self._asking: tuple[Question, Ask] | None = None
        self._camera_was = eye.state, False
        match.listeners.append(self._changed)

    @property
    def pack(self) -> Pack:
        return self.sitting.pack

    def start(self) -> None:
        self.shell.flow = self
        self.shell.close_screens()
        self._ask(None)
        self.table = self.game.table(self.shell, self)
        self.shell.show(self.table)
        if self.pack.name != self.match.manner.pack:
            self.shell.notify("This game's pack is gone, so the camera is looking for our printed cards.")
        if self.match.state.over:
            self.shell.show(WinnerScreen(self.shell, self))

    def screen_changed(self) -> None:
        if self.live != self.shell.screen.referees:
            self.live = not self.live
            (self.sitting.resume if self.live else self.sitting.pause)()

    def attend(self, views: Sequence[TableView], presses: Sequence[Press]) -> None:
        if self.live:
            self.sitting.attend(views, presses)
            self._mention_the_camera()
        elif not self.shell.screen.tests_buttons:
            self.sitting.take_presses(presses)
        self._ask(self.referee.question if self.live else None)

    def put_aside(self) -> None:
        """Go Home, and start there next time too."""
        # A full disk must not trap the players on this screen.
        with suppress(NotSaved):
            self.shell.store.remember("current", None)
            self.shell.store.remember("put_aside", self.match.id)
        self.shell.go_home()

    def close(self) -> None:
        self.match.listeners.remove(self._changed)
        self._ask(None)
        self.sitting.close()

    def play_again(self) -> None:
        rematch(self.shell, self.match)

    def back_up(self) -> None:
        self.shell.in_background(partial(backups.back_up, self.shell.home))

    def button(self, choice: Choice) -> Button:
        picture = self.pack.picture(choice.face) if choice.face else None
        act = partial(self.referee.answer, choice)
        kind = "chosen" if choice.label.startswith("Yes") else "plain"
        return Button(kind=kind, text=choice.label, picture=picture, seat=choice.seat, act=act)

    def _ask(self, question: Question | None) -> None:
        if self._asking and self._asking[0] == question and self._asking[1].parent:
            return
        if self._asking:
            self._asking[1].close()
        self._asking = None
        if question:
            self._asking = question, self.dialog(question)
            self._asking[1].dismissable = False
            layer = self.shell.ids.questions
            layer.add_widget(self._asking[1], index=len(layer.children))

    def dialog(self, question: Question) -> Ask:
        buttons = [self.button(choice) for choice in question.choices]
        pictures = [self.pack.picture(face) for face in question.faces]
        landscape = self.pack.description.landscape
        return Ask(question.text, question.detail, buttons, pictures, landscape=landscape)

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
            self.back_up()
        else:
            shell.screen.refresh()
        if change.step is Step.CORRECT and shell.screen is self.table:
            self._mention_misfits(change)

    def _mention_misfits(self, change: Change[Any]) -> None:
        """A correction made in one tap has had no preview."""
        more = sum(move.aside for move in change.added) - sum(move.aside for move in change.removed)
        if more > 0:
            words = f"That sets aside {counted(more, 'later move')}. Undo takes it back."
            self.shell.notify(words, "Moves", lambda: self.shell.show(MovesPage(self.shell, self.match)))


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
    # The pack may have been checked, or deleted, since.
    pack = pack_or_ours(match.manner.pack, header.game, shell.home)
    options = GAMES[header.game].header_options(header.options, pack)
    header = replace(header, dealer=(header.dealer + 1) % len(header.players), options=options)
    begin_game(shell, header, replace(match.manner, pack=pack.name))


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
