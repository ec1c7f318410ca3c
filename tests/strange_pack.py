"""A pack that the app has never seen: cards painted from a seed, and tables to lay them on."""

import zlib

import cv2
import numpy as np
from PIL import Image

from companion.cli.installed import GAMES

CLOTHS = {"baize": (60, 110, 30), "pale": (205, 215, 220), "black": (25, 25, 25)}


def paint(name, size=(228, 352), border=14):
    random = np.random.default_rng(zlib.crc32(name.encode()))
    width, height = size

    def colour():
        return random.integers(20, 215, 3).tolist()

    card = np.full((height, width, 3), colour(), np.uint8)
    for _ in range(45):
        centre = random.integers(0, size)
        corners = (centre + random.integers(-38, 38, (random.integers(3, 6), 2))).astype(np.int32)
        cv2.fillPoly(card, [cv2.convexHull(corners)], colour(), cv2.LINE_AA)
        cv2.polylines(card, [cv2.convexHull(corners)], True, (30, 25, 25), 2, cv2.LINE_AA)
    if border:
        cv2.rectangle(card, (0, 0), (width - 1, height - 1), (215, 232, 238), 2 * border)
    return card


def write_pack(folder, game, faces=None):
    """Paint a file for each face, and return them as the simulated table wants them."""
    description = GAMES.catalogue[game]
    folder.mkdir(parents=True, exist_ok=True)
    paths = {face: [folder / f"{face}.png"] for face in faces or description.ids}
    for face, (path,) in paths.items():
        cv2.imwrite(str(path), paint(face, (352, 228), 0) if description.landscape else paint(face))
    return paths


def cloth(name, size=(1000, 760)):
    width, height = size
    if name == "gingham":
        y, x = np.mgrid[:height, :width]
        dye = ((x // 26 % 2 + y // 26 % 2) / 2)[..., None]
        return (np.array((232, 235, 238)) * (1 - dye) + np.array((60, 50, 200)) * dye).astype(np.uint8)
    return np.full((height, width, 3), CLOTHS[name], np.uint8)


def lay(table, card, x, y, turn=0.0, scale=0.5):
    """Put the card on the table's picture, and return its corners."""
    height, width = card.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), -turn, scale)
    warp[:, 2] += x - width / 2, y - height / 2
    smooth = cv2.GaussianBlur(card, (0, 0), 0.35 / scale)
    cv2.warpAffine(smooth, warp, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT)
    return cv2.transform(np.float32([[(0, 0), (width, 0), (width, height), (0, height)]]), warp)[0]


def place(number):
    return 280 + 220 * (number % 3), 160 + 220 * (number // 3)


def spread(names, on="baize", **painting):
    """A table with these cards in rows of three; None leaves a place empty."""
    table = cloth(on)
    for number, name in enumerate(names):
        if name:
            lay(table, paint(name, **painting), *place(number), turn=(number * 7) % 11 - 5)
    return table


def scanner_page(names, lid=(250, 250, 250), gap=40):
    """A4 at 100 dpi, with cards of 58 by 89 mm in rows of three, a little askew unless they touch."""
    page = np.full((1169, 827, 3), lid, np.uint8)
    for number, name in enumerate(names):
        x, y = 145 + (228 + gap) * (number % 3), 195 + (352 + gap * 0.7) * (number // 3)
        lay(page, paint(name), x, y, turn=(number * 7 % 5 - 2) * bool(gap), scale=1)
    return page


def write_scan(path, pages, dpi=100):
    """A PDF or a TIFF, by its name."""
    first, *rest = (Image.fromarray(page[..., ::-1]) for page in pages)
    first.save(path, save_all=True, append_images=rest, dpi=(dpi, dpi))
    return path


def with_glare(picture, x, y, radius=30):
    rows, columns = np.ogrid[: picture.shape[0], : picture.shape[1]]
    shine = 330 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * radius**2))
    return np.clip(picture + shine[..., None], 0, 255).astype(np.uint8)


def shows(card, name, **painting):
    """Whether a straightened card is this one, the right way up."""
    one, other = (
        cv2.resize(each, (12, 16), interpolation=cv2.INTER_AREA) for each in (card, paint(name, **painting))
    )
    return np.abs(one.astype(int) - other).mean() < 14
