"""The frame round every screen: which is in front, dialogs, notices and the heartbeat."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from kivy.clock import Clock
from kivy.properties import StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.device.fittings import Fittings
from companion.eye import Eye
from companion.home import Home
from companion.settings import Settings
from companion.store import Store
from companion.ui.device.dimmer import Dimmer
from companion.ui.kit import Button, Dialog, Panel, Screen, fill, load_layout
from hardware.buttons import Press

if TYPE_CHECKING:
    from companion.ui.device.filming import FilmChip
    from companion.ui.flow import Flow

T = TypeVar("T")

# Imported when first opened, which keeps the start quick.
SCREENS = {
    "home": "home:HomeScreen",
    "new_game": "new_game.games:GamePage",
    "history": "history.listing:HistoryPage",
    "rules": "lessons:RulesPage",
    "packs": "packs:PacksPage",
    "camera": "camera:CameraPage",
    "set_up": "camera:SetUpPage",
    "settings": "device.settings:SettingsPage",
    "self_test": "device.self_test:SelfTestPage",
    "stick": "device.stick:StickPage",
}
NOTICE_SECONDS = 7
"""Time to look up from the cards and read two lines."""
REACTION_SECONDS = 0.3
"""A tap this soon after something appears was meant for what was there before, or is a double tap."""


class Notice(Panel):
    text = StringProperty()

    def on_touch_down(self, touch: Any) -> bool:
        # What lies hidden beneath must not be tapped by mistake.
        return bool(super().on_touch_down(touch) or self.collide_point(*touch.pos))


class Shell(FloatLayout):
    def __init__(
        self,
        home: Home,
        settings: Settings,
        store: Store,
        eye: Eye,
        fittings: Fittings,
        clock: Callable[[], float],
    ) -> None:
        super().__init__()
        self.home, self.settings, self.store, self.fittings, self.clock = (
            home,
            settings,
            store,
            fittings,
            clock,
        )
        self.own_eye = eye
        self.flow: Flow | None = None
        """The game at the table, if there is one."""
        self.presses: list[Press] = []
        """The buttons pressed since the last tick."""
        self.screens: list[Screen] = []
        self.jobs: set[Future[Any]] = set()
        self.film_chip: FilmChip | None = None
        self._workers = ThreadPoolExecutor(2, "job")
        self._notice_until = 0.0
        self._flinched_at: float | None = -math.inf
        for layer in ("stage", "dialogs", "questions"):
            self.ids[layer].bind(children=lambda *_: self.flinch())
        self.dimmer = Dimmer(self)
        self.add_widget(self.dimmer)
        self._forget_film()

    @property
    def eye(self) -> Eye:
        """The camera in use: the demo's, while one plays."""
        return self.flow.sitting.eye if self.flow else self.own_eye

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def dialogs(self) -> list[Dialog]:
        return [*self.ids.dialogs.children[::-1], *self.ids.questions.children]

    @property
    def in_game(self) -> bool:
        return self.flow is not None and not self.flow.match.state.over

    @property
    def flinching(self) -> bool:
        return self._flinched_at is None or self.clock() < self._flinched_at + REACTION_SECONDS

    def flinch(self) -> None:
        """Ignore taps for a moment, counted from the next tick, as drawing the change may take as long."""
        self._flinched_at = None

    def on_touch_down(self, touch: Any) -> bool:
        return self.flinching or bool(super().on_touch_down(touch))

    def open(self, name: str, **arguments: Any) -> None:
        module, kind = SCREENS[name].split(":")
        self.show(getattr(import_module(f"companion.ui.{module}"), kind)(self, **arguments))

    def show(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._bring_to_front()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().left()
        self.show(screen)

    def back(self, to: Screen | None = None) -> None:
        """Close the front screen, or all those in front of `to`."""
        keep = self.screens.index(to) + 1 if to else max(len(self.screens) - 1, 1)
        if keep < len(self.screens):
            self.close_screens(keep)
            self._bring_to_front()

    def clear(self) -> None:
        """Close every screen and the game; the caller shows the next."""
        flow, self.flow = self.flow, None
        self.close_screens()
        self.ids.sky.clear_widgets()
        if flow:
            flow.close()

    def go_home(self) -> None:
        self.clear()
        self.open("home")

    def pop_up(self, dialog: Dialog) -> None:
        self.ids.dialogs.add_widget(dialog)

    def show_film_chip(self, chip: "FilmChip | None") -> None:
        self.film_chip = chip
        fill(self.ids.chips, [chip] if chip else [])

    def notify(self, text: str, label: str = "", act: Callable[[], object] | None = None) -> None:
        """A small notice that goes away by itself, with a button if there is something to do."""
        notice = Notice(text=text)

        def take_up() -> None:
            self.ids.notices.clear_widgets()
            if act:
                act()

        notice.add_widget(
            Button(text=label or "OK", size_hint_x=0.3 if label else 0.16, points=18, act=take_up)
        )
        fill(self.ids.notices, [notice])
        self._notice_until = self.clock() + NOTICE_SECONDS * (2 if act else 1)

    def in_background(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run slow work off the screen's thread. `then`, or the work's error, comes back on it."""

        def finish(job: Future[T]) -> None:
            self.jobs.discard(job)
            result = job.result()
            if then:
                then(result)

        job = self._workers.submit(work)
        self.jobs.add(job)
        job.add_done_callback(lambda _: Clock.schedule_once(lambda _: finish(job)))

    def tick(self) -> None:
        now = self.clock()
        if self._flinched_at is None:
            self._flinched_at = now
        self.fittings.tick(now)
        self.presses = self.fittings.buttons.poll()
        self.dimmer.tick(now)
        if self.eye is not self.own_eye:
            self.own_eye.poll()
        eye, mirrored = self.eye, self.eye.table.mirrored
        views = eye.poll()
        if eye.table.mirrored != mirrored:
            self._follow_flip()
        if self.film_chip:
            self.film_chip.tick()
        if self.flow:
            self.flow.attend(views, self.presses)
        if now > self._notice_until:
            self.ids.notices.clear_widgets()
        if self.screens:
            self.screen.tick(now)

    def close(self) -> None:
        self.clear()
        self.own_eye.close()
        self.fittings.close()
        self._workers.shutdown()
        self.store.close()
        self._forget_film()

    def close_screens(self, keep: int = 0) -> None:
        while len(self.screens) > keep:
            self.screens.pop().left()

    def _forget_film(self) -> None:
        """No film is kept but in a report, even after a power cut."""
        with suppress(OSError):
            self.home.film.unlink()

    def _follow_flip(self) -> None:
        self.notify("The camera’s picture was a mirror image. It has been put right.")
        if self.flow and self.flow.live:
            # The seats have changed sides.
            self.flow.sitting.resume()
        if self.screens:
            self.screen.refresh()

    def _bring_to_front(self) -> None:
        self.ids.dialogs.clear_widgets()
        fill(self.ids.stage, [self.screen])
        if self.flow:
            self.flow.screen_changed()
        self.screen.refresh()


load_layout(__file__)
