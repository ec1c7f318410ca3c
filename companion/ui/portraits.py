"""The picture from our cards that a player has picked."""

from pathlib import Path

from companion.data.store.players import profile
from companion.packs.catalogue import Catalogue
from companion.ui.host import Host


def choices(catalogue: Catalogue) -> dict[str, str]:
    """Each as `game/face`, with its title. Of a group, only the first card, which has its face."""
    return {
        f"{game}/{face.id}": cards.names.get(group or "", face.title)
        for game, cards in catalogue.items()
        for face in cards.faces
        if not (group := cards.group_of(face.id)) or cards.faces_of(group)[0] == face.id
    }


def picture_of(choice: str, catalogue: Catalogue) -> Path | None:
    game, _, face = choice.partition("/")
    cards = catalogue.get(game)
    return cards.pictures / f"{face}.png" if cards and cards.pictures and cards.face(face) else None


def portrait(shell: Host, name: str) -> Path | None:
    return picture_of(profile(shell.store, name).picture or "", shell.games.catalogue)
