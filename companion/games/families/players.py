"""Simulated players of Families, who ask each other for cards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from PIL import Image

from companion.demo.players import Cue, Due, Players, SimulatedPress
from companion.demo.things import Thing, fan, figure
from companion.games.families.cards import header_options
from companion.games.families.rules import RULES
from companion.games.families.rules.model import Lay, State, Turn
from companion.packs import Pack
from companion.rules.moves import Header, Seat
from companion.rules.playthrough import Playthrough, begin

ROOM, FORWARD = 3400, 200
"""Pixels of the table's edge that all the players share, and from the edge to a set."""
REMEMBERING = 0.2
"""The share of asks that go to somebody who is known to have a card of that set."""


class FamiliesPlayers(Players):
    rules = RULES

    @staticmethod
    def options(given: Mapping[str, object], pack: Pack) -> dict[str, object]:
        return header_options(pack) | dict(given)

    def decide(self, header: Header) -> Playthrough[State]:
        playthrough: Playthrough[State] = begin(RULES, header)
        seats, size = playthrough.state.seats, playthrough.state.size
        pack = [*playthrough.state.values] * size
        self.random.shuffle(pack)
        hands = [Counter(pack[seat :: len(seats)]) for seat in seats]
        while not playthrough.state.over:
            seat = playthrough.state.turn
            if whole := next((name for name, held in hands[seat].items() if held == size), None):
                del hands[seat][whole]
                playthrough = playthrough.then(Lay(seat, whole))
                continue
            wanted = max(hands[seat], key=hands[seat].__getitem__, default="")
            others = [each for each in seats if each != seat and hands[each]]
            holders = [each for each in others if hands[each][wanted]]
            asked = self.random.choice(holders if holders and self.random.random() < REMEMBERING else others)
            if asked in holders:
                hands[asked] -= Counter([wanted])
                hands[seat][wanted] += 1
            else:
                playthrough = playthrough.then(Turn(asked))
        return playthrough

    def lay_out(self) -> None:
        self._rows: dict[Seat, list[list[Thing]]] = {seat: [] for seat in self.playthrough.state.seats}

    def act(self, index: int) -> Iterator[Cue]:
        move = self.playthrough.moves[index]
        if isinstance(move, Lay):
            self._lay(move, squared=index == self.first_chance(Lay, self.habits.slips.squared_set))
        elif isinstance(move, Turn):
            self.table.wait(1)
            yield SimulatedPress(move.seat)
        yield Due()

    def _lay(self, lay: Lay, squared: bool) -> None:
        """A player whose row is full puts those sets away first."""
        size, row, chair = self.playthrough.state.size, self._rows[lay.seat], self.table.chairs[lay.seat]
        faces = [face for face in self.table.faces if face.rpartition("-")[0] == lay.set] or [lay.set] * size
        length = self.table.setting.card_length
        step = length * (0.55 if self._landscape else 0.36)
        pitch = length + (0 if self._landscape and size <= 3 else step * (size - 1)) + 40
        columns = max(1, min(int(ROOM / len(self._rows) / pitch), 4))
        if len(row) == columns:
            self.table.take(lay.seat, [thing for laid in row for thing in laid])
            row.clear()
        place = chair.in_row(len(row), columns, pitch, FORWARD)
        if self._landscape and size <= 3 and not squared:
            row.append(self.by_hand(figure(faces, *place, chair.turn)))
        else:
            spread = (2, 0) if squared else (step, self.random.uniform(2, 9))
            row.append(self.by_hand(fan(faces, *place, chair.turn, *spread)))
        self.table.lay(lay.seat, row[-1])

    @cached_property
    def _landscape(self) -> bool:
        with Image.open(next(iter(self.table.faces.values()))[0]) as picture:
            return picture.width > picture.height
