"""One card: the pictures that it is known by, and how many of it the owner has."""

from functools import partial
from pathlib import Path

from companion.packs import Pack
from companion.packs.changes import forget_pictures, name_picture, set_missing
from companion.packs.description import UNNAMED
from companion.packs.manifest import Kind
from companion.packs.teaching import TeachingBatch
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Chooser, confirm, fill, load_layout
from companion.ui.packs.base import PackCardTile, PackScreen
from companion.ui.packs.naming import NamingPage

KINDS: dict[Kind, str] = {
    "taught": "Taught",
    "view": "Kept from a game",
    "replacement": "Printed replacement",
}


class PackCardPage(PackScreen):
    def __init__(self, shell: Host, pack: Pack, face: str) -> None:
        super().__init__(shell, pack)
        self.face = face

    def draw(self) -> None:
        pack, face = self.pack, self.face
        self.title = pack.title(face)
        tiles = [
            PackCardTile(picture=path, text=words, act=partial(self._offer, path))
            for kind, words in KINDS.items()
            for path in pack.pictures(face, kind)
        ]
        tiles += [
            PackCardTile(
                name="Damaged picture",
                picture=pack.our_picture(face),
                ribbon="Damaged",
                faded=True,
                act=partial(self._offer_damaged, path),
            )
            for path in pack.damaged.get(face, ())
        ]
        if pack.ours or not tiles:
            ribbon = "" if pack.ours else "Not taught"
            tiles.insert(0, PackCardTile(picture=pack.our_picture(face), ribbon=ribbon, faded=not pack.ours))
        self.ids.pictures.aspect = self.pack.aspect * 0.9
        fill(self.ids.pictures, tiles)
        fill(self.ids.buttons, self._buttons())
        copies = pack.description.copies(face)
        answers = {lost: str(copies - lost) for lost in range(copies, -1, -1)}
        answers = {0: "I have it", 1: "It is lost"} if copies == 1 else answers
        is_card = pack.description.face(face) is not None
        self.ids.question.text = "How many do you have?" if copies > 1 else ""
        fill(self.ids.owned, [Chooser(answers, pack.missing.get(face, 0), self._lose)] if is_card else [])

    def _buttons(self) -> list[Button]:
        taught = bool(self.pack.pictures(self.face, "taught"))
        buttons = []
        if not self.pack.ours:
            words = "Teach it again" if taught or self.face in self.pack.damaged else "Teach it"
            buttons.append(Button(text=words, icon="camera", kind="main", act=partial(self._teach, True)))
        if taught or self.pack.ours:
            buttons.append(Button(text="Add another picture", icon="plus", act=partial(self._teach, False)))
        if self.pack.takes_replacements and self.pack.description.face(self.face):
            buttons.append(Button(text="Print a replacement", icon="printer", act=self._replace))
        for button in buttons:
            button.size_hint_y, button.height = None, "56dp"
        return buttons

    def _lose(self, copies: int) -> None:
        self.pack = set_missing(self.pack, {self.face: copies})

    def _teach(self, afresh: bool) -> None:
        from companion.ui.packs.teach import TeachPage

        owned = self.pack.description.copies(self.face) - self.pack.missing.get(self.face, 0)
        copies = max(owned, 1) if afresh and not self.pack.manifest.alike else 1
        self.shell.show(TeachPage(self.shell, self.pack, TeachingBatch((self.face,) * copies, afresh=afresh)))

    def _replace(self) -> None:
        from companion.ui.packs.printing import ReplacementsPage

        self.shell.show(
            ReplacementsPage(self.shell, self.pack, {self.face: self.pack.missing.get(self.face, 1)})
        )

    def _offer_damaged(self, path: Path) -> None:
        detail = "The camera does without it. Teach the card again, or restore a backup from a USB stick."
        forget = partial(self._forget, path)
        self.shell.pop_up(confirm("This picture is damaged", detail, "Forget it", forget))

    def _name_again(self, path: Path) -> None:
        self.shell.show(NamingPage(self.shell, name_picture(self.pack, path, UNNAMED)))

    def _forget(self, path: Path) -> None:
        self.changed(forget_pictures(self.pack, [path]))

    def _offer(self, path: Path) -> None:
        from companion.packs.adding_pictures import turn_picture

        buttons = [
            Button(text="Turn it", icon="turn", act=lambda: self.changed(turn_picture(self.pack, path))),
            Button(text="Forget it", icon="trash", act=partial(self._forget, path)),
            Button(text="Cancel"),
        ]
        if not self.pack.ours:
            buttons.insert(1, Button(text="It is another card", act=partial(self._name_again, path)))
        detail = "The camera knows a card any way up; turning only changes how it is shown."
        self.shell.pop_up(Ask(self.title, detail, buttons, [path], landscape=self.pack.description.landscape))


load_layout(__file__)
