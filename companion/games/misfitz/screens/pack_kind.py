"""Asks which edition an owner has, before the pack is taught or imported."""

from functools import partial

from companion.packs.description import Description, Edition, PackKind
from companion.ui.host import Host, KindChosen
from companion.ui.kit import Ask, Button
from companion.ui.packs.kinds import ask_how_many


def ask_edition(shell: Host, cards: Description, then: KindChosen) -> None:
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
        Button(text=shell.games.rules[cards.game].title, act=partial(then, PackKind(cards.game, True))),
        Button(text="Another edition", act=partial(ask_how_many, shell, cards, count // 2, ask_sections)),
    ]
    detail = f"Any edition with up to {count} {cards.group_word}s plays by the same rules."
    shell.pop_up(Ask("Which edition is it?", detail, answers))
