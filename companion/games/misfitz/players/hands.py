"""Decides a game of Misfitz from a shuffled pack."""

from random import Random

from companion.games.misfitz.rules import RULES
from companion.games.misfitz.rules.model import Figure, Play, State, WrongCard, cards_of, figure_of, part_of
from companion.rules.moves import Header, Move, Pass, Seat
from companion.rules.playthrough import Playthrough, begin

EAGERNESS = {"legs": 0, "head": 1, "body": 2}
"""A greedy player takes a trick if possible, and otherwise counters."""


class Hands:
    """The cards that the app never sees."""

    def __init__(self, header: Header, random: Random) -> None:
        self.playthrough: Playthrough[State] = begin(RULES, header)
        self.wrong_cards: dict[int, str] = {}
        """By move."""
        state = self.playthrough.state
        self._reserve = [card for figure in state.figures for card in cards_of(figure)]
        random.shuffle(self._reserve)
        self._held = [[self._reserve.pop() for _ in range(number)] for number in state.cards]

    def play_out(self, wrong_card_from: int | None) -> Playthrough[State]:
        while not self.playthrough.state.over:
            slip = wrong_card_from is not None and len(self.playthrough.moves) >= wrong_card_from
            wrong = self._wrong_card() if slip and not self.wrong_cards else None
            self.playthrough = self.playthrough.then(wrong or self._next_move())
        return self.playthrough

    def _fits(self, move: Move) -> bool:
        return self.playthrough.refusal(move) is None

    def _wrong_card(self) -> Move | None:
        state = self.playthrough.state
        for card in self._held[state.turn] if state.wanted else ():
            if not self._fits(Play(state.turn, card)):
                self.wrong_cards[len(self.playthrough.moves)] = card
                return WrongCard(state.turn)
        return None

    def _next_move(self) -> Move:
        state = self.playthrough.state
        for step in state.seats if state.options.to_the_holder else [0]:
            if move := self._from_hand((state.turn + step) % len(state.names)):
                return move
        if self._reserve and not state.extra_go:
            drawn = Play(state.turn, self._reserve.pop(), drawn=True)
            if self._fits(drawn):
                return drawn
            self._held[state.turn].append(drawn.card)
        return Pass(state.turn)

    def _from_hand(self, seat: Seat) -> Move | None:
        hand = self._held[seat]
        for figure in map(figure_of, hand):
            if all(card in hand for card in cards_of(figure)):
                hand[:] = [card for card in hand if figure_of(card) != figure]
                return Figure(seat, figure)
        for card in sorted(hand, key=lambda card: EAGERNESS[part_of(card)]):
            if self._fits(Play(seat, card)):
                hand.remove(card)
                return Play(seat, card)
        return None
