"""A small drawn table for tests, with our own cards, that can be filmed frame by frame."""

import math
import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar

import cv2
import numpy as np

from assets import ASSETS
from vision.cards import Recogniser
from vision.watching import Watcher

WIDTH, HEIGHT, CARD = 1280, 720, 130
NAMES = ("palace", "coach", "clock", "bruno", "back")
FACES = {name: [ASSETS / "packs" / "cinderella" / f"{name}.png"] for name in NAMES}


class ThriftyRecogniser(Recogniser):
    """Most tests begin on one of a few tables, and reading each of those once saves most of their time."""

    read_before: ClassVar = {}

    def read(self, picture, region=None, card_size=None, known=(), **effort):
        key = zlib.crc32(picture.tobytes()), region, card_size, tuple(known), tuple(effort.items())
        if key not in self.read_before:
            self.read_before[key] = super().read(picture, region, card_size, known, **effort)
        return list(self.read_before[key])


@cache
def recogniser():
    return ThriftyRecogniser.learn(FACES)


@cache
def art(face):
    picture = cv2.imread(str(FACES[face][0]))
    scale = CARD / max(picture.shape)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@cache
def cloth(kind):
    random = np.random.default_rng(1)
    grain = cv2.GaussianBlur(random.normal(0, 40, (HEIGHT, WIDTH)), (0, 0), 2)[..., None]
    if kind == "gingham":
        rows, columns = np.indices((HEIGHT, WIDTH)) // 22 % 2
        colour = np.array([(225, 228, 232), (140, 140, 215), (60, 55, 190)])[rows + columns]
        return np.clip(colour + grain / 4, 0, 255).astype(np.uint8)
    if kind == "chequered":
        squares = (np.indices((HEIGHT, WIDTH)) // 64).sum(axis=0) % 2
        colour = np.array([(170, 195, 205), (60, 85, 135)])[squares]
        return np.clip(colour + grain / 4, 0, 255).astype(np.uint8)
    colour, strength = {
        "baize": ((45, 95, 35), 0.2),
        "wood": ((70, 115, 165), 1.6),
        "black": ((16,) * 3, 0),
        "red": ((6, 4, 170), 0.1),
    }[kind]
    return np.clip(np.array(colour) + strength * grain, 0, 255).astype(np.uint8)


@cache
def noise(number):
    return np.random.default_rng(number).normal(0, 3, (HEIGHT // 2, WIDTH // 2, 3)).astype(np.int16)


@dataclass
class Placed:
    face: str
    x: float
    y: float
    turn: float = 0
    scale: float = 1

    def draw(self, picture):
        face = art(self.face)
        rows, columns = face.shape[:2]
        matrix = cv2.getRotationMatrix2D((columns / 2, rows / 2), self.turn, self.scale)
        matrix[:, 2] += (self.x - columns / 2, self.y - rows / 2)
        cv2.warpAffine(face, matrix, (WIDTH, HEIGHT), picture, borderMode=cv2.BORDER_TRANSPARENT)


@dataclass
class Arm:
    start: tuple
    hand: tuple
    sleeve: tuple = (120, 60, 50)
    skin: tuple = (125, 150, 205)

    def draw(self, picture):
        start, hand = np.array(self.start), np.array(self.hand)
        wrist = hand + (start - hand) * min(1, 110 / math.dist(start, hand))
        cv2.line(picture, wrist.astype(int), hand.astype(int), self.skin, 90, cv2.LINE_AA)
        cv2.line(picture, start.astype(int), wrist.astype(int), self.sleeve, 104, cv2.LINE_AA)


@dataclass
class Shadow:
    """A bare lamp's: its edge is hard, and the camera makes what lies in it browner as well as darker."""

    start: tuple
    hand: tuple
    width: int = 220

    def draw(self, picture):
        ends = np.array([self.start, self.hand], int)
        shade = cv2.blur(cv2.line(np.zeros((HEIGHT, WIDTH), np.float32), *ends, 1, self.width), (15, 15))
        picture[:] = picture * (1 - shade[..., None] * np.float32([0.7, 0.55, 0.45]))


@dataclass
class Stage:
    cloth: str = "baize"
    things: list = field(default_factory=list)
    light: float = 1.0
    camera: np.ndarray | None = None
    """How the picture is warped, in its pixels."""
    retouch: object = None

    def picture(self):
        picture = cloth(self.cloth).copy()
        for thing in self.things:
            thing.draw(picture)
        if self.retouch:
            picture = self.retouch(picture)
        if self.camera is not None:
            picture = cv2.warpPerspective(picture, self.camera, (WIDTH, HEIGHT), borderValue=(40, 40, 40))
        return cv2.convertScaleAbs(picture, alpha=self.light)


class Filming:
    """Shows a stage to a watcher at five frames a second, with sensor noise."""

    def __init__(self, stage, watcher):
        self.stage, self.watcher, self.views, self.frames = stage, watcher, [], 0

    @property
    def view(self):
        return self.views[-1]

    @property
    def faces(self):
        return sorted(card.face for card in self.view.cards)

    @property
    def visits(self):
        return list({visit.id: visit for view in self.views for visit in view.visits}.values())

    def wait(self, seconds=0.6):
        picture = self.stage.picture()
        small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        for _ in range(round(seconds * 5)):
            noisy = cv2.add(small, noise(self.frames % 3), dtype=cv2.CV_8U)
            if view := self.watcher.see(self.frames / 5, noisy, lambda: picture):
                self.views.append(view)
            self.frames += 1
        return self.view if self.views else None

    def reach(self, start, target, act=lambda: None, **colours):
        """An arm comes in, does something at its full stretch, and leaves."""
        for stretch in (0.5, 1, 0.6):
            if stretch == 1:
                act()
            arm = Arm(start, tuple(np.array(start) + stretch * np.subtract(target, start)), **colours)
            self.stage.things.append(arm)
            self.wait(0.2)
            self.stage.things.remove(arm)
        return self.wait()

    def glide(self, *moves, steps=3):
        """Each of these arms goes to its place, a step in each frame."""
        paths = [(arm, np.linspace(arm.hand, place, steps + 1)) for arm, place in moves]
        for step in range(1, steps + 1):
            for arm, path in paths:
                arm.hand = tuple(path[step])
            self.wait(0.2)

    def lay(self, *cards, start=(640, 760), **colours):
        return self.reach(start, (cards[0].x, cards[0].y), lambda: self.stage.things.extend(cards), **colours)


def filming(cloth="baize", things=None, layout=None, size=CARD / WIDTH, reader=None, **stage):
    things = [Placed("palace", 300, 250), Placed("coach", 950, 450, 20)] if things is None else things
    film = Filming(Stage(cloth, things, **stage), Watcher(recogniser(), layout, size, reader=reader))
    film.wait()
    return film


def never_changed(film):
    return len({tuple((card.id, card.face) for card in view.cards) for view in film.views}) == 1


def shift(x, y, turn=0.0):
    matrix = np.vstack([cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), turn, 1), [0, 0, 1]])
    matrix[:2, 2] += (x, y)
    return matrix


def spot(x, y, radius, colour):
    return lambda picture: cv2.circle(picture, (x, y), radius, colour, -1, cv2.LINE_AA)


def fan(face, x, y, scale=1):
    return [Placed(face, x + 52 * step * scale, y + 4 * abs(step), -8 * step, scale) for step in (-1, 0, 1)]
