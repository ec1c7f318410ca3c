"""Work on the USB stick, which waits for one to be plugged in."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from kivy.clock import Clock

from companion.device.stick import NoStickError, Stick, is_plugged_in
from companion.ui.host import Host
from companion.ui.kit import Ask, Button
from companion.ui.waiting import wait_for

T = TypeVar("T")

LOOK_SECONDS = 1.0


def with_stick(shell: Host, text: str, work: Callable[[Stick], T], then: Callable[[T], object]) -> None:
    def attempt() -> Callable[[], object]:
        try:
            with Stick.mounted() as stick:
                return partial(then, work(stick))
        except NoStickError as error:
            return partial(_ask_for_one, shell, str(error), partial(with_stick, shell, text, work, then))

    wait_for(shell, text, attempt, lambda next_step: next_step())


def _ask_for_one(shell: Host, why: str, again: Callable[[], None]) -> None:
    asking = Ask("Plug in a USB stick", f"{why} This carries on by itself.", [Button(text="Cancel")])

    def look(_seconds: float) -> None:
        if asking.get_root_window():
            shell.in_background(is_plugged_in, looked)

    def looked(found: bool) -> None:
        if found:
            asking.closing(again)()
        else:
            Clock.schedule_once(look, LOOK_SECONDS)

    shell.pop_up(asking)
    looked(False)
