"""Shows a picture that is in memory, not in a file."""

import cv2
from kivy.graphics.texture import Texture
from kivy.properties import ObjectProperty

from companion.ui.kit import CardArt
from vision.facts import Picture
from vision.pictures import shrink


def texture_of(picture: Picture, longest: float) -> Texture:
    pixels = cv2.cvtColor(shrink(picture, max(int(longest), 1)), cv2.COLOR_BGR2RGBA)
    texture = Texture.create(size=pixels.shape[1::-1], colorfmt="rgba")
    texture.blit_buffer(pixels.tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture


class SeenCard(CardArt):
    card = ObjectProperty(None, allownone=True, comparator=lambda old, new: old is new)

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        self.fbind("card", self._redraw)

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        if self.card is None or min(self.size) < 2:
            return
        height, width = self.card.shape[:2]
        scale = min(self.width / width, self.height / height)
        size = width * scale, height * scale
        with self.canvas:
            self._paint(
                texture_of(self.card, max(size)),
                (self.center_x - size[0] / 2, self.center_y - size[1] / 2),
                size,
            )
