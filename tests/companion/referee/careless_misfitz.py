"""A careless game of Misfitz, with real hands of cards, a reserve and a pool."""

from dataclasses import replace

from companion.referee.misfitz import laying
from companion.rules.misfitz.model import FIGURES, PARTS, Figure, Play, cards_of, figure_of, part_of
from companion.rules.moves import Pass
from tests.companion.referee.careless import CarelessTable, labelled
from tests.companion.referee.stage import SHORT
from vision.facts import BACK, Count
from vision.view import Activity

POOL, RESERVE = (0.42, 0.5), (0.58, 0.5)
POOL_AREA = ((0.37, 0.44), (0.47, 0.44), (0.47, 0.56), (0.37, 0.56))
PLACES = [(0.06 + 0.08 * column, top) for top in (0.08, 0.74) for column in range(12)]


class CarelessMisfitz(CarelessTable):
    def __init__(self, seed, players, *, presses=False, real_counters=True, **options):
        play_mode = {"hands_free": not presses, "real_counters": real_counters}
        super().__init__("misfitz", seed, players, play_mode=play_mode, **options)
        state = self.truth.state
        pack = [card for figure in state.figures for card in cards_of(figure)]
        self.luck.shuffle(pack)
        self.hands = [[pack.pop() for _ in range(held)] for held in state.cards]
        self.stock, self.counters, self.presses = pack, 0, presses
        self.own_buttons, self.pile = self.chance(0.5), []
        self.pool_area = POOL_AREA if real_counters and state.options.has_counters else None

    def play(self):
        self.deal()
        while not (self.truth.state.over or self.match.state.over):
            self.take_turn()
        self.tally["ended early"] += not self.truth.state.over
        self.wait(15)
        due, made = (
            [(move.seat, face) for move in course.moves for face in laying.faces_in(move)]
            for course in (self.truth, self.match.course)
        )
        exact = all(
            getattr(self.match.state, part) == getattr(self.truth.state, part)
            for part in ("tricks", "counters")
        )
        return self.score(due, made, exact)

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
        self.pause(0.5, 2.5)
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
                return self.lay(drawn)
        return self.pass_(seat)

    def best_move(self, seat):
        hand = self.hands[seat]
        whole = [Figure(seat, figure) for figure in FIGURES if set(cards_of(figure)) <= set(hand)]
        cards = [Play(seat, card) for card in sorted(hand, key=lambda card: -PARTS.index(part_of(card)))]
        fitting = laying.fitting(self.truth.state)
        moves = whole + [move for move in cards if move.card in fitting]
        return next((move for move in moves if not self.truth.refusal(move)), None)

    def pass_(self, seat):
        self.truth = self.truth.then(Pass(seat))
        presses = self.chance(0.9 if self.presses else 0.03)
        before_paying = self.chance(0.5)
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
        faces, seat = laying.faces_in(move), move.seat
        self.hands[seat] = [card for card in self.hands[seat] if card not in faces]
        self.truth = self.truth.then(move)
        figure, wins = figure_of(faces[0]), part_of(faces[-1]) == "legs"
        arm = self.arm_of(seat)
        cards = [self.part(face, arm, sure=not self.chance(0.01)) for face in faces]
        self.stir(Activity.HAND, *cards[0].centre)
        if len(faces) == 1 and wins and self.chance(0.2):
            self.go_to(seat, cards[0].centre)
        elif self.chance(0.003):
            self.cards += cards
            self.restart_app()
            self.wait(7)
        else:
            self.put(*cards, rest=self.luck.uniform(1.5, 2.5) if wins else 0)
        if wins:
            self.take([card for card in self.cards if figure_of(card.face) == figure], rest=0)
        self.settle_up()

    def fumble(self, seat):
        if self.chance(0.03):
            self.go_to(self.luck.randrange(len(self.hands)), self.luck.choice((POOL, RESERVE)))
        wrong = [card for card in self.hands[seat] if laying.misfit(self.truth.state, card)]
        if wrong and self.chance(0.01):
            self.take(self.put(self.part(wrong[0], self.arm_of(seat)), rest=self.luck.uniform(0.5, 3)))
        move = self.best_move(seat)
        if isinstance(move, Play) and len(self.hands[seat]) > 1 and self.chance(0.01):
            self.take(self.put(self.part(move.card, self.arm_of(seat)), rest=1), rest=2)

    def settle_up(self):
        for payment in self.truth.state.payments if not self.truth.state.over else ():
            self.pay(payment.seat, -payment.amount)

    def pay(self, seat, amount):
        if self.pool_area:
            self.pause(0.3, 1)
            self.counters, self.pool = self.counters + amount, None
            self.go_to(seat, POOL)
            self.pool = Count(self.counters - self.chance(0.01), not self.chance(0.1))
            self.wait(0.5)

    def nudge_reserve(self):
        self.cards = [card for card in self.cards if card not in self.pile]
        x, y = (value + self.luck.uniform(-0.015, 0.015) for value in RESERVE)
        self.pile = [self.card(BACK, x, y)] if self.stock else []
        self.cards += self.pile

    def renumber(self):
        super().renumber()
        self.pile = [card for card in self.cards if card.face == BACK]

    def part(self, face, arm, sure=True):
        x, top = PLACES[FIGURES.index(figure_of(face))]
        card = self.card(face, x, top + SHORT * PARTS.index(part_of(face)), sure, arm=arm)
        return replace(card, since=self.now + 1)

    def true_answer(self, question):
        text, faces, dismiss = question.text, question.faces, question.choices[-1]
        played = {
            face: (index, move)
            for index, move in enumerate(self.truth.moves)
            for face in laying.faces_in(move)
        }
        if not text.startswith("Who played") or "Someone else" not in getattr(self, "_last_label", ""):
            self.count_question(" ".join(text.split()[-2:]) if not text.startswith("Who") else "Who played?")
        choice = self._answer(question, text, faces, played) or dismiss
        self._last_label = choice.label
        return choice

    def _answer(self, question, text, faces, played):
        if text == "Which card is this?":
            return next((choice for choice in question.choices if choice.face in played), None)
        if text.endswith("turn already?"):
            return question.choices[0]
        if text.startswith("Wrong card"):
            return (
                labelled(question, "You missed the body", "You missed the legs")
                if faces[0] in played
                else None
            )
        if faces[-1] not in played:
            return None
        index, move = played[faces[-1]]
        if text.endswith("last card?"):
            left = self.truth.states[index + 1].cards[move.seat]
            return labelled(question, f"No, {min(left, 3)} left" if left else "Yes")
        other_kind = labelled(question, "A whole figure", "Played in turn")
        if other_kind and isinstance(move, Figure) != ("whole figure" in text):
            return other_kind
        right = [each for each in question.choices if each.seat == move.seat and "whole" not in each.label]
        before = self.truth.moves[index - 1] if index else None
        passed_between = isinstance(before, Pass) and before.seat != move.seat
        right.sort(key=lambda each: each.label.startswith("After") != passed_between)
        return right[0] if right else labelled(question, "Someone else")
