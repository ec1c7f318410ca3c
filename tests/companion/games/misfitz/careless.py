"""A careless game of Misfitz, with real hands of cards, a reserve, a pool and, at half the tables, piles."""

from dataclasses import replace

from companion.games.misfitz.rules.model import (
    PARTS,
    Figure,
    Play,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
)
from companion.rules.moves import Pass
from tests.companion.referee.careless import (
    GATHERING_ARM,
    LISTED_LATE,
    NEVER_LISTED,
    UNSURE,
    VISITS_MISSED,
    CarelessTable,
)
from tests.companion.referee.stage import SHORT
from vision.facts import BACK, Count
from vision.view import Activity

POOL, RESERVE = (0.42, 0.5), (0.58, 0.5)
POOL_AREA = ((0.37, 0.44), (0.47, 0.44), (0.47, 0.56), (0.37, 0.56))
PLACES = [(0.26 + 0.088 * column, top) for top in (0.22, 0.6) for column in range(6)] + [
    (x, 0.41) for x in (0.26, 0.69, 0.78)
]
"""For open figures. With all of them taken, others lie further out."""
FURTHER = [(x, top) for x in (0.04, 0.125, 0.87, 0.955) for top in (0.05, 0.72)] + [(0.15, 0.41)]
MIDDLE = (0.5, 0.38), (0.5, 0.62)

# The camera's faults, as `hard_table` counts them from the real watcher's output.
FALSE_DRAWS, FALSE_PAYMENTS, FALSE_REACHES = 0.038, 0.034, 0.31
SCOOPED, SCOOPS_LATE, HELD_FANS = 0.3, 0.021, 0.002
PILES_MISSED, PILES_WRONG = 0.9, 0.02
NOT_COUNTED, MISCOUNTED = 0.063, 0.004
# Those that its films do not show.
REFILLS_MISSED, SAME_GLARE = 0.4, 0.2


