"""Work on the USB stick, which waits for one to be plugged in."""

from collections.abc import Callable
from typing import TypeVar

from kivy.clock import Clock

from companion.device.stick import NoStickError, Stick, is_plugged_in
from companion.ui.host import Host
from companion.ui.kit import Ask, Button
from companion.ui.waiting import wait_for

T = TypeVar("T")

LOOK_SECONDS = 1.0


def with_stick(shell: Host, text: str, work: Callable[[Stick], T], then: Callable[[T], object]) -> None:
    def attempt() -> T | NoStickError:
        try:
            with Stick.mounted() as stick:
                return work(stick)
        except NoStickError as error:
            return error

    def finish(outcome: T | NoStickError) -> None:
        if isinstance(outcome, NoStickError):
            _ask_for_one(shell, str(outcome), lambda: with_stick(shell, text, work, then))
        else:
            then(outcome)

    wait_for(shell, text, attempt, finish)


def _ask_for_one(shell: Host, why: str, again: Callable[[], None]) -> None:
    asking = Ask("Plug in a USB stick", f"{why} This carries on by itself.", [Button(text="Cancel")])

    def look(_seconds: float) -> None:
        if asking.parent:
            shell.in_background(is_plugged_in, looked)

    def looked(found: bool) -> None:
        if found:
            asking.closing(again)()
        else:
            Clock.schedule_once(look, LOOK_SECONDS)

    shell.pop_up(asking)
    looked(False)
