"""One pack, with all its cards."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.packs import Pack
from companion.packs.changes import as_stored, relabel, rename, set_groups, set_value
from companion.packs.deleting import delete_pack
from companion.packs.description import BACK, UNNAMED
from companion.packs.manifest import LONGEST_NAME
from companion.packs.teaching import IN_A_ROW, batches_to_teach, more_sets
from companion.rules.sets import USUAL_VALUE, VALUES
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.erasing import FINAL
from companion.ui.host import Host
from companion.ui.kit import Button, FittedGrid, IconButton, Keyboard, Stepper, confirm, fill, load_layout
from companion.ui.packs.base import PackCardTile, PackScreen
from companion.ui.packs.card import PackCardPage
from companion.ui.packs.kinds import ask_how_many
from companion.ui.packs.naming import NamingPage

SETS_ON_A_PAGE = 3


class PackGroupRow(BoxLayout):
    pass


class PackSetRow(BoxLayout):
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
        if pack.manifest.edition and not pack.open_ended:
            count = counted(len(pack.description.groups), pack.description.group_word)
            actions.insert(0, Button(text=count, size_hint_x=None, width=dp(130), act=self._ask_how_many))
        fill(self.ids.actions, actions)
        buttons = self._buttons()
        for button in buttons:
            button.points = 22 if len(buttons) < 3 else 18
        fill(self.ids.buttons, buttons)
        self.ids.buttons.width = dp(250 if len(buttons) < 3 else 200) * len(buttons)
        sets = list(pack.description.sets) if pack.open_ended else []
        pages: list[Callable[[], Widget]] = [
            partial(self._section, section) for section in pack.description.sections
        ]
        pages += [
            partial(self._sets, sets[at : at + SETS_ON_A_PAGE]) for at in range(0, len(sets), SETS_ON_A_PAGE)
        ]
        pages += [self._all_cards] * (pack.open_ended or not pages)
        self.ids.cards.show(len(pages), lambda numbers: [pages[number]() for number in numbers])

    def _buttons(self) -> list[Button]:
        pack, main = self.pack, partial(Button, kind="main")
        buttons = [Button(text="Check the cards", icon="tick", act=self._check, disabled=not pack.faces)]
        if not pack.ours:
            buttons.append(
                Button(text="Print a copy", icon="printer", act=self._copy, disabled=not pack.faces)
            )
        if pack.unnamed or UNNAMED in pack.damaged:
            buttons.append(main(text="Name the cards", icon="pencil", act=self._name_cards))
        elif batches_to_teach(pack, [BACK] * pack.open_ended):
            buttons.append(main(text="Go on teaching", icon="camera", act=self.teach))
        elif pack.open_ended:
            buttons += [main(text="Add sets", icon="camera", act=self.teach)] * bool(more_sets(pack))
        elif pack.missing:
            buttons.append(main(text="Print replacements", icon="printer", act=self._replace))
        elif pack.ours:
            buttons.append(main(text="Print this pack", icon="printer", act=self._copy))
        return buttons

    def left(self) -> None:
        # A pack that was begun and never shown a card is not worth a line in the list.
        if self._new and self.pack.folder.exists() and not as_stored(self.pack).pictures:
            delete_pack(self.pack.folder, self.pack.shelf)

    def teach(self) -> None:
        from companion.ui.packs.teach import TeachPage

        self.shell.show(TeachPage(self.shell, self.pack))

    def _all_cards(self) -> Widget:
        cards = FittedGrid(aspect=1, gap=5)
        faces = (BACK,) if self.pack.open_ended else self.pack.description.ids
        fill(cards, [self._tile(face, self.pack.title(face)) for face in faces])
        return cards

    def _sets(self, names: list[str]) -> Widget:
        page = BoxLayout(orientation="vertical", spacing=dp(6))
        fill(page, [*map(self._set, names), *(Widget() for _ in range(SETS_ON_A_PAGE - len(names)))])
        return page

    def _set(self, name: str) -> Widget:
        value = self.pack.manifest.values.get(name, USUAL_VALUE)
        row, title = PackSetRow(), self.pack.title(name)

        def ask_value() -> None:
            prompt = f"What is {title} worth?"
            self.shell.pop_up(
                Stepper(prompt, value, VALUES, lambda new: self.changed(set_value(self.pack, name, new)))
            )

        def remove() -> None:
            self.changed(set_groups(self.pack, [each for each in self.pack.description.sets if each != name]))

        row.ids.naming.add_widget(self._name(name, 20))
        worth = Button(text=counted(value, "point"), name=f"Value of {title}", points=18, act=ask_value)
        detail = f"Its name and pictures are erased. Games played with it stay in History. {FINAL}"
        sure = confirm(f"Remove {title}?", detail, "Remove it", remove)
        fill(
            row.ids.others,
            [worth, IconButton(icon="trash", name=f"Remove {title}", act=partial(self.shell.pop_up, sure))],
        )
        row.ids.cards.aspect = self.pack.aspect * 0.8 + 0.25
        fill(row.ids.cards, [self._tile(face, "") for face in self.pack.description.faces_of(name)])
        return row

    def _section(self, section: str) -> Widget:
        page = PackGroupRow()
        heading = self._name(section, 24) if self.pack.description.section_word else Widget()
        fill(page.ids.side, [heading, self._tile(BACK, self.pack.title(BACK))])
        for group in self.pack.description.sections[section]:
            column = BoxLayout(orientation="vertical", spacing=dp(3))
            name = self._name(group, 18)
            name.size_hint_y, name.height = None, dp(48)
            fill(column, [name, *(self._tile(part, "") for part in self.pack.description.faces_of(group))])
            page.add_widget(column)
        for _ in range(IN_A_ROW + 1 - len(page.children)):
            page.add_widget(Widget())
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
        from companion.ui.packs.printing import ReplacementsPage

        self.shell.show(ReplacementsPage(self.shell, self.pack, self.pack.missing))

    def _copy(self) -> None:
        from companion.ui.packs.printing import CopyPage

        self.shell.show(CopyPage(self.shell, self.pack))

    def _name_cards(self) -> None:
        self.shell.show(NamingPage(self.shell, self.pack))

    def _ask_how_many(self) -> None:
        def keep(groups: tuple[str, ...]) -> None:
            def change() -> None:
                self.changed(set_groups(self.pack, groups))

            cards = self.pack.description
            if lost := {cards.group_of(face) for face in self.pack.faces} - {None, *groups}:
                words = f"Forget the last {counted(len(lost), cards.group_word)}?"
                self.shell.pop_up(confirm(words, "Their pictures are gone for good.", "Forget them", change))
            else:
                change()

        ask_how_many(
            self.shell, self.shell.games.catalogue[self.pack.game], len(self.pack.description.groups), keep
        )

    def _ask_label(self) -> None:
        def keep(label: str) -> None:
            self.changed(relabel(self.pack, label, self.shell.home))

        self.shell.pop_up(Keyboard("Name this pack", keep, longest=LONGEST_NAME))

    def _ask_delete(self) -> None:
        def delete() -> None:
            delete_pack(self.pack.folder, self.pack.shelf)
            self.shell.back()

        if self.pack.ours:
            words = (
                "Put this pack back as it came?",
                "Your names, kept views and missing cards are forgotten.",
                "Reset it",
            )
        else:
            detail = f"Its pictures are erased. Games played with it stay in History. {FINAL}"
            words = f"Delete {self.pack.label}?", detail, "Delete it"
        self.shell.pop_up(confirm(*words, delete))


load_layout(__file__)
