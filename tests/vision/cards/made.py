"""Generated faces, and composite pictures of them lying on a table."""

import cv2
import numpy as np

PAPER = (225, 238, 244)
INK = (40, 32, 36)
RED = (45, 35, 205)
SIZE = (228, 352)


def cartoon(seed, shapes=16, size=SIZE, outlined=True):
    """Flat shapes and a title, in the frame that all these faces share."""
    chance = np.random.default_rng(seed)
    width, height = size

    def colour():
        return chance.integers(40, 250, 3).tolist()

    art = np.full((height - 76, width - 36, 3), colour(), np.uint8)
    for _ in range(shapes):
        centre = chance.uniform(0, 1, 2) * art.shape[1::-1]
        reach = chance.uniform(12, 55, 2)
        if chance.random() < 0.5:
            turn = int(chance.integers(180))
            points = cv2.ellipse2Poly(
                centre.astype(int).tolist(), reach.astype(int).tolist(), turn, 0, 360, 10
            )
        else:
            points = (centre + chance.uniform(-1.3, 1.3, (4, 2)) * reach).astype(np.int32)
        cv2.fillPoly(art, [points], colour(), cv2.LINE_AA)
        if outlined:
            cv2.polylines(art, [points], True, INK, 2, cv2.LINE_AA)
    face = np.full((height, width, 3), PAPER, np.uint8)
    face[18:-58, 18:-18] = art
    cv2.rectangle(face, (12, 12), (width - 13, height - 13), INK, 2)
    for x in range(26, width - 20, 22):
        cv2.circle(face, (x, height - 22), 4, RED, -1, cv2.LINE_AA)
    title = "".join(chance.choice(list("ABCDEFGHKLMNOPRSTUVWXYZ"), 7))
    cv2.putText(face, title, (40, height - 34), cv2.FONT_HERSHEY_DUPLEX, 0.8, INK, 2, cv2.LINE_AA)
    return face


def numbered(face, number):
    """The same picture with a value in its corner."""
    face = face.copy()
    cv2.rectangle(face, (18, 18), (70, 78), PAPER, -1)
    cv2.putText(face, str(number), (26, 66), cv2.FONT_HERSHEY_DUPLEX, 1.7, INK, 4, cv2.LINE_AA)
    return face


def pips(count, colour=INK):
    """A plain card of four to seven pips, each layout holding the four."""
    face = np.full((*SIZE[::-1], 3), PAPER, np.uint8)
    more = {4: [], 5: [(114, 176)], 6: [(70, 176), (158, 176)], 7: [(70, 176), (158, 176), (114, 125)]}
    for x, y in [(70, 75), (158, 75), (70, 277), (158, 277), *more[count]]:
        for dx, dy in (0, -12), (-13, 6), (13, 6):
            cv2.circle(face, (x + dx, y + dy), 12, colour, -1, cv2.LINE_AA)
        cv2.line(face, (x, y), (x, y + 26), colour, 5, cv2.LINE_AA)
    for _ in range(2):
        cv2.putText(face, str(count), (10, 44), cv2.FONT_HERSHEY_DUPLEX, 1.2, colour, 3, cv2.LINE_AA)
        face = cv2.rotate(face, cv2.ROTATE_180)
    return face


def lattice():
    """A patterned back, which looks the same when shifted."""
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    lines = ((x + y) % 32 < 6) | ((x - y) % 32 < 6)
    face = np.where(lines[..., None], PAPER, (140, 70, 30)).astype(np.uint8)
    return cv2.copyMakeBorder(face[12:-12, 12:-12], 12, 12, 12, 12, cv2.BORDER_CONSTANT, value=PAPER)


def cloth(kind, width=640, height=480):
    y, x = np.mgrid[:height, :width]
    if kind == "gingham":
        threads = (x // 24 % 2 + y // 24 % 2)[..., None] / 2
        return ((1 - threads) * (215, 220, 222) + threads * (60, 55, 190)).astype(np.uint8)
    if kind == "wood":
        grain = np.random.default_rng(0).normal(1, 0.12, (height // 6, 2 + width // 200))
        grain = cv2.resize(grain, (width, height), interpolation=cv2.INTER_CUBIC)
        return np.clip(grain[..., None] * (70, 115, 165), 0, 255).astype(np.uint8)
    return np.full((height, width, 3), (60, 110, 35), np.uint8)


def lay(table, face, centre, degrees=0, length=180):
    """Lay a card on the table, and return its corners."""
    height, width = face.shape[:2]
    turn = length / max(width, height) * np.exp(1j * np.radians(degrees))
    corners = complex(*centre) + turn * np.array([-width - 1j * height, width - 1j * height] * 2) / 2
    corners[2:] = 2 * complex(*centre) - corners[2:]
    return lay_at(table, face, np.column_stack([corners.real, corners.imag]))


def lay_at(table, face, corners):
    corners = np.array(corners, np.float32)
    scale = min(1, 1.2 * np.linalg.norm(corners[0] - corners[2]) / np.hypot(*face.shape[:2]))
    face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    height, width = face.shape[:2]
    own = np.float32([[0, 0], [width, 0], [width, height], [0, height]]) - 0.5
    left, top = np.maximum(corners.min(axis=0).astype(int) - 6, 0)
    right, bottom = corners.max(axis=0).astype(int) + 6
    patch = table[top:bottom, left:right]
    matrix = cv2.getPerspectiveTransform(own, corners - np.float32([left, top]))
    size = patch.shape[1::-1]
    cover = cv2.warpPerspective(np.ones((height, width), np.float32), matrix, size)[..., None]
    card = cv2.warpPerspective(face, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    shadow = 1 - 0.35 * cv2.GaussianBlur(cover, (0, 0), 1.5)[..., None]
    patch[:] = card * cover + patch * shadow * (1 - cover)
    return corners


def fan(table, faces, centre, degrees=0, step=0.5, spread=8, length=180):
    """Lay cards so that `step` of the width of each shows."""
    laid = []
    for at, face in enumerate(faces):
        along = at - (len(faces) - 1) / 2
        width = length * face.shape[1] / max(face.shape[:2])
        place = complex(*centre) + along * step * width * np.exp(1j * np.radians(degrees))
        laid.append(lay(table, face, (place.real, place.imag), degrees + along * spread, length))
    return laid


def filmed(table, seed=0, blur=0.8, light=0.85, glare=None):
    """The table as a small camera sees it: soft, warm, unevenly lit and noisy."""
    height, width = table.shape[:2]
    picture = cv2.GaussianBlur(table.astype(np.float32), (0, 0), blur)
    picture *= np.linspace(0.8, 1, width, dtype=np.float32)[:, None] * np.float32([0.86, 0.96, 1]) * light
    if glare:
        x, y, radius = glare
        rows, columns = np.ogrid[:height, :width]
        picture += 150 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / radius**2)[..., None]
    picture += 3 * np.random.default_rng(seed).standard_normal(picture.shape, np.float32)
    return np.clip(picture, 0, 255).astype(np.uint8)
