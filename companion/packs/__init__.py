"""Packs: which cards a game has, and the pictures that they are known by.

What is named here loads without OpenCV, so that a command which needs no pictures starts quickly.
"""

from companion.packs.description import Description, Face
from companion.packs.finding import list_packs, open_pack, pack_or_ours
from companion.packs.manifest import PackError
from companion.packs.pack import Pack

__all__ = [
    "Description",
    "Face",
    "Pack",
    "PackError",
    "list_packs",
    "open_pack",
    "pack_or_ours",
]
