"""Asks how large an owner's sets are, before the pack is taught or imported."""

from functools import partial

from companion.packs.description import Description, Edition
from companion.rules.sets import SIZES
from companion.ui.host import Host, KindChosen
from companion.ui.kit import Ask, Button
from companion.ui.packs.kinds import ask_alike


def ask_size(shell: Host, cards: Description, then: KindChosen) -> None:
    sizes = [
        Button(text=str(size), points=28, act=partial(ask_alike, shell, cards, Edition(size=size), then))
        for size in SIZES
    ]
    shell.pop_up(Ask("How many cards make a set?", "Most Happy Families and Quartets have 4.", sizes))
