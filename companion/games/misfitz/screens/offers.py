"""The cards, figures and kinds of move that Misfitz's pickers show."""

from msgspec.structs import replace

from companion.games.misfitz.rules import play
from companion.games.misfitz.rules.model import (
    Figure,
    HeldBack,
    Play,
    State,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
)
from companion.rules.moves import Adjust, IllegalMove, Move, Pass
from companion.ui.game_ui import Offer


def offers(state: State, field: str) -> list[Offer]:
    if field == "figure":
        seats = state.seats if state.options.to_the_holder else [state.turn]
        heads = {figure: cards_of(figure)[0] for figure in state.figures}
        return [
            Offer(figure, head, any(_fits(state, Figure(seat, figure)) for seat in seats))
            for figure, head in heads.items()
            if head not in state.played
        ]
    unplayed = [card for figure in state.figures for card in cards_of(figure) if card not in state.played]
    cards = [Offer(card, card, _fits(state, Play(state.turn, card))) for card in unplayed]
    return sorted(cards, key=lambda offer: (not offer.fits, offer.value not in state.wanted))


def needless_moves(state: State) -> set[type[Move]]:
    needless: set[type[Move]] = set() if state.has_turns else {Pass, HeldBack}
    return needless if state.options.has_counters else needless | {WrongCard, HeldBack, Adjust}


def _fits(state: State, move: Move) -> bool:
    try:
        play.apply(state, move)
    except IllegalMove:
        return False
    return True


def carry_along(old: Move, new: Move, later: Move) -> Move:
    """When a head was mis-tapped, its body and legs were tapped on the wrong figure too."""
    if isinstance(old, Play) and isinstance(new, Play) and isinstance(later, Play):
        figure = figure_of(new.card if figure_of(later.card) == figure_of(old.card) else later.card)
        return replace(later, card=f"{figure}-{part_of(later.card)}")
    return later
