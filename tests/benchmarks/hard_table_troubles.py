"""The unkind things that happen at the hard table. They come in spells, several at once, unasked."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from companion.demo.scene import DrawnArm, Light, Scene
from companion.demo.simulated_table import SimulatedTable
from companion.demo.things import HEIGHT, WIDTH, Kind, bearing, beside, distance, fan, mug
from vision.facts import BACK

SPELLS = {
    "glare": ((20, 60), (20, 60)),
    "shadow": ((4, 15), (10, 40)),
    "flicker": ((10, 30), (40, 100)),
    "one lamp off": ((5, 25), (60, 160)),
    "elbow": ((15, 60), (20, 70)),
    "held fan": ((3, 9), (15, 50)),
    "bump": ((0.4, 0.4), (60, 200)),
    "sag": ((60, 120), (100, 250)),
}
"""The seconds that each lasts, and the seconds between one spell and the next."""
CHANCES = {"dark": 0.02, "mug": 0.05, "knock": 0.1}
"""Of each happening between two moves."""
SAG = 0.25
"""Pixels a second."""
FURTHEST = 60
"""Pixels that the camera strays in all. Further, and cards would be out of its sight."""


@dataclass
class Spell:
    start: float
    end: float
    seed: float
    cut_short: bool = False

    def dice(self):
        """The same throws in every frame of the spell."""
        return Random(self.seed)

    def presence(self, at, seconds):
        """It comes in over so many seconds, and goes out in the same way."""
        return max(0.0, min(1.0, (at - self.start) / seconds, (self.end - at) / seconds))


class Troubles:
    def __init__(self, table: SimulatedTable, pack: Counter, seed: int, kinds=(*SPELLS, *CHANCES)):
        self.table, self._kinds = table, kinds
        self.unplayed = pack
        """The pack, without any cards that have been played and turned over."""
        self._dice = {kind: Random(f"{seed} {kind}") for kind in kinds}
        self.spells = {kind: self._next(kind, 3, first=True) for kind in SPELLS if kind in kinds}
        self.latest = {}
        """When each trouble was last seen."""
        self.counts = Counter()
        self._strayed = [0.0, 0.0, 0.0]
        self._lying, self._fan = (), None

    def between_moves(self, at):
        for kind, chance in CHANCES.items():
            if kind in self._kinds and self._dice[kind].random() < chance:
                getattr(self, f"_{kind}")(self._dice[kind])
                self.latest[kind] = at
                self.counts[kind] += 1

    def spoil(self, at: float, scene: Scene) -> Scene:
        for kind, spell in self.spells.items():
            if at >= spell.end:
                self.spells[kind] = self._next(kind, at)
                self.counts[kind] += 1
            elif at >= spell.start:
                scene = getattr(self, "_" + kind.replace(" ", "_"))(at, scene, spell)
                self.latest[kind] = at
        self._lying = scene.lying
        return replace(scene, corners=self._corners(scene.corners))

    def _next(self, kind, at, first=False):
        dice, (lasts, gap) = self._dice[kind], SPELLS[kind]
        start = at + dice.uniform(0 if first else gap[0], gap[1])
        return Spell(start, start + dice.uniform(*lasts), dice.random())

    def _glare(self, at, scene, spell):
        dice = spell.dice()
        spot = (
            dice.uniform(0.1, 0.9),
            dice.uniform(0.1, 0.9),
            dice.uniform(0.04, 0.1),
            dice.uniform(0.5, 0.95),
        )
        return _lit(scene, glare=spot)

    def _shadow(self, at, scene, spell):
        """Somebody leans over the table, sways, and sits back."""
        dice = spell.dice()
        chair = dice.choice(self.table.chairs)
        forward = -350 + spell.presence(at, 0.8) * dice.uniform(500, 950)
        place = chair.before(dice.uniform(-200, 200) + 25 * math.sin(at * 1.3), forward)
        return _lit(scene, shadow=(*place, dice.uniform(0.1, 0.17), dice.uniform(0.3, 0.55)))

    def _flicker(self, at, scene, spell):
        return _lit(scene, gain=scene.light.gain * (1 + 0.05 * math.sin(at * 23)), bands=(0.06, at * 17))

    def _one_lamp_off(self, at, scene, spell):
        """Play goes on by a warmer, dimmer lamp."""
        return _lit(scene, gain=scene.light.gain * spell.dice().uniform(0.3, 0.6), tint=(0.8, 0.97, 1.12))

    def _elbow(self, at, scene, spell):
        """A forearm lies on the table and fidgets. It makes way for a card that is put down just there."""
        dice = spell.dice()
        seat, side = dice.randrange(len(self.table.chairs)), dice.choice((-1, 1))
        chair = self.table.chairs[seat]
        elbow, hand = chair.before(side * 680, -90), chair.before(side * dice.uniform(300, 480), 300)
        along = [_towards(elbow, hand, step / 5) for step in range(6)]
        new = () if scene.lying is self._lying else set(scene.lying) - set(self._lying)
        in_the_way = any(distance(thing.place, place) < 200 for thing in new for place in along)
        if in_the_way and not spell.cut_short:
            spell.end, spell.cut_short = min(spell.end, at + 0.5), True
        fidget = 12 * math.sin(at * 5) * (at % 7 < 1.3)
        hand = beside(_towards(elbow, hand, spell.presence(at, 0.5)), fidget + math.sin(at * 1.7), 0)
        return replace(scene, arms=(DrawnArm(seat, _towards(hand, elbow, 9), hand), *scene.arms))

    def _held_fan(self, at, scene, spell):
        """Cards that have yet to be played, sorted as a hand is, face up over the table."""
        dice = spell.dice()
        seat = dice.randrange(len(self.table.chairs))
        chair = self.table.chairs[seat]
        in_hands = self.unplayed - Counter(thing.look for thing in (*scene.lying, *scene.held))
        if self._fan is None or self._fan[0] is not spell:
            unplayed = sorted(in_hands.elements())
            picks = Random(spell.seed + 1)
            run = picks.randrange(max(1, len(unplayed) - 2))
            others = unplayed[:run] + unplayed[run + 3 :]
            self._fan = (
                spell,
                picks.sample(others, min(len(others), picks.randint(1, 3))) + unplayed[run : run + 3],
            )
        faces = list((Counter(self._fan[1]) & in_hands).elements())
        forward = -220 + spell.presence(at, 0.5) * dice.uniform(400, 620)
        sway, tremor = dice.uniform(2, 12), dice.uniform(0.5, 2)
        right = dice.uniform(-260, 60) + sway * math.sin(at * 1.1) + tremor * math.sin(at * 9)
        place = chair.before(right, forward + sway * math.sin(at * 0.7 + 1))
        shoulder, lift = chair.before(-200, -420), dice.uniform(0.5, 2)
        turn = bearing(shoulder, place)
        cards = [replace(each, lift=lift) for each in fan(faces, *place, turn, dice.uniform(35, 65))]
        arm = DrawnArm(seat, shoulder, beside(place, 0, 55, turn), holding=True)
        return replace(scene, held=(*scene.held, *cards), arms=(*scene.arms, arm))

    def _bump(self, at, scene, spell):
        """It shakes, and comes to rest somewhere else."""
        dice = Random(at + spell.seed)
        self._strayed = [dice.uniform(-35, 35), dice.uniform(-25, 25), dice.uniform(-1.2, 1.2)]
        return scene

    def _sag(self, at, scene, spell):
        if round(at * 10) % 20 == 0:
            self._strayed[1] = min(self._strayed[1] + 2 * SAG, FURTHEST)
        return scene

    def _corners(self, corners):
        right, down, turn = self._strayed
        middle = beside((0.5, 0.5), right, down)
        return tuple(beside(middle, (x - 0.5) * WIDTH, (y - 0.5) * HEIGHT, turn) for x, y in corners)

    def _dark(self, dice):
        """Nobody can play until the light is back."""
        self.table.wait(1)
        self.table.light = Light(gain=dice.uniform(0.02, 0.12))
        self.table.wait(dice.uniform(2, 6))
        self.table.light = Light()
        self.table.wait(0.5)

    def _mug(self, dice):
        seat = dice.randrange(len(self.table.chairs))
        chair, lying = self.table.chairs[seat], self.table.lying
        standing = [thing for thing in lying if thing.kind is Kind.MUG]
        if standing:
            self.table.take(self.table.nearest(standing[0].place), standing, rest=0.2)
        places = (chair.before(dice.uniform(-600, 600), dice.uniform(110, 450)) for _ in range(30))
        for x, y in places:
            if (
                0.05 < x < 0.95
                and 0.08 < y < 0.92
                and all(distance((x, y), each.place) > 190 for each in lying)
            ):
                self.table.lay(seat, mug(x, y, dice.uniform(0, 360)), rest=0.2)
                return

    def _knock(self, dice):
        """A sleeve catches a card and its neighbours."""
        cards = [thing for thing in self.table.lying if thing.kind is Kind.CARD and thing.look != BACK]
        if cards:
            struck = dice.choice(cards)
            hit = [each for each in cards if distance(each.place, struck.place) < 150]
            right, down = dice.uniform(-30, 30), dice.uniform(-30, 30)
            askew = [
                each.shifted(right + dice.gauss(0, 8), down + dice.gauss(0, 8), dice.gauss(0, 14))
                for each in hit
            ]
            self.table.move(dice.randrange(len(self.table.chairs)), hit, askew, rest=dice.uniform(0, 0.6))


def _lit(scene, **changes):
    return replace(scene, light=replace(scene.light, **changes))


def _towards(start, end, share):
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
