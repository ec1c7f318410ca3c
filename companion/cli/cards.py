"""What the commands that name cards with no game share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli.installed import GAMES
from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.packs import Pack
    from vision.cards import Recogniser

PackOption = Annotated[str | None, typer.Option(metavar="NAME", help="The pack to look for.")]
FacesOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder with a picture of each face, instead.")
]


def mention_damage(pack: "Pack") -> None:
    if pack.damaged:
        print(f"notice: {pack.damage} The other pictures are used.", file=sys.stderr)


def learn_cards(pack: str | None, folder: Path | None) -> "Recogniser":
    from vision.cards import Recogniser, faces_in

    home = GAMES.home()
    if folder is not None and pack is None:
        return Recogniser.learn(faces_in(folder), home.cache)
    if pack is not None and folder is None:
        from companion.packs import open_pack

        mention_damage(chosen := open_pack(pack, home))
        return Recogniser.learn(chosen.faces, home.cache)
    raise CompanionError("Say which cards to look for, with either --pack NAME or --faces DIR.")
