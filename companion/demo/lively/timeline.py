"""A whole evening at a lively table, from which the scene at any moment is sampled."""

import math
from bisect import bisect_right
from copy import copy
from dataclasses import dataclass, replace
from operator import itemgetter
from random import Random

from companion.demo.lively.hand import MovingHand
from companion.demo.scene import FRAMES_A_SECOND, DrawnArm, Light, Scene
from companion.demo.seats import Chair
from companion.demo.things import HEIGHT, WIDTH, Point, Thing
from vision.facts import Quad

LEFT_HANDED, BARE_ARMED, HOLDS_CARDS = 0.2, 0.5, 0.5
"""Shares of players. More are left-handed than in life, so that a few games show some."""
COSTUMES = 105
"""Ways to combine the sprites' skins, sleeves and cuffs."""
METERING_LAGS = 0.2, 0.5, 0.9
"""Seconds. A camera's exposure follows what it saw at these times past, and so settles in a second."""
FULL_COVER = 1500
"""Pixels of arm over the table that shift the exposure by most of its range."""
TINT_SHARE = 0.4
"""Of a shift in exposure, by which the picture turns bluer to make up for the skin in it."""
SHAKE_RATES, JOLT_EVERY = (2.3, 3.1), 11
"""Swings a second of a camera on an arm, across and down, and the seconds between jolts of the table."""
TREMOR = 0.2
"""The share of a jolt's shake that never dies away."""


@dataclass(frozen=True, slots=True)
class Liveliness:
    """Each of these can be set to 0, to see what it alone does to the watcher."""

    resting: float = 0.6
    """The chance that a hand rests on the table, given room, rather than in the lap."""
    shadow: float = 150
    """Pixels by which a lifted hand's shadow falls aside: over a hand's width, as in real footage."""
    exposure: float = 0.12
    """The most by which arms shift the gain of a camera that cannot be locked."""
    shake: float = 2.0
    """Pixels by which a jolt swings the picture."""


class Timeline:
    """`hands` has a pair for each seat, the one that the player prefers first."""

    def __init__(
        self, chairs: tuple[Chair, ...], corners: Quad, liveliness: Liveliness, random: Random
    ) -> None:
        self._corners, self._shake = corners, liveliness.shake
        # Arms may be lighter or darker than the cloth.
        self._exposure = liveliness.exposure * random.choice((-1, 1))
        lamp, costume = random.uniform(0, math.tau), random.randrange(COSTUMES)
        shadow = liveliness.shadow * math.cos(lamp), liveliness.shadow * math.sin(lamp)
        self.hands = [_pair(seat, chair, costume + seat, shadow, random) for seat, chair in enumerate(chairs)]
        self.lying: list[tuple[float, tuple[Thing, ...]]] = [(0.0, ())]
        """What lies on the table from each time on, in order."""

    def since(self, at: float) -> "Timeline":
        """A copy with no older past, so that sending it to the camera costs the same all evening."""
        recent = copy(self)
        seen_from = at - max(METERING_LAGS)
        recent.hands = [(first.since(seen_from), other.since(seen_from)) for first, other in self.hands]
        recent.lying = self.lying[self._change_before(at) :]
        return recent

    def scene(self, at: float, light: Light) -> Scene:
        # A hand at work passes over those at rest.
        hands = sorted((hand for pair in self.hands for hand in pair), key=lambda hand: hand.resting(at))
        samples = [hand.sample(at) for hand in reversed(hands)]
        return Scene(
            self.lying[self._change_before(at)][1],
            tuple(thing for _, held in samples for thing in held),
            tuple(arm for arm, _ in samples),
            self._metered(at, light, hands),
            self._corners,
            self._shaken(at),
        )

    def _change_before(self, at: float) -> int:
        return bisect_right(self.lying, at, key=itemgetter(0)) - 1

    def _metered(self, at: float, light: Light, hands: list[MovingHand]) -> Light:
        reaches = (hand.chair.forward(hand.fingertips(at - lag)) for hand in hands for lag in METERING_LAGS)
        cover = sum(max(reach, 0) for reach in reaches) / len(METERING_LAGS)
        shift = self._exposure * math.tanh(cover / FULL_COVER)
        (blue, green, red), cooler = light.tint, 1 + TINT_SHARE * abs(shift)
        return replace(light, gain=light.gain * (1 + shift), tint=(blue * cooler, green, red / cooler))

    def _shaken(self, at: float) -> Point:
        size = self._shake * (TREMOR + (1 - TREMOR) * math.exp(-((at + JOLT_EVERY / 2) % JOLT_EVERY)))
        across, down = (size * math.sin(math.tau * rate * at) for rate in SHAKE_RATES)
        return across / WIDTH, down / HEIGHT


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Frames of a timeline that no later gesture can change."""

    timeline: Timeline
    first: int
    frames: int
    light: Light

    def scene(self, frame: int) -> Scene:
        return self.timeline.scene((self.first + frame) / FRAMES_A_SECOND, self.light)


def _pair(
    seat: int, chair: Chair, costume: int, shadow: Point, random: Random
) -> tuple[MovingHand, MovingHand]:
    left, bare = random.random() < LEFT_HANDED, random.random() < BARE_ARMED
    dress = DrawnArm(costume, chair.shoulder, chair.lap, left=left, bare=bare, shadow=shadow)
    cards = random.randint(3, 6) if random.random() < HOLDS_CARDS else 0
    return MovingHand(seat, chair, dress, 0, random), MovingHand(
        seat, chair, replace(dress, left=not left), cards, random
    )
