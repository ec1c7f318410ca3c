"""Seat buttons and the shared button. Edges arrive on GPIO's thread; presses are collected by polling."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hardware.pins import PinError, PinFactory, pin_errors

DOWN_SECONDS = 0.015
"""A contact closed for this long is a finger. Spikes on a long wire are far shorter, and a tap far longer."""
UP_SECONDS = 0.04
"""A contact open for this long has been let go. Worn switches chatter for up to about 20 ms."""
LONG_SECONDS = 0.8
"""A child's ordinary press lasts up to half a second."""
LATE_SECONDS = 1.0
"""The most that an edge can be late. A stamp older than this is on some other clock."""


@dataclass(frozen=True, slots=True)
class Press:
    """One press of a button, short or long."""

    seat: int | None
    """None for the shared button."""
    long: bool
    at: float
    """When it went down."""


class _Button:
    """Turns the edges on one pin into presses, ignoring spikes and contact bounce."""

    def __init__(
        self, seat: int | None, pin: int, factory: PinFactory, active_low: bool, clock: Callable[[], float]
    ) -> None:
        from gpiozero import InputDevice

        self._seat, self._factory, self._active_low, self._clock = seat, factory, active_low, clock
        self._edges: deque[tuple[float, bool]] = deque()
        self.device = InputDevice(pin, pull_up=active_low, pin_factory=factory)
        self._closed = bool(self.device.is_active)
        self._since = self._went_down = clock()
        self.down = self._closed
        # A button that is stuck, or held while the app starts, has pressed nothing.
        self._reported = self.down
        self.device.pin.edges = "both"
        self.device.pin.when_changed = self._on_edge

    def presses(self, now: float) -> list[Press]:
        found: list[Press] = []
        while self._edges:
            at, closed = self._edges.popleft()
            if closed != self._closed:
                found += self._debounce(at)
                self._closed, self._since = closed, at
        return found + self._debounce(now)

    def _on_edge(self, ticks: float, state: float) -> None:
        # The kernel's own stamp keeps a press its length while Python is busy drawing.
        late = self._factory.ticks_diff(self._factory.ticks(), ticks)
        at = self._clock() - (late if 0 <= late < LATE_SECONDS else 0.0)
        self._edges.append((at, bool(state) != self._active_low))

    def _debounce(self, now: float) -> list[Press]:
        """The contact has been as it is until `now`: see what that amounts to."""
        lasted = now - self._since
        if self._closed and not self.down and lasted >= DOWN_SECONDS:
            self.down, self._went_down, self._reported = True, self._since, False
        long = self.down and self._closed and now - self._went_down >= LONG_SECONDS
        let_go = self.down and not self._closed and lasted >= UP_SECONDS
        if let_go:
            self.down = False
        if self._reported or not (long or let_go):
            return []
        self._reported = True
        return [Press(self._seat, long, self._went_down)]


class Buttons:
    """Each seat's button and the shared one. A pin that fails is listed in `problems`, and the rest work."""

    def __init__(
        self,
        seat_pins: Sequence[int] = (),
        shared_pin: int | None = None,
        factory: PinFactory = None,
        *,
        active_low: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.problems: list[str] = []
        self._clock = clock
        self._buttons: dict[int | None, _Button] = {}
        for seat, pin in (*enumerate(seat_pins), (None, shared_pin)):
            if pin is None:
                continue
            try:
                with pin_errors(pin):
                    self._buttons[seat] = _Button(seat, pin, factory, active_low, clock)
            except PinError as error:
                self.problems.append(str(error))

    @property
    def held(self) -> frozenset[int | None]:
        """The buttons that were down at the last poll."""
        return frozenset(seat for seat, button in self._buttons.items() if button.down)

    def poll(self) -> list[Press]:
        """The presses since the last poll, in order: a short one once let go, a long one while still held."""
        now = self._clock()
        presses = [press for button in self._buttons.values() for press in button.presses(now)]
        return sorted(presses, key=lambda press: press.at)

    def close(self) -> None:
        while self._buttons:
            self._buttons.popitem()[1].device.close()
