"""The entry point's work: open the window, put the parts together, and run."""

import signal
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kivy.base import ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock

from companion.device.cameras import camera_opener
from companion.device.checks import second_screen
from companion.device.fittings import Fittings, open_fittings
from companion.device.watchdog import Watchdog
from companion.eye import Eye
from companion.home import Home
from companion.leftovers import remove_leftovers
from companion.settings import Settings, load_settings
from companion.store import Store
from companion.ui.window import open_window

if TYPE_CHECKING:
    from companion.demo import Demo
    from companion.ui.faults import Faults
    from companion.ui.shell import Shell

TICKS_A_SECOND = 30
RESIZE_SECONDS = 0.3
"""A window that is being dragged larger is laid out again only this often."""


def run(home: Home, demo: "Demo | None" = None) -> None:

    loaded = load_settings(home.settings)
    settings, display = loaded.settings, loaded.settings.display
    window = open_window(
        display.width, display.height, rotation=display.rotation, fullscreen=display.fullscreen
    )
    eye = Eye(camera_opener(settings.camera), home)
    shell, faults = assemble(window, home, settings, eye, open_fittings(settings), time.monotonic)
    watchdog = Watchdog()

    def tick(_: float) -> None:
        watchdog.feed(time.monotonic())
        beat(shell, faults)

    def drawn(_window: Any) -> None:
        window.unbind(on_flip=drawn)
        watchdog.ready()

    try:
        begin(shell, faults, demo)
        screens = second_screen()
        if notice := screens.detail if screens else loaded.problem or eye.table_notice:
            shell.notify(notice)
        window.bind(size=Clock.create_trigger(lambda _: redraw(shell), RESIZE_SECONDS))
        signal.signal(signal.SIGTERM, lambda *_: stopTouchApp())
        Clock.schedule_interval(tick, 1 / TICKS_A_SECOND)
        window.bind(on_flip=drawn)
        runTouchApp()
    finally:
        shell.close()


def assemble(
    window: Any, home: Home, settings: Settings, eye: Eye, fittings: Fittings, clock: Callable[[], float]
) -> "tuple[Shell, Faults]":
    from companion.ui.faults import Faults
    from companion.ui.shell import Shell

    shell = Shell(home, settings, Store(), eye, fittings, clock)
    faults = Faults(shell)
    window.add_widget(shell)
    ExceptionManager.add_handler(faults)
    return shell, faults


def begin(shell: "Shell", faults: "Faults", demo: "Demo | None" = None) -> None:
    """Open the stored games, and show the unfinished one, or Home, or the demo."""
    from companion.ui.recovering import carry_on, open_store

    remove_leftovers(shell.home)
    try:
        open_store(shell)
        if demo:
            from companion.ui.demo import start_demo

            start_demo(shell, demo)
        else:
            carry_on(shell)
    except Exception as error:
        faults.handle_exception(error)


def beat(shell: "Shell", faults: "Faults") -> None:
    try:
        shell.tick()
    except Exception as error:
        # Kivy would drop a timer that raises.
        faults.handle_exception(error)


def redraw(shell: "Shell") -> None:
    """Sizes are fixed when a screen is built, and a compositor may resize the window just after it opens."""
    from companion.ui.home import HomeScreen

    if shell.flow and shell.screen.referees:
        shell.flow.start()
    elif isinstance(shell.screen, HomeScreen) and not shell.dialogs:
        shell.go_home()
