"""What players see when something goes wrong: a sentence, and a way back to the game."""

import logging

from kivy.base import ExceptionHandler, ExceptionManager, stopTouchApp
from kivy.properties import BooleanProperty, StringProperty

from companion.data.store import DamagedGame, DamagedStore, NewerStore, NotSaved
from companion.errors import CompanionError
from companion.rules.moves import IllegalMove
from companion.rules.words import sentence
from companion.ui.kit import Ask, Screen, load_layout
from companion.ui.reasons import explain
from companion.ui.recovering import mending_offer, offer_recovery, recover_games
from companion.ui.shell import Shell
from companion.ui.starting import resume_or_go_home
from hardware.errors import HardwareError
from vision.errors import VisionError

log = logging.getLogger(__name__)

SAME_BUG_SECONDS = 60
"""A bug in a timer comes thirty times a second; the log needs it once."""


class CannotOpenScreen(Screen):
    """The stored games cannot be opened, and must not be written over."""

    text = StringProperty()
    doubtful = BooleanProperty(False)
    """Whether what looks like a newer file may be a damaged one."""

    def recover(self) -> None:
        recover_games(self.shell)

    def leave(self) -> None:
        stopTouchApp()


class ErrorScreen(Screen):
    def go_back(self) -> None:
        resume_or_go_home(self.shell)

    def report(self) -> None:
        from companion.ui.device.report import offer_report

        offer_report(self.shell)


class ErrorHandler(ExceptionHandler):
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
        if isinstance(error, DamagedGame):
            if not shell.screens:
                shell.go_home()
            self._say(mending_offer(shell, error))
        elif isinstance(error, DamagedStore):
            offer_recovery(shell, error)
        elif isinstance(error, CompanionError) and not shell.screens:
            shell.show(
                CannotOpenScreen(
                    shell, text=str(error), doubtful=isinstance(error, NewerStore) and error.doubtful
                )
            )
        elif isinstance(error, IllegalMove):
            title = shell.controller.pack.title if shell.controller else str
            self._say(explain(sentence(error.sentence(title)), error.clause))
        elif isinstance(error, NotSaved):
            remedy = (
                "Everything before it is safe. Once the disk has room, answers and the camera's moves are "
                "saved by themselves. Anything else must be tapped again."
            )
            cause = sentence(error.cause) if error.cause else str(error)
            self._say(Ask("That was not saved", f"{cause}\n\n{remedy}"))
        elif isinstance(error, CompanionError | HardwareError | VisionError):
            self._say(Ask("That did not work", str(error)))
        else:
            self._show_bug(error)

    def _say(self, dialog: Ask) -> None:
        if any(isinstance(each, Ask) and each.detail == dialog.detail for each in self._shell.dialogs):
            return
        self._shell.peripherals.sound.play("refused")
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


load_layout(__file__)
