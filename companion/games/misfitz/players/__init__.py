"""Simulated players of Fairy Legend Misfitz."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from companion.demo.players import Cue, Due, Players, SimulatedPress
from companion.demo.simulated_table import Errand
from companion.demo.things import Point, Thing, card, distance, figure, middle
from companion.games.misfitz.players.hands import Hands
from companion.games.misfitz.players.layout import POOL, RESERVE, Counters, figure_places, tricks_place
from companion.games.misfitz.rules import RULES
from companion.games.misfitz.rules.model import (
    PARTS,
    Count,
    Figure,
    Play,
    State,
    cards_of,
    figure_of,
    part_of,
)
from companion.rules.moves import Adjust, Header, Move, Pass
from companion.rules.playthrough import Playthrough
from vision.facts import BACK

PILE_DEPTH = 6
"""Cards of the reserve that are drawn; those below would not show."""
SHOWING = 1.5
"""Seconds for which a whole figure lies, for the other players to check it."""
NOTICING = 8.0
"""Seconds for which a wrong card lies."""
KNOCK, ASKEW = 12, 35
"""Pixels that a knock shifts the reserve as a rule, and that it strays before somebody puts it back."""


class MisfitzPlayers(Players):
    rules = RULES
    pool = POOL
    can_play_hands_free = True

    def decide(self, header: Header) -> Playthrough[State]:
        self._hands = Hands(header, self.random)
        return self._hands.play_out(self.habits.slips.wrong_card)

    def gist(self, move: Move) -> tuple[object, ...] | None:
        if isinstance(move, Play) and not move.aside:
            return Play, move.seat, move.card
        return None if isinstance(move, Count | Adjust) else super().gist(move)

    def lay_out(self) -> None:
        state: State = self.playthrough.states[0]
        self._counters = Counters(self.table.chairs, state.counters, state.pool, self.random)
        self._reserve = self._pile(min(state.reserve, PILE_DEPTH))
        self._open: dict[str, Point] = {}
        counters = self._counters.things if state.options.has_counters else []
        self.table.show([*self.table.lying, *counters, *self._reserve], rest=0)

    def act(self, index: int) -> Iterator[Cue]:
        move, before, after = self.playthrough.moves[index], *self.playthrough.states[index : index + 2]
        seat = move.seat if isinstance(move, Play | Figure) else before.turn
        scooped = False
        if after.reserve < before.reserve:
            self._draw(seat, after.reserve)
        if isinstance(move, Pass):
            if index != self._forgotten_pass:
                yield SimulatedPress(seat)
                yield Due()
            self.table.wait(0 if after.payments else 0.5)
        elif isinstance(move, Play):
            if move.drawn and index != self._unmarked_draw:
                yield SimulatedPress(seat, long=True)
            laid = self._placed(figure_of(move.card), part_of(move.card))
            if scooped := part_of(move.card) == "legs" and self.random.random() < self.habits.scooping:
                self.table.run(Errand(seat, put=laid), rest=None)
            else:
                self.table.lay(seat, laid)
            yield Due()
        elif isinstance(move, Figure):
            self.table.lay(seat, self._placed(move.figure, *PARTS))
            yield Due()
        else:
            self._lay_wrong_card(seat, self._hands.wrong_cards[index], before.wanted[0])
            yield Due()
            self.table.take(seat, self.showing(self._hands.wrong_cards[index]), rest=0.2)
        if after.tricks != before.tricks:
            if not scooped:
                self.table.wait(SHOWING if isinstance(move, Figure) else 0.3)
            self._take_trick(seat, after.tricks[seat][-1])
        for _, payments in groupby(after.payments, key=lambda payment: payment.clause):
            self.table.run(*map(self._counters.errand, payments), rest=0.2)
        if self._reserve and not after.over and distance(middle(self._reserve), RESERVE) > ASKEW:
            self._tidy_reserve()

    @cached_property
    def _forgotten_pass(self) -> int | None:
        """One that a card follows, whose arm shows the app that a pass was missed."""
        moves, start = self.playthrough.moves, self.habits.slips.forgotten_pass
        chances = () if start is None else range(start, len(moves) - 1)
        return next(
            (n for n in chances if isinstance(moves[n], Pass) and isinstance(moves[n + 1], Play)), None
        )

    @cached_property
    def _unmarked_draw(self) -> int | None:
        moves, start = self.playthrough.moves, self.habits.slips.unmarked_draw
        chances = () if start is None else range(start, len(moves))
        return next((index for index in chances if getattr(moves[index], "drawn", False)), None)

    def _draw(self, seat: int, left: int) -> None:
        top = self._reserve.pop()
        if left > len(self._reserve):
            self._reserve.insert(0, self.by_hand([self._reserve[0]], 0.3)[0])
            self.table.lying = self._reserve[0], *self.table.lying
        self.table.take(seat, [top], rest=0.2)
        if self.random.random() < self.habits.knocking:
            right, down, turn = (self.random.gauss(0, size) for size in (KNOCK, KNOCK, KNOCK / 3))
            knocked = {each: each.shifted(right, down, turn) for each in self._reserve}
            self.table.lying = tuple(knocked.get(each, each) for each in self.table.lying)
            self._reserve = list(knocked.values())

    def _tidy_reserve(self) -> None:
        """A visit to the reserve that is no move."""
        askew, self._reserve = self._reserve, self._pile(len(self._reserve))
        self.table.move(self.table.nearest(RESERVE), askew, self._reserve, rest=0.2)

    def _pile(self, cards: int) -> list[Thing]:
        return self.by_hand(card(BACK, *RESERVE, 90) * cards, 2)

    def _placed(self, name: str, *parts: str) -> list[Thing]:
        if name not in self._open:
            free = (place for place in figure_places() if place not in self._open.values())
            self._open[name] = min(free, key=lambda place: distance(place, (0.55, 0.5)))
        whole = figure(cards_of(name), *self._open[name])
        return self.by_hand([whole[PARTS.index(part)] for part in parts])

    def _lay_wrong_card(self, seat: int, face: str, wanted: str) -> None:
        place = figure([face] * len(PARTS), *self._open[figure_of(wanted)])[PARTS.index(part_of(wanted))]
        self.table.lay(seat, self.by_hand([place]))
        # Players who never look at the app take this long to see it for themselves.
        self.table.wait(0 if self.habits.press_to_pass else NOTICING)

    def _take_trick(self, seat: int, name: str) -> None:
        chair = self.table.chairs[seat]
        pile = self.by_hand(card(BACK, *tricks_place(chair), chair.turn) * len(PARTS), 3)
        self.table.run(Errand(seat, self.showing(*cards_of(name)), pile), rest=0.2)
        del self._open[name]
