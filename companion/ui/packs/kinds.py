"""Asks what kind of pack an owner has, before it is taught or imported."""

from collections.abc import Callable
from functools import partial

from companion.packs import DESCRIPTIONS, Description
from companion.packs.description import Edition, PackKind
from companion.rules import RULES
from companion.rules.families.model import SIZES
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Stepper

Then = Callable[[PackKind], object]


def ask_kind(shell: Host, detail: str, then: Then) -> None:
    def chosen(cards: Description) -> None:
        if cards.borrows:
            _ask_size(shell, cards, then)
        elif cards.of_edition:
            _ask_edition(shell, cards, then)
        else:
            _ask_alike(shell, cards, None, then)

    games = [Button(text=RULES[game].title, act=partial(chosen, each)) for game, each in DESCRIPTIONS.items()]
    shell.pop_up(Ask("Which game is your pack for?", detail, games))


def ask_how_many(
    shell: Host, cards: Description, now: int, then: Callable[[tuple[str, ...]], object]
) -> None:
    """`cards` are the game's usual ones, of which an edition has the first few groups."""
    groups = tuple(cards.sets)
    prompt = f"How many {cards.group_word}s are in the pack?"
    shell.pop_up(Stepper(prompt, now, range(1, len(groups) + 1), lambda count: then(groups[:count])))


def _ask_size(shell: Host, cards: Description, then: Then) -> None:
    sizes = [
        Button(text=str(size), points=28, act=partial(_ask_alike, shell, cards, Edition(size=size), then))
        for size in SIZES
    ]
    shell.pop_up(Ask("How many cards make a set?", "Most Happy Families and Quartets have 4.", sizes))


def _ask_alike(shell: Host, cards: Description, edition: Edition | None, then: Then) -> None:
    answers = [
        Button(text=text, act=partial(then, PackKind(cards.game, alike, edition)))
        for text, alike in (("The same picture", True), ("Different pictures", False))
    ]
    detail = "If they differ, every card is taught. If not, one of each will do."
    shell.pop_up(Ask("What do the cards of a set show?", detail, answers))


def _ask_edition(shell: Host, cards: Description, then: Then) -> None:
    def ask_sections(groups: tuple[str, ...]) -> None:
        answers = [
            Button(
                text=text, act=partial(then, PackKind(cards.game, True, Edition(groups, sections=sections)))
            )
            for text, sections in ((f"Yes, three to a {cards.section_word}", True), ("No", False))
        ]
        shell.pop_up(Ask(f"Do its {cards.group_word}s belong to {cards.section_word}s?", buttons=answers))

    count = len(cards.groups)
    answers = [
        Button(text=RULES[cards.game].title, act=partial(then, PackKind(cards.game, True))),
        Button(text="Another edition", act=partial(ask_how_many, shell, cards, count // 2, ask_sections)),
    ]
    detail = f"Any edition with up to {count} {cards.group_word}s plays by the same rules."
    shell.pop_up(Ask("Which edition is it?", detail, answers))
