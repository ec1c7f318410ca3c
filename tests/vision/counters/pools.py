"""Generated pictures of counters on a table, with shadows, uneven light, blur, noise and JPEG."""

import cv2
import numpy as np

FINE = 2  # drawn this many times too large, for smooth rims
COLOURS = [(66, 197, 244), (45, 45, 190), (180, 100, 30), (235, 238, 240), (40, 36, 36), (70, 160, 60)]
TABLES = ("mat", "cloth", "wood", "gingham")
KINDS = ("plain", "mixed", "chips")
GAPS = {"apart": 2.3, "touching": 2.0, "overlapping": 1.35}  # radii between centres, at least


def pool(seed, count, table="mat", kind="plain", lie="touching", size=35):
    chance = np.random.default_rng(seed)
    side = round(size * max(6, 1.7 * count**0.5 + 3))
    places = _heap(chance, count) if lie == "heap" else _spread(chance, count, GAPS[lie], side / size - 1.4)
    return _photograph(chance, _table(chance, table, side * FINE, size * FINE), places, kind, size)


def lay_out(seed, count, table, size=35):
    """Plain counters, touching, in the middle of this picture."""
    chance = np.random.default_rng(seed)
    table = cv2.resize(table, None, fx=FINE, fy=FINE).astype(np.float32)
    return _photograph(chance, table, _spread(chance, count, GAPS["touching"], count**0.5 + 2), "plain", size)


def _photograph(chance, picture, places, kind, size):
    radius = size * FINE / 2
    shadow = chance.uniform(-0.14, 0.14, 2) * radius
    for centre in np.array(picture.shape[1::-1]) / 2 + places * radius:
        colour = np.array(COLOURS[0 if kind == "plain" else chance.integers(len(COLOURS))])
        _counter(picture, centre, radius, shadow, colour * chance.uniform(0.96, 1.04), kind == "chips")
    picture = cv2.resize(picture, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)
    picture *= np.linspace(chance.uniform(0.65, 1), 1, len(picture))[:, None, None] * chance.uniform(0.7, 1)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.7) + chance.normal(0, 2.5, picture.shape)
    _, jpeg = cv2.imencode(".jpg", picture.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 85])
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def _spread(chance, count, gap, reach):
    """Each counter lies against an earlier one."""
    places = np.zeros((1, 2))
    while len(places) < count:
        turn, apart = chance.uniform(0, 2 * np.pi), chance.uniform(gap, max(gap, 2.05))
        place = places[chance.integers(len(places))] + apart * np.array([np.cos(turn), np.sin(turn)])
        distances = np.sort(np.linalg.norm(places - place, axis=1))
        if abs(place).max() < reach and distances[0] > gap - 0.01 and (distances[1:2] > 1.95).all():
            places = np.vstack([places, place])
    return places[:count]


def _heap(chance, count):
    return chance.normal(0, 0.33 * count**0.5, (count, 2))


def _table(chance, table, side, size):
    def noise(across, down):
        return cv2.resize(chance.normal(0, 1, (down, across)), (side, side), interpolation=cv2.INTER_CUBIC)

    if table == "gingham":
        turn, check = chance.uniform(0, np.pi), size * chance.uniform(0.3, 1.3)
        y, x = np.mgrid[:side, :side] / check
        bands = (x * np.cos(turn) + y * np.sin(turn)) // 1 % 2 + (
            y * np.cos(turn) - x * np.sin(turn)
        ) // 1 % 2
        return np.float32([(225, 228, 232), (150, 150, 215), (70, 65, 185)])[bands.astype(int)]
    colour, grain = {
        "mat": ((88, 106, 45), 1.5 * noise(side // 3, side // 3)),
        "cloth": ((120, 90, 100), 9 * noise(side // 5, side // 5) + 6 * noise(9, 9)),
        "wood": ((90, 135, 180), 11 * noise(5, side // 7) + 6 * noise(4, 12)),
    }[table]
    return (np.array(colour) + grain[..., None]).astype(np.float32)


def _counter(picture, centre, radius, shadow, colour, spotted):
    left, top = np.maximum(centre - 1.5 * radius, 0).astype(int)
    patch = picture[top : top + int(3 * radius), left : left + int(3 * radius)]
    y, x = np.mgrid[: patch.shape[0], : patch.shape[1]] + np.array([top, left] - centre[::-1])[:, None, None]
    shade = np.clip((1.08 * radius - np.hypot(x - shadow[0], y - shadow[1])) / (0.12 * radius), 0, 1)
    patch *= 1 - 0.35 * shade[..., None]
    out = np.hypot(x, y) / radius
    patch[out < 1] = colour * 0.82
    patch[out < 0.94] = colour
    if spotted:
        spots = (abs(out - 0.8) < 0.09) & (np.cos(8 * np.arctan2(y, x) + centre[0]) > 0.65)
        patch[spots] = (150, 70, 20) if colour.min() > 200 else 235
        patch[abs(out - 0.6) < 0.02] = colour * 0.85
