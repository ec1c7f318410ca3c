"""The picture from our cards that a player has picked."""

from pathlib import Path

from assets import ASSETS
from companion.packs import DESCRIPTIONS
from companion.store import Store
from companion.store.players import profile


def choices() -> dict[str, str]:
    """Each as `game/face`, with its title. Of a group, only the first card, which has its face."""
    return {
        f"{game}/{face.id}": cards.names.get(group or "", face.title)
        for game, cards in DESCRIPTIONS.items()
        for face in cards.faces
        if not (group := cards.group_of(face.id)) or cards.faces_of(group)[0] == face.id
    }


def picture_of(choice: str) -> Path:
    return ASSETS / "packs" / f"{choice}.png"


def portrait(store: Store, name: str) -> Path | None:
    choice = profile(store, name).picture
    return picture_of(choice) if choice and picture_of(choice).is_file() else None
