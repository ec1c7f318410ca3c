"""Naming the cards of a scan, one tap each."""

from collections.abc import Callable
from functools import partial

from companion.packs import Pack
from companion.packs.changes import forget_pictures, name_picture, set_groups
from companion.packs.description import BACK
from companion.packs.teaching import cards_to_name, new_set_ids
from companion.rules.families.model import SETS_IN_A_PACK
from companion.rules.words import counted
from companion.ui.kit import Button, load_layout
from companion.ui.packs.base import PackScreen


class NamingPage(PackScreen):
    def draw(self) -> None:
        pack = self.pack
        if not pack.unnamed:
            self.shell.back()
            return
        self._picture = pack.unnamed[0]
        self.title = f"Which {'set is this card in' if pack.open_ended else 'card is this'}?"
        self.ids.card.source, self.ids.left.text = (
            self._picture,
            f"{counted(len(pack.unnamed), 'card')} to name",
        )
        choices: list[Callable[[], Button]] = [partial(self._choice, face) for face in cards_to_name(pack)]
        if pack.open_ended and len(pack.description.sets) < SETS_IN_A_PACK[-1]:
            choices.insert(0, partial(Button, text="A new set", kind="main", act=self._begin_set))
        self.ids.choices.show(len(choices), lambda numbers: [choices[number]() for number in numbers], at=0)

    def turn(self) -> None:
        from companion.packs.adding_pictures import turn_picture

        self.changed(turn_picture(self.pack, self._picture))

    def discard(self) -> None:
        self.changed(forget_pictures(self.pack, [self._picture]))

    def _choice(self, face: str) -> Button:
        pack, group = self.pack, self.pack.description.group_of(face)
        shown = group if group and pack.open_ended else face
        # Our pictures would only mislead about another edition's figures.
        picture = (
            pack.picture(shown) if pack.open_ended or face == BACK or not pack.manifest.edition else None
        )
        return Button(text=pack.title(shown), picture=picture, points=16, act=partial(self._name, pack, face))

    def _name(self, pack: Pack, face: str) -> None:
        self.changed(name_picture(pack, self._picture, face))

    def _begin_set(self) -> None:
        sets = list(self.pack.description.sets)
        pack = set_groups(self.pack, [*sets, new := next(new_set_ids(sets))])
        self._name(pack, pack.description.faces_of(new)[0])


load_layout(__file__)
