"""Turn lights: how bright each seat's light is at each moment, and the LEDs that show it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hardware.pins import PinError, PinFactory, pin_errors

MOST_SEATS = 12
SHOW_SECONDS, FADE_SECONDS = 3.0, 2.0
"""Long enough to catch a player who was looking at their cards; gone before the turn may have passed."""
BLINK_SECONDS = 0.8
"""One on and off. Under three flashes a second, the usual limit for light-sensitive eyes."""
PULSE_SECONDS = 0.5
FLOURISH_SECONDS = 3 * PULSE_SECONDS
CHASE_SECONDS, CHASE_LAP_SECONDS = 2.0, 1.0
CELEBRATE_SECONDS = CHASE_SECONDS + 8 * PULSE_SECONDS
WINK_SECONDS = 0.3
PWM_HZ = 200
"""Fast enough that a dimmed LED does not shimmer at the edge of the eye."""


@dataclass(slots=True)
class _Effect:
    """A pattern of light over time, such as a blink or a fade."""

    level: Callable[[int, float], float]
    """From a seat, and the seconds since the effect began."""
    seconds: float = math.inf
    only: int | None = None
    """The one seat that it takes over, when it leaves the others as they are."""
    began: float | None = None
    """Set by the first tick that shows it."""


def _pulse(age: float) -> float:
    return 0.5 + 0.5 * math.cos(2 * math.pi * age / PULSE_SECONDS)


class SeatLeds:
    """One LED for each seat that has a pin. One that fails leaves the others working."""

    def __init__(
        self, pins: Sequence[int], factory: PinFactory, *, active_low: bool = False, brightness: float = 1.0
    ) -> None:
        from gpiozero import PWMLED

        self.brightness = brightness
        self.problems: list[str] = []
        self._pins = tuple(pins)
        self._leds: dict[int, PWMLED] = {}
        self._shown: dict[int, float] = {}
        for seat, pin in enumerate(pins):
            try:
                with pin_errors(pin):
                    led = PWMLED(pin, active_high=not active_low, frequency=PWM_HZ, pin_factory=factory)
                self._leds[seat] = led
            except PinError as error:
                self.problems.append(str(error))

    def show(self, levels: Sequence[float]) -> None:
        for seat, led in list(self._leds.items()):
            # The eye sees roughly the square root of the power. lgpio has whole percents.
            power = round(levels[seat] ** 2 * self.brightness, 2)
            if power == self._shown.get(seat):
                continue
            self._shown[seat] = power
            try:
                with pin_errors(self._pins[seat]):
                    led.value = power
            except PinError as error:
                self.problems.append(str(error))
                del self._leds[seat]

    def close(self) -> None:
        self.show([0.0] * len(self._pins))
        while self._leds:
            self._leds.popitem()[1].close()


class TurnLights:
    """Works out each seat's brightness from the turn, a question and any celebration.

    A celebration shows over a question, and a question over the turn. Time moves only when `tick` is called.
    """

    def __init__(self, leds: SeatLeds | None = None) -> None:
        self.leds = leds
        self.seats = MOST_SEATS
        """How many are playing."""
        self.levels: tuple[float, ...] = (0.0,) * MOST_SEATS
        """Each seat's brightness from 0 to 1, wired or not."""
        self._now = 0.0
        self._turn: _Effect | None = None
        self._question: _Effect | None = None
        self._passing: list[_Effect] = []
        self._trial: int | None = None

    def steady(self, seat: int) -> None:
        self._turn = _Effect(lambda each, _: float(each == seat))
        self._show()

    def show_then_fade(self, seat: int) -> None:
        def level(each: int, age: float) -> float:
            return (each == seat) * min(1.0, 1 - (age - SHOW_SECONDS) / FADE_SECONDS)

        self._turn = _Effect(level, SHOW_SECONDS + FADE_SECONDS)
        self._show()

    def off(self) -> None:
        """Put out the turn light. A question or a celebration goes on."""
        self._turn = None
        self._show()

    def blink(self, seats: Iterable[int] | None = None) -> None:
        """Blink these seats, or all that are playing, until `stop_blinking`."""
        chosen = None if seats is None else frozenset(seats)

        def level(seat: int, age: float) -> float:
            asked = seat < self.seats if chosen is None else seat in chosen
            return float(asked and age % BLINK_SECONDS < BLINK_SECONDS / 2)

        self._question = _Effect(level, began=self._question.began if self._question else None)
        self._show()

    def stop_blinking(self) -> None:
        self._question = None
        self._show()

    def flourish(self, seat: int) -> None:
        """Pulse one seat, while the others go on showing the turn."""
        self._queue_effect(_Effect(lambda _, age: _pulse(age), FLOURISH_SECONDS, only=seat))

    def celebrate(self, seats: Iterable[int]) -> None:
        """A light runs round the table, and then the winners' pulse."""
        winners = frozenset(seats)

        def level(seat: int, age: float) -> float:
            if age >= CHASE_SECONDS:
                return (seat in winners) * _pulse(age - CHASE_SECONDS)
            behind = (age / CHASE_LAP_SECONDS * self.seats - seat) % self.seats
            return (seat < self.seats) * max(0.0, 1 - behind / 1.5)

        self._queue_effect(_Effect(level, CELEBRATE_SECONDS))

    def wink(self) -> None:
        """One flash of every playing seat, in place of a sound. It never interrupts a celebration."""
        if not self._passing:
            self._queue_effect(_Effect(lambda seat, _: float(seat < self.seats), WINK_SECONDS))

    def calm(self) -> None:
        """Drop every flourish and celebration at once."""
        self._passing = []
        self._show()

    def try_out(self, seat: int | None) -> None:
        """Light this seat alone, to find its LED. None gives the lights back to the game."""
        self._trial = seat
        self._show()

    def tick(self, now: float) -> None:
        self._now = now
        self._passing = [effect for effect in self._passing if self._age(effect) < effect.seconds]
        for effect in (*self._passing[:1], self._question, self._turn):
            if effect is not None and effect.began is None:
                effect.began = now
        self._show()

    def close(self) -> None:
        self._turn = self._question = self._trial = None
        self.calm()
        if self.leds is not None:
            self.leds.close()

    def _queue_effect(self, effect: _Effect) -> None:
        """Two prizes at once are shown in turn, but the lights never fall further behind than that."""
        self._passing = [*self._passing[:1], effect]
        self._show()

    def _age(self, effect: _Effect) -> float:
        return 0.0 if effect.began is None else max(0.0, self._now - effect.began)

    def _level(self, seat: int) -> float:
        if self._trial is not None:
            return float(seat == self._trial)
        for effect in (*self._passing[:1], self._question, self._turn):
            if effect is not None and effect.only in (None, seat) and self._age(effect) < effect.seconds:
                return effect.level(seat, self._age(effect))
        return 0.0

    def _show(self) -> None:
        self.levels = tuple(map(self._level, range(MOST_SEATS)))
        if self.leds is not None:
            self.leds.show(self.levels)
