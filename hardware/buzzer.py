"""A piezo buzzer that plays short tunes, timed by `tick`."""

from collections import deque
from collections.abc import Sequence

from hardware.pins import PinFactory, pin_errors

Note = tuple[int, float]
"""Hertz, or 0 for a rest, and seconds."""

MOST_WAITING = 16
"""Notes. A tune that would be heard long after its cause is better left out."""


class Buzzer:
    """A piezo on one GPIO pin. `play` queues a tune, and calls to `tick` move from note to note."""

    def __init__(self, pin: int, factory: PinFactory) -> None:
        # Not TonalBuzzer, which has no volume and refuses the high notes where a piezo is loud.
        from gpiozero import PWMOutputDevice

        self._pin = pin
        with pin_errors(pin):
            self._device = PWMOutputDevice(pin, pin_factory=factory)
        self._notes: deque[tuple[int, float, float]] = deque()
        self._until: float | None = None

    def play(self, tune: Sequence[Note], volume: float) -> None:
        if len(self._notes) + len(tune) <= MOST_WAITING:
            self._notes.extend((hertz, seconds, volume) for hertz, seconds in tune)

    def tick(self, now: float) -> None:
        if self._until is not None and now < self._until:
            return
        with pin_errors(self._pin):
            if self._notes:
                hertz, seconds, volume = self._notes.popleft()
                self._until = now + seconds
                if hertz:
                    self._device.frequency = hertz
                # A square wave is loudest when it is on for half the time.
                self._device.value = max(0.01, volume**2 / 2) if hertz else 0
            elif self._until is not None:
                self._until = None
                self._device.value = 0

    def close(self) -> None:
        self._notes.clear()
        self._until = None
        self._device.close()
