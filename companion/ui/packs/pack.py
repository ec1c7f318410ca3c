"""One pack, with all its cards."""

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.packs import Pack
from companion.packs.changes import as_stored, delete_pack, relabel, rename
from companion.packs.manifest import LONGEST_NAME
from companion.packs.teaching import batches_to_teach
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Button, FittedGrid, IconButton, Keyboard, confirm, fill, load_layout
from companion.ui.packs.base import PackCardTile, PackScreen
from companion.ui.packs.card import PackCardPage


class PackGroupRow(BoxLayout):
    pass


class PackPage(PackScreen):
    def __init__(self, shell: Host, pack: Pack, *, new: bool = False) -> None:
        super().__init__(shell, pack)
        self._new = new

    def draw(self) -> None:
        pack = self.pack
        self._known, self._damaged = pack.faces, pack.damaged
        self.title, self.ids.summary.text = pack.label, pack.summary
        actions = [] if pack.ours else [IconButton(icon="pencil", name="Rename", act=self._ask_label)]
        if not pack.ours or pack.manifest.pictures or pack.manifest.names or pack.missing:
            actions.append(IconButton(icon="trash", name="Delete", act=self._ask_delete))
        fill(self.ids.actions, actions)
        buttons = [Button(text="Check the cards", icon="tick", act=self._check, disabled=not pack.faces)]
        if batches_to_teach(pack):
            buttons.append(Button(text="Go on teaching", icon="camera", kind="main", act=self.teach))
        elif pack.missing and pack.takes_replacements:
            buttons.append(Button(text="Print replacements", icon="printer", kind="main", act=self._replace))
        elif pack.ours:
            buttons.append(Button(text="Print this pack", icon="printer", kind="main", act=self._print))
        fill(self.ids.buttons, buttons)
        self.ids.buttons.width = dp(250) * len(buttons)
        sections = list(pack.description.sections)
        self.ids.cards.show(
            len(sections) or 1,
            lambda pages: [self._section(sections[n]) if sections else self._all_cards() for n in pages],
        )

    def left(self) -> None:
        # A pack that was begun and never shown a card is not worth a line in the list.
        if self._new and self.pack.folder.exists() and not as_stored(self.pack).pictures:
            delete_pack(self.pack.folder)

    def teach(self) -> None:
        from companion.ui.packs.teach import TeachPage

        self.shell.show(TeachPage(self.shell, self.pack))

    def _all_cards(self) -> Widget:
        cards = FittedGrid(aspect=1, gap=5)
        fill(cards, [self._tile(face, self.pack.title(face)) for face in self.pack.description.ids])
        return cards

    def _section(self, section: str) -> Widget:
        page = PackGroupRow()
        fill(page.ids.side, [self._name(section, 24), self._tile("back", self.pack.title("back"))])
        for group in self.pack.description.sections[section]:
            column = BoxLayout(orientation="vertical", spacing=dp(3))
            name = self._name(group, 18)
            name.size_hint_y, name.height = None, dp(48)
            fill(column, [name, *(self._tile(part, "") for part in self.pack.description.faces_of(group))])
            page.add_widget(column)
        return page

    def _name(self, group_or_section: str, points: int) -> Button:
        def keep(name: str) -> None:
            self.changed(rename(self.pack, group_or_section, name))

        title = self.pack.title(group_or_section)
        return Button(
            text=title,
            icon="pencil",
            points=points,
            act=lambda: self.shell.pop_up(Keyboard(f"Rename {title}", keep, longest=LONGEST_NAME)),
        )

    def _tile(self, face: str, text: str) -> PackCardTile:
        pack = self.pack
        tile = PackCardTile(name=pack.title(face), text=text, picture=pack.picture(face))
        tile.act = lambda: self.shell.show(PackCardPage(self.shell, self.pack, face))
        lost = pack.missing.get(face, 0)
        tile.faded = face not in self._known or lost == pack.description.copies(face)
        if face in self._damaged:
            tile.ribbon = "Damaged"
        elif lost:
            tile.ribbon = "Missing" if lost == pack.description.copies(face) else f"{lost} missing"
        elif face in pack.take_out:
            tile.ribbon, tile.ribbon_colour = "Take out", theme.TEAL
        elif tile.faded:
            tile.ribbon, tile.ribbon_colour = "Not taught", theme.SOFT_INK
        return tile

    def _check(self) -> None:
        from companion.ui.packs.check import CheckPage

        self.shell.show(CheckPage(self.shell, self.pack))

    def _replace(self) -> None:
        from companion.ui.packs.replacements import ReplacementsPage

        self.shell.show(ReplacementsPage(self.shell, self.pack, self.pack.missing))

    def _print(self) -> None:
        from companion.ui.device.stick import StickPage

        self.shell.show(page := StickPage(self.shell))
        page.choose_paper()

    def _ask_label(self) -> None:
        def keep(label: str) -> None:
            self.changed(relabel(self.pack, label, self.shell.home))

        self.shell.pop_up(Keyboard("Name this pack", keep, longest=LONGEST_NAME))

    def _ask_delete(self) -> None:
        def delete() -> None:
            delete_pack(self.pack.folder)
            self.shell.back()

        if self.pack.ours:
            words = (
                "Put this pack back as it came?",
                "Your names, kept views and missing cards are forgotten.",
                "Reset it",
            )
        else:
            detail = "Its pictures are gone for good. Games played with it stay in History."
            words = f"Delete {self.pack.label}?", detail, "Delete it"
        self.shell.pop_up(confirm(*words, delete))


load_layout(__file__)
