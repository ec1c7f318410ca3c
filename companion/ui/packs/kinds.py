"""Asks what kind of pack an owner has, before it is taught or imported."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.packs import Description
from companion.packs.description import Edition, PackKind
from companion.play.game import Game
from companion.ui.host import Host, KindChosen
from companion.ui.kit import Ask, Button, Stepper


def ask_kind(shell: Host, detail: str, then: KindChosen) -> None:
    def chosen(game: Game[Any]) -> None:
        if ask := shell.game_screens[game.rules.name].ask_pack_kind:
            ask(shell, game.cards, then)
        else:
            ask_alike(shell, game.cards, None, then)

    games = [Button(text=game.rules.title, act=partial(chosen, game)) for game in shell.games]
    shell.pop_up(Ask("Which game is your pack for?", detail, games))


def ask_how_many(
    shell: Host, cards: Description, now: int, then: Callable[[tuple[str, ...]], object]
) -> None:
    """`cards` are the game's usual ones, of which an edition has the first few groups."""
    groups = tuple(cards.sets)
    prompt = f"How many {cards.group_word}s are in the pack?"
    shell.pop_up(Stepper(prompt, now, range(1, len(groups) + 1), lambda count: then(groups[:count])))


def ask_alike(shell: Host, cards: Description, edition: Edition | None, then: KindChosen) -> None:
    answers = [
        Button(text=text, act=partial(then, PackKind(cards.game, alike, edition)))
        for text, alike in (("The same picture", True), ("Different pictures", False))
    ]
    detail = "If they differ, every card is taught. If not, one of each will do."
    shell.pop_up(Ask("What do the cards of a set show?", detail, answers))
