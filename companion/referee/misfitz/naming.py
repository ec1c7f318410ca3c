"""Which card an unsure or misread one may be. The rules order the choices; only a player chooses."""

from collections.abc import Callable
from functools import partial

from companion.referee.context import RefereeContext
from companion.referee.misfitz import laying
from companion.referee.questions import Choice, Question
from companion.referee.watched_table import WatchedTable
from companion.rules.misfitz.model import State, cards_of, figure_of
from vision.view import Lying

NEXT_TO = 1.2
"""Card lengths between the centres of two parts of a figure, butted or nearly."""
ON_A_PAGE = 12


def likely_cards(table: WatchedTable, state: State, card: Lying) -> list[str]:
    """What it looks like, with what fits first; then what the figure beside it wants."""
    fits = laying.fitting(state)
    looks = [face for face in (card.face, *card.others) if face in _unplayed(state)]
    beside = {figure_of(other.face) for other in table.everything if table.near(card, [other], NEXT_TO)}
    wanted = [face for face in state.wanted if figure_of(face) in beside or len(state.wanted) == 1]
    # The camera's own first guess keeps a place, so that a wrong card can be named as what it is.
    first = [face for face in looks if face in fits][:2] + looks[:1]
    return list(dict.fromkeys([*first, *wanted, *looks]))


def _unplayed(state: State) -> list[str]:
    return [card for figure in state.figures for card in cards_of(figure) if card not in state.played]


class CardPicker:
    """Every card still to be played, a page at a time."""

    def __init__(
        self, context: RefereeContext[State], state: State, likely: list[str], choose: Callable[[str], None]
    ) -> None:
        self._context, self._choose = context, choose
        self._faces = list(dict.fromkeys([*likely, *laying.fitting(state), *_unplayed(state)]))
        self._first = 0

    def ask(self) -> Question:
        page = self._faces[self._first : self._first + ON_A_PAGE]
        choices = [Choice(self._context.title(face), partial(self._choose, face), face) for face in page]
        if len(self._faces) > ON_A_PAGE:
            choices.append(Choice("More", self._turn_page))
        return Question("Which card is it?", (*choices, self._context.go_back()))

    def _turn_page(self) -> None:
        self._first = self._first + ON_A_PAGE if self._first + ON_A_PAGE < len(self._faces) else 0
