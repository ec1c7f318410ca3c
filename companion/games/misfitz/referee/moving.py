"""Makes Misfitz's moves in a guess, and keeps account of the signs that each should leave."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from companion.games.misfitz.referee import holding, rates
from companion.games.misfitz.referee.evidence import Kinds, Laid, Left
from companion.games.misfitz.referee.holding import NextMove, SeatsThatPassed
from companion.games.misfitz.referee.memo import AwaitedSign, Memo, MisfitzGuess
from companion.games.misfitz.rules import RULES, clauses
from companion.games.misfitz.rules.model import (
    FOR_A_WRONG_CARD,
    PARTS,
    Count,
    Figure,
    Payment,
    Play,
    State,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
)
from companion.referee.evidence import Answered, Entered, Evidence, Pressed, Sight
from companion.referee.explainer import Explainer
from companion.referee.guesses import Trail, bare
from companion.referee.rates import PAUSE, Rate
from companion.rules.moves import IllegalMove, Move, Pass, Seat

EACH_TURN = sum(each.trial for each in (rates.FALSE_DRAW, rates.FALSE_PAYMENT, rates.FALSE_REACH, PAUSE))
"""What every turn adds to a tally."""


@lru_cache(maxsize=2048)
def applied(state: State, move: Move) -> tuple[State, tuple[Payment, ...]] | None:
    """The payments are kept out of the state, so that guesses which reach it in different ways are equal."""
    try:
        after = RULES.apply(state, move)
    except IllegalMove:
        return None
    return replace(after, payments=()), after.payments


class MoveExplainer(Explainer[State, Memo]):
    rules, kinds = RULES, Kinds

    def __init__(self, evidence: Evidence, tally: int, answers: Sequence[Answered]) -> None:
        super().__init__(evidence, tally, answers)
        sight = evidence.sight
        self.sees_cards, self.sees_arms = Sight.CARDS in sight, Sight.ARMS in sight
        self.sees_reserve, self.sees_pool = Sight.RESERVE in sight, Sight.POOL in sight
        self.hands_free = Sight.HANDS_FREE in sight
        self.misdealt = rates.MISDEALT if self.sees_cards else rates.MISDEALT_BLIND
        self._pressed_first = isinstance(evidence, Pressed | Entered)
        unseen = rates.PRESSED_FIRST if self._pressed_first else 1 - self.rate(rates.DRAW.seen)
        self.unseen_draw = unseen if self.sees_reserve else 1.0
        """The chance that a draw has left no sign by now."""

    @staticmethod
    def first_memo(state: State) -> Memo:
        return Memo()

    @staticmethod
    def name_of(move: Move) -> str | None:
        name = move.card if isinstance(move, Play) else move.figure if isinstance(move, Figure) else None
        return None if move.aside else name

    @staticmethod
    def position(state: State) -> Hashable:
        return state

    @classmethod
    def is_at(cls, trail: Trail[State], stored: State) -> bool:
        return trail.state == replace(stored, payments=trail.state.payments, names=trail.state.names)

    @staticmethod
    def outcome(state: State) -> Hashable:
        return tuple(map(len, state.tricks)), state.counters, state.over

    @classmethod
    def apply(cls, state: State, move: Move) -> State | None:
        return state if move.aside else (after := applied(state, bare(move))) and after[0]

    def next_move(self, guess: MisfitzGuess) -> NextMove:
        return holding.next_move(guess.trail.state, guess.memo.lacking)

    def ways_to_lay(self, guess: MisfitzGuess, name: str) -> list[tuple[float, Play | Figure]]:
        """Who may lay this card or whole figure next, drawn or not, and the chance of each."""
        return self.next_move(guess).ways_to_lay(name, guess.memo.drew, self.unseen_draw)

    def cost_of_moving(self, guess: MisfitzGuess) -> float:
        chance = 1.0
        for each in guess.memo.owed:
            if not each.age:
                chance *= 1 - self.rate(each.sign.seen)
        return chance

    def make(self, guess: MisfitzGuess, move: Move, chance: float) -> Iterator[MisfitzGuess]:
        """A lay that would empty a hand may also show that the hand was miscounted."""
        if made := self._made(guess, move, chance):
            yield made
        if isinstance(move, Play | Figure) and not move.aside:
            used = len(PARTS) if isinstance(move, Figure) else int(not move.drawn)
            if (short := used + 1 - guess.state.cards[move.seat]) > 0:
                odds = self.misdealt * rates.BY_ONE_MORE ** (short - 1)
                counted = self._made(guess, recount(guess.state, move.seat, used + 1), odds)
                yield from filter(None, [counted and self._made(counted, move, chance)])

    def paid_off(self, guess: MisfitzGuess, owed: AwaitedSign, chance: float = 1.0) -> MisfitzGuess:
        """The guess once that sign has come."""
        sign, rest = owed.sign, list(guess.memo.owed)
        rest.remove(owed)
        seen = self.rate(sign.seen)
        chance *= min(seen * sign.late / (1 - seen), 1) if owed.age else seen * (1 - sign.late)
        return guess.times(chance, replace(guess.memo, owed=tuple(rest)), sign.seen.hit)

    def no_move(self, guess: MisfitzGuess, rate: Rate, arm: float) -> MisfitzGuess:
        """The guess if a visit meant nothing."""
        if not guess.trail.moves or guess.state.over:
            return guess.times(arm * (rates.PUTTING_AWAY if guess.trail.moves else rates.DEALING))
        return guess.times(arm * self.rate(rate), tally=rate.hit)

    def overdue(self, guess: MisfitzGuess, is_late: Callable[[AwaitedSign], bool]) -> MisfitzGuess:
        """The guess when some signs have not come in time, though no move has been made since."""
        late = [each for each in guess.memo.owed if not each.age and is_late(each)]
        if not late:
            return guess
        owed = *(each for each in guess.memo.owed if each not in late), *overtaken(late, guess.state)
        return guess.times(
            math.prod(1 - self.rate(each.sign.seen) for each in late), replace(guess.memo, owed=owed)
        )

    def _made(self, guess: MisfitzGuess, move: Move, chance: float) -> MisfitzGuess | None:
        before, memo = guess.trail.state, guess.memo
        if guess.weight * chance < self.too_light:
            return None
        if move.aside:
            return self.extended(guess, move, before, chance, memo)
        if not (result := applied(before, bare(move))):
            return None
        after, payments = result
        owes = [_owed_for(each) for each in payments] if self.sees_pool else []
        if not isinstance(move, Play | Figure | Pass):
            return self.extended(guess, move, after, chance, _after_aside(memo, move, owes))
        drew, lacking, stand_ins, tally = (
            after.reserve < before.reserve,
            memo.lacking,
            memo.stand_ins,
            EACH_TURN,
        )
        if drew and self.sees_reserve and not memo.drew:
            owes.append(AwaitedSign(rates.DRAW, move.seat, age=int(not self._pressed_first)))
        if drew or isinstance(move, Pass):
            lacking = holding.after_passing(before, lacking)
        if isinstance(move, Pass):
            chance *= self._owe_press(guess, move, owes)
        else:
            lacking = holding.after_laying(before, after, lacking)
            marking, counts = self._marking(move)
            chance, tally = chance * marking, tally + counts + self._owe_sightings(move, memo, owes)
            if move.inferred and move.by is None:
                stand_ins |= {move.figure if isinstance(move, Figure) else figure_of(move.card)}
                move = replace(move, by="camera")
        for each in owes:
            tally += each.sign.seen.trial
        wrong_card = memo.wrong_card if memo.wrong_card and memo.wrong_card.paid else None
        owed = (*overtaken(memo.owed, after), *owes)
        memo = Memo(lacking, False, owed, memo.surplus, stand_ins, wrong_card, memo.reserve_is_off)
        return self.extended(guess, move, after, chance * self.cost_of_moving(guess), memo, tally)

    def _owe_press(self, guess: MisfitzGuess, move: Pass, owes: list[AwaitedSign]) -> float:
        """Returns how much likelier it is that the pass before went unpressed, if the one before that did."""
        pressing = rates.FREE_PRESS if guess.state.extra_go else rates.PRESS
        owes.append(AwaitedSign(rates.NEEDLESS_PRESS if self.hands_free else pressing, move.seat))
        before = guess.trail.before
        run = before and before.evidence is self.evidence and isinstance(before.move, Pass)
        if self.hands_free or not (run and isinstance(guess.trail.move, Pass)):
            return 1.0
        return rates.FORGOTTEN_TOO / (1 - self.rate(rates.PRESS.seen))

    def _owe_sightings(self, move: Play | Figure, memo: Memo, owes: list[AwaitedSign]) -> int:
        """Adds what the camera has yet to see of a lay. Returns what that adds to the tally."""
        if not self.sees_cards:
            return 0
        faces = cards_of(move.figure) if isinstance(move, Figure) else (move.card,)
        figure, part = figure_of(faces[-1]), part_of(faces[-1])
        if move.inferred or move.by != "camera":
            owes += [AwaitedSign(rates.CARD, move.seat, face, age=1) for face in faces]
        elif len(faces) > 1:
            owes += [AwaitedSign(rates.PART, move.seat, face) for face in faces]
        scooped = move.inferred and isinstance(self.evidence, Left)
        hidden = move.inferred and (part_of(faces[0]) == "head" or figure in memo.stand_ins)
        if move.inferred and self.sees_arms and not scooped:
            owes.append(AwaitedSign(rates.REACH, move.seat, "" if hidden else figure))
        if part == "legs" and not hidden:
            owes.append(AwaitedSign(rates.GATHERING, move.seat, figure))
        elif part == "legs" and self.sees_arms:
            owes.append(AwaitedSign(rates.REACH, move.seat))
        unseen = rates.UNSEEN_CARD.hit * (move.inferred and not scooped) + rates.UNSEEN_CARD.trial
        return unseen + (rates.SCOOPED.trial + rates.SCOOPED.hit * scooped) * (faces == (f"{figure}-legs",))

    def _marking(self, move: Play | Figure) -> tuple[float, int]:
        """The chance that "Drew a card" was pressed as it was, and what that adds to the tally."""
        evidence, mark = self.evidence, rates.NEEDLESS_MARK if self.hands_free else rates.MARKED_DRAW
        marked = evidence.drawn_by if isinstance(evidence, Laid) and not move.inferred else None
        drawn = isinstance(move, Play) and move.drawn and move.by == "camera"
        if marked is None:
            return (1 - self.rate(mark), mark.trial) if drawn else (1.0, 0)
        if drawn and marked == move.seat:
            return self.rate(mark), mark.trial + mark.hit
        return rates.MISMARKED * self.rate(mark), 0

    def _memo_after_cut(self, guess: MisfitzGuess, trail: Trail[State]) -> Memo:
        """Players may put counters back, or may have been right all along, so the pool starts afresh."""
        figures = {figure_of(card) for card in trail.state.played}
        repaid = (AwaitedSign(rates.REFILL, None, age=1),) * 2
        lacking = SeatsThatPassed(0, (0,) * len(trail.state.wanted))
        return Memo(lacking, owed=repaid, surplus=None, stand_ins=guess.memo.stand_ins & figures)


def overtaken(owed: Sequence[AwaitedSign], state: State) -> Iterator[AwaitedSign]:
    """The signs that are still waited for one move later."""
    for sign, seat, what, amount, age in owed:
        is_open = sign is rates.CARD and f"{figure_of(what)}-legs" not in state.played
        if is_open or age < sign.patience:
            yield AwaitedSign(sign, seat, what, amount, 1 if is_open else age + 1)


def recount(state: State, seat: Seat, cards: int) -> Count:
    """Puts a hand's count right. Cards that it was short of were draws from the reserve."""
    more = max(0, cards - state.cards[seat])
    return Count(seat, cards, max(0, state.reserve - more) if state.reserve else None, by="touch")


def _owed_for(payment: Payment) -> AwaitedSign:
    """A refill's visits come all at once, and so do those that share out the pool."""
    if payment.clause is clauses.REFILL or payment.clause is clauses.THE_END:
        return AwaitedSign(
            rates.REFILL, None, amount=-payment.amount, age=int(payment.clause is clauses.THE_END)
        )
    return AwaitedSign(rates.PAYMENT, payment.seat, amount=-payment.amount)


def _after_aside(memo: Memo, move: Move, owes: list[AwaitedSign]) -> Memo:
    """For a move that takes no turn. A fine that was paid before the tap is now in the rules' pool."""
    if isinstance(move, WrongCard) and memo.wrong_card and memo.wrong_card.paid:
        surplus = None if memo.surplus is None else memo.surplus - FOR_A_WRONG_CARD
        return replace(memo, wrong_card=None, surplus=surplus)
    wrong_card = None if isinstance(move, WrongCard) else memo.wrong_card
    return replace(memo, wrong_card=wrong_card, owed=(*memo.owed, *owes))
