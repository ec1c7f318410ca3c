"""Choosing a card by its picture."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import StringProperty

from companion.packs import Pack
from companion.ui.game_ui import Offer
from companion.ui.kit import Button, Dialog, load_layout


class Picker(Dialog):
    """Those that fit come first, and the others are dimmed."""

    text = StringProperty()

    def __init__(
        self,
        text: str,
        offers: Sequence[Offer],
        pack: Pack,
        then: Callable[[str], object],
        others: Sequence[Button] = (),
    ) -> None:
        super().__init__(text=text)
        for button in (*others, Button(text="Cancel")):
            button.act, button.size_hint_x, button.points = self.closing(button.act), None, 18
            button.width = f"{40 + 9 * len(button.text)}dp"
            self.ids.heading.add_widget(button)

        def button_for(offer: Offer) -> Button:
            act = self.closing(partial(then, offer.value))
            look = {
                "kind": "plain" if offer.fits else "dim",
                "points": 14 if pack.description.landscape else 17,
            }
            return Button(text=pack.title(offer.value), picture=pack.picture(offer.face), act=act, **look)

        cards, fitting = self.ids.cards, sum(offer.fits for offer in offers)
        if pack.description.landscape:
            cards.columns, cards.rows = (6, 4) if fitting > 12 else (4, 3)
        else:
            cards.columns, cards.rows = (6, 2) if len(offers) > 4 else (max(len(offers), 1), 1)
        cards.show(len(offers), lambda numbers: [button_for(offers[number]) for number in numbers])


load_layout(__file__)
