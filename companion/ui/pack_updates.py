"""Changing a pack during a game: keeping the view of a misread card, and teaching a damaged one again."""

from functools import partial
from typing import TYPE_CHECKING

from companion.packs import Pack
from companion.packs.description import UNNAMED
from companion.packs.teaching import AT_ONCE, TeachingBatch
from companion.play.live_game import LiveGame
from companion.ui.host import Host

if TYPE_CHECKING:
    from vision.facts import Picture


def offer_to_keep(shell: Host, live_game: LiveGame, card_id: int, face: str) -> None:
    def offer(picture: "Picture | None") -> None:
        if picture is not None:
            question = f"Remember how this {live_game.pack.title(face)} looks, to be sure next time?"
            shell.notify(question, "Remember", partial(shell.in_background, partial(keep, picture), kept))

    def keep(picture: "Picture") -> Pack:
        from companion.packs.adding_pictures import keep_view

        return keep_view(live_game.pack, face, picture)

    def kept(pack: Pack) -> None:
        live_game.pack = pack
        if shell.controller and shell.controller.live_game is live_game and shell.screen.referees:
            live_game.resume()

    # A set of different cards has a name, but no one picture.
    if live_game.pack.description.face(face):
        live_game.vision.card_picture(card_id, offer)


def mention_damaged_pictures(shell: Host, live_game: LiveGame) -> None:
    def teach() -> None:
        from companion.ui.packs.teach import TeachPage

        shell.show(TeachPage(shell, live_game.pack, batch, taught))

    def taught(pack: Pack) -> None:
        live_game.pack = pack
        mention_damaged_pictures(shell, live_game)

    batch = TeachingBatch(tuple(face for face in live_game.pack.damaged if face != UNNAMED)[:AT_ONCE])
    if batch.faces and (damage := live_game.pack.damage):
        shell.notify(f"{damage} The camera uses the rest.", "Teach again", teach)
