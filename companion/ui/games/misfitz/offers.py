"""The cards and figures that a Misfitz picker shows."""

from companion.rules.misfitz import play
from companion.rules.misfitz.model import Figure, Play, State, cards_of
from companion.rules.moves import IllegalMove, Move
from companion.ui.games.looks import Offer


def offers(state: State, field: str) -> list[Offer]:
    if field == "figure":
        heads = {figure: cards_of(figure)[0] for figure in state.figures}
        return [
            Offer(figure, head, _fits(state, Figure(state.turn, figure)))
            for figure, head in heads.items()
            if head not in state.played
        ]
    unplayed = [card for figure in state.figures for card in cards_of(figure) if card not in state.played]
    cards = [Offer(card, card, _fits(state, Play(state.turn, card))) for card in unplayed]
    return sorted(cards, key=lambda offer: (not offer.fits, offer.value not in state.wanted))


def _fits(state: State, move: Move) -> bool:
    try:
        play.apply(state, move)
    except IllegalMove:
        return False
    return True
