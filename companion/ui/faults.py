"""What players see when something goes wrong: a sentence, and a way back to the game."""

import logging
from functools import partial
from pathlib import Path

from kivy.base import ExceptionHandler, ExceptionManager, stopTouchApp
from kivy.properties import StringProperty

from companion.errors import CompanionError
from companion.rules.moves import IllegalMove
from companion.rules.words import sentence
from companion.store import DamagedStore, NotSaved, Store, StoreError, backups
from companion.ui.flow import resume_or_go_home
from companion.ui.kit import Ask, Button, Screen, load_layout
from companion.ui.reasons import explain
from companion.ui.shell import Shell
from hardware.errors import HardwareError
from vision.errors import VisionError

log = logging.getLogger(__name__)

SAME_BUG_SECONDS = 60
"""A bug in a timer comes thirty times a second; the log needs it once."""


class Refusal(Screen):
    """The stored games cannot be opened, and must not be written over."""

    text = StringProperty()

    def leave(self) -> None:
        stopTouchApp()


class ErrorScreen(Screen):
    def go_back(self) -> None:
        resume_or_go_home(self.shell)

    def report(self) -> None:
        from companion.ui.device.report import offer_report

        offer_report(self.shell)


class Faults(ExceptionHandler):
    """Catches whatever a tap or a timer raises."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._logged: tuple[str, float] = ("", 0.0)
        self.last_bug: BaseException | None = None

    def handle_exception(self, error: BaseException) -> int:
        if not isinstance(error, Exception):
            return int(ExceptionManager.RAISE)
        try:
            self.show(error)
        except Exception:
            log.exception("A fault could not be shown")
        return int(ExceptionManager.PASS)

    def show(self, error: Exception) -> None:
        shell = self._shell
        if isinstance(error, DamagedStore):
            recover(shell)
        elif isinstance(error, CompanionError) and not shell.screens:
            shell.show(Refusal(shell, text=str(error)))
        elif isinstance(error, IllegalMove):
            title = shell.flow.pack.title if shell.flow else str
            self._say(explain(sentence(error.sentence(title)), error.clause))
        elif isinstance(error, NotSaved):
            remedy = (
                "Everything before it is safe. Once the disk has room, answers and the camera's moves are "
                "saved by themselves. Anything else must be tapped again."
            )
            cause = sentence(str(error).partition(": ")[2].removesuffix("."))
            self._say(Ask("That was not saved", f"{cause}\n\n{remedy}"))
        elif isinstance(error, CompanionError | HardwareError | VisionError):
            self._say(Ask("That did not work", str(error)))
        else:
            self._show_bug(error)

    def _say(self, dialog: Ask) -> None:
        if any(isinstance(each, Ask) and each.detail == dialog.detail for each in self._shell.dialogs):
            return
        self._shell.fittings.sound.play("refused")
        # Above any open question, whose answer may be what failed.
        self._shell.ids.questions.add_widget(dialog)

    def _show_bug(self, error: Exception) -> None:
        shell, (last, when) = self._shell, self._logged
        self.last_bug = error
        if repr(error) != last or shell.clock() > when + SAME_BUG_SECONDS:
            self._logged = repr(error), shell.clock()
            log.error("A screen failed", exc_info=error)
        if not (shell.screens and isinstance(shell.screen, ErrorScreen)):
            try:
                shell.clear()
            finally:
                shell.show(ErrorScreen(shell))


def recover(shell: Shell) -> None:
    """Set a damaged database aside, and offer the last backup."""
    shell.clear()
    shell.store.close()
    # Nothing can be played on this stand-in: the offer below cannot be dismissed.
    shell.store = Store()
    try:
        folder = backups.set_aside(shell.home) if shell.home.database.exists() else None
    except StoreError as error:
        shell.show(Refusal(shell, text=f"The file of games is damaged. {error}"))
        return
    shell.go_home()
    _offer_backup(shell, f"It has been set aside, whole, in {folder}." if folder else "It is gone.")


def _offer_backup(shell: Shell, detail: str) -> None:
    def reopen(source: Path | None) -> None:
        try:
            if source:
                backups.restore(shell.home, source)
            store = Store(shell.home.database)
            # Writing makes the file, so that the next start does not take it for lost.
            store.remember("current", store.recall("current"))
        except StoreError as error:
            _offer_backup(shell, str(error))
        else:
            shell.store = store
            resume_or_go_home(shell)

    buttons = [Button(text="Start afresh", act=partial(reopen, None))]
    if backup := backups.last_backup(shell.home):
        buttons.append(Button(text="Use the last backup", kind="main", act=partial(reopen, backup)))
    promise = "\n\nThe last backup was made when the last game ended." if backup else ""
    shell.pop_up(Ask("The file of games is damaged", detail + promise, buttons, dismissable=False))


load_layout(__file__)
