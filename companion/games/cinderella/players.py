"""Simulated players of Cinderella."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from companion.demo.players import Cue, Due, Players, SimulatedPress
from companion.demo.simulated_table import Errand
from companion.demo.things import Point, Thing, card, fan
from companion.games.cinderella.rules import RULES
from companion.games.cinderella.rules.model import FINALS, VALUES, Hand, Lay, State
from companion.rules.moves import Adjust, Header, Move, Pass
from companion.rules.playthrough import Playthrough, begin
from vision.facts import BACK

LONGEST_HAND = 45
"""Turns. Greedy players can hoard what the others need for ever, so a longer hand is shuffled again."""
SET_PITCH, FIRST_ROW, SECOND_ROW = 290, 150, 365
"""Pixels between a player's sets, from the edge to them, and from the edge to a prize or the finals."""
ONE_AT_A_TIME = 0.2
"""The share of sets that are laid card by card."""


class CinderellaPlayers(Players):
    rules = RULES

    def decide(self, header: Header) -> Playthrough[State]:
        playthrough: Playthrough[State] = begin(RULES, header)
        while not playthrough.state.over:
            playthrough = _play_hand(playthrough, self.random) or playthrough
        return playthrough

    def gist(self, move: Move) -> tuple[object, ...] | None:
        unheeded = isinstance(move, Pass) and self.playthrough.rules.silent_passes(self.playthrough.state)
        return None if unheeded or isinstance(move, Adjust) else super().gist(move)

    def lay_out(self) -> None:
        self.table.show([*self.table.lying, *self._prizes()], rest=0)

    def act(self, index: int) -> Iterator[Cue]:
        move, before, after = self.playthrough.moves[index], *self.playthrough.states[index : index + 2]
        if isinstance(move, Pass):
            self._pass_two(move.seat)
            if self.habits.press_to_pass or self.gist(move):
                yield SimulatedPress(move.seat)
                yield Due()
            return
        assert isinstance(move, Lay)
        self._lay(move, before, squared=index == self.first_chance(Lay, self.habits.slips.squared_set))
        yield Due()
        hand: Hand = after.finished[-1] if after.deals > before.deals else after.hand
        if (prize := hand.prize(move.seat)) and not before.hand.prize(move.seat):
            place = card(prize, *self._place(move.seat, 0, SECOND_ROW), self.table.chairs[move.seat].turn)
            self.table.move(move.seat, self.showing(prize), self.by_hand(place, 4), rest=0.3)
        if hand.out is None:
            self._pass_two(move.seat)
        elif not after.over:
            self.table.wait(3)
            self.table.sweep()
            self.table.lay(after.dealer, self._prizes())

    def _prizes(self) -> list[Thing]:
        return self.by_hand(fan(self.playthrough.state.deal.prizes, 0.5, 0.5, step=150, bend=0), 3)

    def _lay(self, lay: Lay, state: State, squared: bool) -> None:
        seat, laid = lay.seat, len(state.hand.sets(lay.seat))
        turn = self.table.chairs[seat].turn + self.random.gauss(0, 3 * self.habits.untidiness)
        step, bend = self.random.uniform(56, 76), self.random.uniform(2, 13)
        place = self._place(seat, laid, FIRST_ROW)
        cards = (
            fan(lay.set, *place, turn, 2, 0)
            if squared
            else self.by_hand(fan(lay.set, *place, turn, step, bend))
        )
        if self.random.random() < ONE_AT_A_TIME:
            while len(cards) > 1:
                self.table.lay(seat, [cards.pop(0)], rest=self.random.uniform(0.1, 0.7))
        if lay.finals:
            self.table.lay(seat, cards, rest=0.2)
            cards = self.by_hand(fan([lay.finals] * 2, *self._place(seat, laid, SECOND_ROW), turn, 80))
        self.table.lay(seat, cards)

    def _pass_two(self, seat: int) -> None:
        left = (seat + 1) % len(self.table.chairs)
        (x, y), (to_x, to_y) = (self._place(each, 0.5, 560) for each in (seat, left))
        # Clear of the prizes, which lie in the middle.
        across = (x + to_x) / 2 - 0.5
        place = 0.5 + max(abs(across), 0.15) * (1 if across > 0 else -1), (y + to_y) / 2
        cards = self.by_hand(fan([BACK] * 2, *place, self.random.uniform(0, 360), 25), 4)
        self.table.run(Errand(seat, put=cards), rest=None)
        self.table.take(left, cards, rest=0.2)

    def _place(self, seat: int, column: float, forward: float) -> Point:
        columns = self.playthrough.state.deal.sets_to_go_out
        return self.table.chairs[seat].in_row(column, columns, SET_PITCH, forward)


def _play_hand(playthrough: Playthrough[State], random: Random) -> Playthrough[State] | None:
    start = playthrough.state
    deal, players = start.deal, len(start.names)
    pack = [*deal.sets * 3, *deal.finals * 2]
    random.shuffle(pack)
    hands = [Counter(pack[seat * deal.each : (seat + 1) * deal.each]) for seat in start.seats]
    hands[start.dealer].update(pack[players * deal.each :])
    for turns in range(LONGEST_HAND):
        seat = playthrough.state.turn
        lay = _best_lay(playthrough.state, hands[seat]) if turns >= players else None
        playthrough = playthrough.then(lay or Pass(seat))
        if playthrough.state.deals > start.deals:
            return playthrough
        if lay:
            del hands[seat][lay.set]
        given = _least_wanted(hands[seat], playthrough.state.hand.prize(seat) is None, random)
        hands[seat] -= given
        hands[(seat + 1) % players] += given
    return None


def _best_lay(state: State, hand: Counter[str]) -> Lay | None:
    sets = [face for face, copies in hand.items() if copies == 3]
    if not sets:
        return None
    best = max(sets, key=VALUES.__getitem__)
    if not state.needs_finals(state.turn):
        return Lay(state.turn, best)
    pair = next((final for final in FINALS if hand[final] == 2), None)
    return Lay(state.turn, best, pair) if pair else None


def _least_wanted(hand: Counter[str], wants_finals: bool, random: Random) -> Counter[str]:
    """Two cards to pass, never both finals."""

    def worth(face: str) -> float:
        useful = wants_finals or face not in FINALS
        return useful * hand[face] + random.uniform(0, 1.2)

    first, *rest = sorted(hand.elements(), key=worth)
    second = next((face for face in rest if first not in FINALS or face not in FINALS), rest[0])
    return Counter([first, second])
