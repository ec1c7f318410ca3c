"""Slow work that the player waits for."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import TypeVar

from kivy.properties import StringProperty

from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Dialog, load_layout

T = TypeVar("T")

STICK_NOTE = "Leave the USB stick in until this has finished."
POWER_NOTE = "Leave the power on until this has finished."
LETTERS_ON_A_PAGE = 480
"""Of whole sentences, each on lines of its own, that fit in a dialog."""
SENTENCES_ON_A_PAGE = 5


class Waiting(Dialog):
    text = StringProperty()
    note = StringProperty(STICK_NOTE)


def wait_for(
    shell: Host,
    text: str,
    work: Callable[[], T],
    then: Callable[[T], object],
    *,
    note: str = STICK_NOTE,
    always: Callable[[], object] = lambda: None,
) -> None:
    """Cover the screen until the work ends, so that nothing else reaches for the stick meanwhile.

    `always` comes before `then`, or before the work's error is shown.
    """
    waiting = Waiting(text=text, note=note)
    shell.pop_up(waiting)

    def attempt() -> T | Exception:
        try:
            return work()
        except Exception as error:
            return error

    def finish(outcome: T | Exception) -> None:
        waiting.close()
        always()
        if isinstance(outcome, Exception):
            raise outcome
        then(outcome)

    shell.in_background(attempt, finish)


def say(shell: Host, words: str, otherwise: Callable[[], object] = lambda: None) -> None:
    sound = shell.peripherals.sound
    if sound.speaks:
        shell.in_background(partial(sound.voice.speak, [words]), sound.say)
    else:
        otherwise()


def tell(shell: Host, title: str, lines: Sequence[str], then: Callable[[], object] | None = None) -> None:
    """Every line, over as many dialogs as they need."""
    lengths = accumulate(map(len, lines[:SENTENCES_ON_A_PAGE]))
    count = max(sum(length <= LETTERS_ON_A_PAGE for length in lengths), 1)
    more = Button(text="More", kind="main", act=partial(tell, shell, title, lines[count:], then))
    buttons = (
        [Button(text="Close", act=then), more]
        if lines[count:]
        else [Button(text="OK", kind="main", act=then)]
    )
    shell.pop_up(Ask(title, "\n".join(lines[:count]), buttons, dismissable=then is None))


load_layout(__file__)
