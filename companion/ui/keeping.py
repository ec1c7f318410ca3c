"""Changing a pack during a game: keeping the view of a misread card, and teaching a damaged one again."""

from functools import partial
from typing import TYPE_CHECKING

from companion.packs import Pack
from companion.packs.lessons import AT_ONCE, Lesson
from companion.sitting import Sitting
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from vision.facts import Picture


def offer_to_keep(shell: Shell, sitting: Sitting, card_id: int, face: str) -> None:
    def offer(picture: "Picture | None") -> None:
        if picture is not None:
            question = f"Remember how this {sitting.pack.title(face)} looks, to be sure next time?"
            shell.notify(question, "Remember", partial(shell.in_background, partial(keep, picture), kept))

    def keep(picture: "Picture") -> Pack:
        from companion.packs.keeping import keep_view

        return keep_view(sitting.pack, face, picture)

    def kept(pack: Pack) -> None:
        sitting.pack = pack
        if shell.flow and shell.flow.sitting is sitting and shell.screen.referees:
            sitting.resume()

    sitting.eye.card_picture(card_id, offer)


def mention_damaged_pictures(shell: Shell, sitting: Sitting) -> None:
    def teach() -> None:
        from companion.ui.packs.teach import TeachPage

        shell.show(TeachPage(shell, sitting.pack, lesson, taught))

    def taught(pack: Pack) -> None:
        sitting.pack = pack
        mention_damaged_pictures(shell, sitting)

    lesson = Lesson(tuple(sitting.pack.damaged)[:AT_ONCE])
    if damage := sitting.pack.damage:
        shell.notify(f"{damage} The camera uses the rest.", "Teach again", teach)