class CarelessMisfitz(CarelessTable):
    def __init__(self, seed, players, *, presses=False, real_counters=True, **options):
        play_mode = {"hands_free": not presses, "real_counters": real_counters}
        self.later = []
        """What the camera will report only at a later time."""
        super().__init__("misfitz", seed, players, play_mode=play_mode, **options)
        state = self.truth.state
        pack = [card for figure in state.figures for card in cards_of(figure)]
        self.luck.shuffle(pack)
        self.hands = [[pack.pop() for _ in range(held)] for held in state.cards]
        self.stock, self.counters, self.presses = pack, 0, presses
        self.own_buttons, self.keeps_piles = self.chance(0.5), self.chance(0.5)
        self.reserve, self.piles, self.places, self.in_glare = [], {}, {}, set()
        self.pool_area = POOL_AREA if real_counters and state.options.has_counters else None

    def play(self):
        self.deal()
        while not self.truth.state.over:
            self.take_turn()
        for hand in self.hands if self.chance(0.3) else ():
            self.pause(1, 4)
            self.put(*(self.part(face, None) for face in hand[:2]))
        return self.result()

    def deal(self):
        self.pool = Count(0, True) if self.pool_area else None
        self.nudge_reserve()
        for _ in range(6):
            self.go_to(self.truth.state.dealer, RESERVE)
        for seat in self.truth.state.seats:
            self.pay(seat, 5)
        self.pause(5, 10)

    def take_turn(self):
        state = self.truth.state
        seat, hand = state.turn, self.hands[state.turn]
        self.pause(*((10, 30) if self.chance(0.003) else (0.5, 2.5)))
        self.mislead(seat)
        self.fumble(seat)
        holders = [(seat + step) % len(self.hands) for step in range(len(self.hands))]
        for holder in holders if state.options.to_the_holder else [seat]:
            if move := self.best_move(holder):
                return self.lay(move)
        if self.stock and not state.extra_go:
            hand.append(self.stock.pop())
            self.go_to(seat, RESERVE)
            if not self.stock or self.chance(0.1):
                self.nudge_reserve()
            self.pause(0.5, 1.5 if len(state.wanted) == 1 else 4)
            if not self.truth.refusal(drawn := Play(seat, hand[-1], drawn=True)):
                if self.presses and self.chance(0.5):
                    self.referee.press(seat if self.own_buttons else None, long=True)
                return self.lay(drawn)
        return self.pass_(seat)

    def best_move(self, seat):
        hand, wanted = self.hands[seat], self.truth.state.wanted
        whole = [
            Figure(seat, figure_of(card)) for card in hand if set(cards_of(figure_of(card))) <= set(hand)
        ]
        fitting = [card for card in hand if card in wanted or part_of(card) == "head"]
        cards = [Play(seat, card) for card in sorted(fitting, key=lambda card: -PARTS.index(part_of(card)))]
        return next((move for move in whole + cards if not self.truth.refusal(move)), None)

    def pass_(self, seat):
        self.truth = self.truth.then(Pass(seat))
        presses, before_paying = self.chance(0.9 if self.presses else 0.03), self.chance(0.5)
        if presses and before_paying:
            self.push_button(seat)
        self.settle_up()
        if presses and not before_paying:
            self.push_button(seat)

    def push_button(self, seat):
        for delay in (0, 0.2)[: 1 + self.chance(0.03)]:
            self.referee.press(seat if self.own_buttons else None, at=self.now + delay)
        self.wait(0.5)

    def lay(self, move):
        faces, seat = cards_of(move.figure) if isinstance(move, Figure) else (move.card,), move.seat
        self.hands[seat] = [card for card in self.hands[seat] if card not in faces]
        self.truth = self.truth.then(move)
        figure, wins, arm = figure_of(faces[0]), part_of(faces[-1]) == "legs", self.arm_of(seat)
        place = self.part(faces[-1], None).centre
        self.stir(Activity.HAND, *place)
        if not (len(faces) == 1 and wins and self.chance(SCOOPED)):
            self.wait(0.5) if self.chance(0.1) else self.reach(arm, place, rest=0)
            self.show_cards([self.part(face, arm, sure=not self.chance(UNSURE)) for face in faces])
            self.pause(*((0.5, 2.5) if wins else (0, 0)))
        if wins:
            self.gather(figure, seat, place)
        self.settle_up()

    def show_cards(self, cards):
        figure = figure_of(cards[0].face)
        if self.chance(SAME_GLARE if figure in self.in_glare else NEVER_LISTED):
            self.in_glare.add(figure)
            self.put()
        elif self.chance(LISTED_LATE):
            self.later.append(
                (self.now + self.luck.uniform(5, 30), [], [replace(each, reach=None) for each in cards])
            )
            self.put()
        elif self.chance(0.003):
            self.cards += cards
            self.restart_app()
            self.wait(7)
        else:
            self.put(*(card for card in cards if len(cards) == 1 or not self.chance(NEVER_LISTED)), rest=0)

    def gather(self, figure, seat, place):
        self.later = [each for each in self.later if all(figure_of(card.face) != figure for card in each[2])]
        self.go_to(seat, (place[0], place[1] - SHORT), GATHERING_ARM)
        gone = [card for card in self.cards if figure_of(card.face) == figure]
        if self.chance(SCOOPS_LATE):
            self.later.append((self.now + self.luck.uniform(6, 10), gone, []))
        self.take([] if self.later and self.later[-1][1] is gone else gone, rest=0)
        if self.keeps_piles and not self.chance(PILES_MISSED):
            owner = (seat + self.chance(PILES_WRONG)) % len(self.seats)
            x, y = (0.5 + (value - 0.5) * 0.93 for value in self.seats[owner])
            self.cards = [card for card in self.cards if card != self.piles.get(owner)]
            self.piles[owner] = self.card(BACK, x, y, arm=seat)
            self.reach(seat, (x, y), rest=0, goes_on=True)
            self.put(self.piles[owner], rest=0)

    def mislead(self, seat):
        """What the camera makes of shadows, resting hands and cards that are held face up."""
        figures = [card.centre for card in self.cards if card.face != BACK]
        false = (
            (FALSE_DRAWS, RESERVE),
            (FALSE_PAYMENTS, POOL),
            (FALSE_REACHES, self.luck.choice([*figures[:1], self.luck.choice(MIDDLE)])),
        )
        for how_often, place in false:
            if place and self.chance(how_often):
                self.reach(self.luck.randrange(len(self.hands)), place, rest=0)
                self.recount(place is POOL)
        if self.chance(HELD_FANS):
            holder = self.luck.randrange(len(self.hands))
            x, y = (0.5 + (value - 0.5) * 0.8 for value in self.seats[holder])
            shown = self.luck.sample(
                self.hands[holder], min(len(self.hands[holder]), self.luck.choice((1, 1, 2)))
            )
            fan = [
                self.card(face, x + 0.02 * at, y, self.chance(0.5), arm=holder)
                for at, face in enumerate(shown)
            ]
            self.cards += fan
            self.later.append((self.now + self.luck.uniform(2, 9), fan, []))

    def fumble(self, seat):
        state = self.truth.state
        wrong = [card for card in self.hands[seat] if part_of(card) != "head" and card not in state.wanted]
        if wrong and self.chance(0.005):
            card = self.put(self.part(wrong[0], self.arm_of(seat)), rest=self.luck.uniform(0.5, 3))
            self.take(card)
            if state.options.has_counters and self.chance(0.3):
                self.fine(seat)
        move = self.best_move(seat)
        if isinstance(move, Play) and len(self.hands[seat]) > 1 and self.chance(0.01):
            card = self.put(self.part(move.card, self.arm_of(seat)), rest=1)
            self.go_to(seat, card[0].centre)
            self.take(card, rest=2)

    def fine(self, seat):
        """With real counters, half the players pay and never tap."""
        self.truth = self.truth.then(WrongCard(seat))
        if not self.pool_area or self.chance(0.5):
            self.referee.propose(WrongCard(seat, by="touch"))
        self.settle_up()

    def settle_up(self):
        payments = self.truth.state.payments
        for payment in payments:
            self.pay(payment.seat, -payment.amount, REFILLS_MISSED if len(payments) > 2 else VISITS_MISSED)

    def pay(self, seat, amount, missed=VISITS_MISSED):
        if self.pool_area:
            self.pause(0.3, 1)
            self.counters, self.pool = self.counters + amount, None
            self.go_to(seat, POOL, missed=missed)
            self.recount(True)

    def recount(self, touched):
        if touched and self.pool_area:
            self.pool = Count(self.counters - self.chance(MISCOUNTED), not self.chance(NOT_COUNTED))
            self.wait(0.5)

    def nudge_reserve(self):
        self.cards = [card for card in self.cards if card not in self.reserve]
        x, y = (value + self.luck.uniform(-0.015, 0.015) for value in RESERVE)
        self.reserve = [self.card(BACK, x, y)] if self.stock else []
        self.cards += self.reserve

    def renumber(self):
        old = self.cards
        super().renumber()
        new = dict(zip(old, self.cards, strict=True))
        self.reserve, self.piles = (
            [new[card] for card in self.reserve],
            {seat: new[card] for seat, card in self.piles.items()},
        )
        self.later = [(at, [new.get(card) for card in gone], come) for at, gone, come in self.later]

    def part(self, face, arm, sure=True):
        figure, played = figure_of(face), self.truth.state.played
        if figure not in self.places:
            shown = {figure_of(card.face) for card in self.cards}
            self.places = {
                each: place
                for each, place in self.places.items()
                if each in shown or 0 < len(played.intersection(cards_of(each))) < len(PARTS)
            }
            free = [place for place in PLACES if place not in self.places.values()]
            self.places[figure] = self.luck.choice(
                free or [each for each in FURTHER if each not in self.places.values()]
            )
        x, top = self.places[figure]
        return self.card(face, x, top + SHORT * PARTS.index(part_of(face)), sure, arm=arm)

    def _show(self, ms=0.0):
        for due in [each for each in self.later if each[0] <= self.now]:
            self.later.remove(due)
            self.cards = [card for card in self.cards if card not in due[1]] + [
                replace(card, since=self.now) for card in due[2]
            ]
        super()._show(ms)
