"""Careless games of sets: laid askew, squared up, unseen, turned down, taken back, shown and swept."""

import math
from dataclasses import replace

from companion.games.cinderella.referee.game import GAME
from companion.games.cinderella.rules import model as cinderella
from companion.games.families.rules import model as families
from tests.companion.referee.careless import CarelessTable
from tests.companion.referee.stage import ASPECT
from vision.facts import BACK

SQUARED_UP, UNSURE_SETS, LAST_SETS_SWEPT_UP = 0.03, 0.02, 0.03


class CarelessSets(CarelessTable):
    size = 3
    never_listed = 0.0
    """The share of sets, besides last sets that are swept up. `careless` has a row with some."""

    def fan(self, name, seat, row, squared=False, sure=True):
        """Along the player's edge, give or take a card's length."""
        out_x, out_y = (value - 0.5 for value in self.seats[seat])
        apart = min(0.42, 1.7 / len(self.seats))
        along, inwards = (0, apart, -apart, 0)[row % 4], 0.8 if row % 4 < 3 else 0.45
        x = 0.5 + inwards * out_x - along * out_y / ASPECT * 1.3 + self.luck.gauss(0, 0.04) / ASPECT
        y = 0.5 + inwards * out_y + along * out_x + self.luck.gauss(0, 0.04)
        arm, places = (
            self.arm_of(seat),
            [0] if squared else [at - (self.size - 1) / 2 for at in range(self.size)],
        )
        return [self.card(name, x + 0.02 * place, y, sure, arm=arm) for place in places]

    def seen(self, name, seat, row, others):
        """What the camera makes of a set that is laid. One unsure set in four is taken for another."""
        sure = not self.chance(UNSURE_SETS)
        cards = self.fan(name, seat, row, self.chance(SQUARED_UP), sure)
        if not sure and others and self.chance(0.25):
            face = self.luck.choice(others)
            cards = [replace(card, face=face, others=(name,)) for card in cards]
        return [] if self.chance(self.never_listed) else cards


class CarelessCinderella(CarelessSets):
    def __init__(self, seed, players, never_listed=0.0):
        self.never_listed = never_listed
        super().__init__("cinderella", seed, players, play_mode={"press_to_pass": False}, hands=3)
        self.turns_down, self.takes_prizes = self.chance(0.2), self.chance(0.7)

    def play(self):
        while not self.truth.state.over:
            self.play_hand()
        return self.result()

    def play_hand(self):
        deal = self.truth.state.deals
        self.put(
            *(
                self.card(prize, 0.47 + 0.06 * at, 0.5)
                for at, prize in enumerate(self.truth.state.deal.prizes)
            )
        )
        self.pause(15, 25)
        while self.truth.state.deals == deal:
            state = self.truth.state
            seat, name = self.luck.choice(state.seats), self.luck.choice(GAME.open_sets(state))
            if self.chance(0.02) and not state.is_on_last_set(seat):
                shown = self.fan(self.luck.choice(GAME.open_sets(state)), seat, len(state.hand.sets(seat)))
                self.take(self.put(*shown, rest=1), rest=4)
            finals = self.luck.choice(state.deal.finals) if state.needs_finals(seat) else None
            self.lay(cinderella.Lay(seat, name, finals))
        self.end_hand(self.truth.state.finished[-1].laid)

    def lay(self, lay):
        before = self.truth.state
        last, others = (
            before.is_on_last_set(lay.seat),
            [each for each in GAME.open_sets(before) if each != lay.set],
        )
        cards = self.seen(lay.set, lay.seat, len(before.hand.sets(lay.seat)), others)
        self.truth = self.truth.then(lay)
        if last and self.chance(LAST_SETS_SWEPT_UP):
            return
        self.put(*cards, rest=1)
        if lay.finals and cards:
            x, y = cards[0].centre
            self.put(
                *(self.card(lay.finals, x + 0.03 * at, y + math.copysign(0.16, 0.5 - y)) for at in (0, 1))
            )
        prize = self.truth.state.hand.prize(lay.seat)
        if prize and not before.hand.prize(lay.seat) and self.takes_prizes:
            self.cards = [card for card in self.cards if card.face != prize]
            self.put(self.card(prize, *(0.5 + (value - 0.5) * 0.5 for value in self.seats[lay.seat])))
        self.pause(*((3, 10) if len(cards) == self.size else (9, 16)))
        if self.turns_down and cards and not last:
            self.cards.append(self.card(BACK, *cards[len(cards) // 2].centre))
            self.take(cards)
        if self.chance(0.01):
            self.restart_app()

    def end_hand(self, laid):
        unlaid = [name for name in self.truth.state.deal.sets if name not in laid]
        seat = self.luck.randrange(len(self.seats))
        if unlaid and self.chance(0.3):
            self.put(*self.fan(unlaid[0], seat, row=3), rest=2)
        while self.cards:
            self.take(self.cards[: self.luck.choice((6, 12, 99))], rest=self.luck.uniform(0.5, 2))
        if self.chance(0.2):
            self.pause(1, 3)
            self.go_to(seat, (0.5, 0.5))
            self.take(self.put(*self.fan(self.luck.choice(self.truth.state.deal.sets), seat, 0), rest=4))


class CarelessFamilies(CarelessSets):
    never_listed = 0.003
    """Here a set may be gathered up at once."""

    def __init__(self, seed, players):
        self.size = 2 + seed % 3
        super().__init__(
            "families", seed, players, sets=[f"set{number}" for number in range(11)], size=self.size
        )
        self.gathers = self.chance(0.5)

    def play(self):
        while not (state := self.truth.state).over:
            self.pause(*((1, 6) if len(state.to_lay) < 3 else (5, 40)))
            seat, name = self.luck.choice(state.seats), self.luck.choice(state.to_lay)
            if self.chance(0.05):
                self.take(self.put(self.card(self.luck.choice(state.to_lay), 0.5, 0.5), rest=2))
            self.truth = self.truth.then(families.Lay(seat, name))
            cards = self.seen(
                name, seat, len(state.sets(seat)) % 3, [each for each in state.to_lay if each != name]
            )
            self.put(*cards, rest=3 if len(cards) == self.size else 8)
            if self.gathers:
                self.take(cards)
            if self.chance(0.01):
                self.restart_app()
        return self.result()
