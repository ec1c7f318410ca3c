"""Cinderella, as the referee's guesses see it: whose each set is, their order, and their hand."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.games.cinderella.referee import rates
from companion.games.cinderella.referee.evidence import Kinds, PrizeLies, SetLaid, Slid
from companion.games.cinderella.referee.orders import Seen, came_together, orders
from companion.games.cinderella.rules import RULES
from companion.games.cinderella.rules.model import Hand, Lay, Redeal, State
from companion.referee import rates as shared
from companion.referee.evidence import Answered, Entered, Pressed, Sight
from companion.referee.facts import Fact
from companion.referee.guesses import Guess, Trail
from companion.referee.presses import passes_to
from companion.referee.sets import rates as of_sets
from companion.referee.sets.evidence import Swept
from companion.referee.sets.explain import SetsExplainer
from companion.rules.moves import IllegalMove, Move, Pass, Seat, seat_of


class Memo(NamedTuple):
    cleared: int = 1
    """The last deal for which the table has been swept. Until the next sweep, hands are only being shown."""
    swept: bool = False
    """Nothing has been laid since the last sweep."""
    may_press: frozenset[Seat] = frozenset()
    """In strict turns, the seats whose turn has gone by with no press, which may yet come."""


CinderellaGuess = Guess[State, Memo]


class CinderellaExplainer(SetsExplainer[State, Memo]):
    rules, kinds = RULES, Kinds

    @staticmethod
    def first_memo(state: State) -> Memo:
        return Memo()

    @staticmethod
    def position(state: State) -> Hashable:
        """The order of the sets matters only through the prizes, and in loose turns the turn not at all."""
        turn = (
            (state.turn, min(state.hand.turns, len(state.names))) if state.options.turns == "strict" else None
        )
        return (
            tuple(map(_laid_in, (*state.finished, state.hand))),
            state.adjustments,
            state.deals,
            state.over,
            turn,
        )

    @staticmethod
    def outcome(state: State) -> Hashable:
        return tuple(map(_points_in, (*state.finished, state.hand))), state.adjustments, state.over

    @staticmethod
    def closes(before: State, after: State) -> bool:
        return after.deals > before.deals or (after.over and not before.over)

    @staticmethod
    def first_of_format_1(notes: Mapping[str, Any], state: State) -> list[dict[str, Any]]:
        cleared = notes.get("cleared") == state.deals and not state.hand.points
        return [{"type": "Swept", "between_hands": True}] * cleared

    def unseen(self, guess: CinderellaGuess, least: float) -> Iterator[tuple[float, Move]]:
        state, evidence = guess.state, self.evidence
        if (
            state.over
            or guess.memo.cleared < state.deals
            or (self.has_moved(guess) and not state.hand.points)
        ):
            return
        names = open_sets(state)
        says = evidence.says if isinstance(evidence, Answered) else ()
        swept_up = isinstance(evidence, Swept) or any(fact.hand for fact in says)
        for seat in self._who_may_lay_unseen(guess):
            chance = rates.UNSEEN_LAST_SET if swept_up and state.is_on_last_set(seat) else of_sets.UNSEEN
            finals = state.deal.finals[0] if state.needs_finals(seat) else None
            for name in names if chance / len(names) >= least else ():
                yield chance / len(names), Lay(seat, name, finals, by="camera", inferred=True)
        if state.hand.points and not self.has_moved(guess) and isinstance(evidence, Swept):
            yield rates.REDEALT, Redeal(by="camera", inferred=True)

    def make(self, guess: CinderellaGuess, move: Move, chance: float) -> Iterator[CinderellaGuess]:
        """A set that was not touched in brings the passes that strict turns need."""
        passes = passes_before(guess.state, move.seat) if isinstance(move, Lay) and not move.aside else ()
        memo = guess.memo
        if passes and not isinstance(self.evidence, Entered):
            chance *= 1 if Sight.HANDS_FREE in self.evidence.sight else rates.UNPRESSED
            for each in passes:
                each = replace(each, by=move.by, inferred=move.by == "camera")
                guess = self.extended(guess, each, RULES.apply(guess.state, each), 1.0, memo)
        if after := self.apply(guess.state, move):
            if isinstance(move, Lay) and not move.aside:
                cleared = after.deals if memo.swept and move.inferred else guess.state.deals
                turns = (
                    {move.seat, *(each.seat for each in passes)} if after.options.turns == "strict" else ()
                )
                memo = Memo(cleared, memo.swept and move.inferred, frozenset(turns))
            elif isinstance(move, Redeal) and memo.swept:
                memo = Memo(after.deals, True)
            yield self.extended(guess, move, after, chance, memo)

    def _explain(self, guess: CinderellaGuess) -> Iterator[CinderellaGuess]:
        match evidence := self.evidence:
            case Entered():
                yield from self.make(guess, evidence.move, 1.0)
            case SetLaid():
                yield from self._laid(guess, evidence)
            case Swept():
                yield from self._swept(guess)
            case PrizeLies():
                yield from self._prize_lies(guess, evidence)
            case Slid() if not guess.state.over:
                yield from self._slid(guess, evidence)
            case Pressed() if not guess.state.over:
                yield from self._pressed(guess, evidence)
            case _:
                yield guess

    def _memo_after_cut(self, guess: CinderellaGuess, trail: Trail[State]) -> Memo:
        state = trail.state
        return Memo(state.deals if state.hand.points else min(guess.memo.cleared, state.deals))

    @classmethod
    def _is_so(cls, guess: CinderellaGuess, fact: Fact, since: float, until: float) -> bool:
        ending = ending_between(guess.trail, since, until)
        if fact.prize:
            state = (
                ending
                or next((each for each in guess.trail.back() if each.evidence.at <= until), guess.trail)
            ).state
            hand = state.finished[-1] if ending and isinstance(ending.move, Lay) else state.hand
            return hand.holder(fact.prize) == fact.seat
        if ending is None:
            return fact.hand == "on"
        if isinstance(ending.move, Redeal):
            return fact.hand == "void"
        return fact.hand == "out" and seat_of(ending.move) == fact.seat

    def _who_may_lay_unseen(self, guess: CinderellaGuess) -> Sequence[Seat]:
        """Only where something calls for it, and then all by one seat."""
        state, evidence = guess.state, self.evidence
        if self.has_moved(guess):
            return [guess.trail.move.seat] if isinstance(guess.trail.move, Lay) else []
        if isinstance(evidence, Swept):
            return state.seats if state.hand.points else []
        if isinstance(evidence, PrizeLies) and state.hand.holder(evidence.prize) is None:
            return [evidence.near.index(max(evidence.near))]
        says = evidence.says if isinstance(evidence, Answered) else ()
        return [fact.seat for fact in says[:1] if fact.seat is not None and not fact.negated]

    def _laid(self, guess: CinderellaGuess, laid: SetLaid) -> Iterator[CinderellaGuess]:
        state, anybodys = guess.state, self.anybodys(laid, guess.state)
        together = list(takewhile(lambda each: came_together(each.evidence, laid), guess.trail.back()))
        between_hands = laid.by == "camera" and guess.memo.cleared < state.deals
        holder = state.hand.holder(laid.name)
        if between_hands or state.over:
            shown = rates.SHOWN_AT_ONCE if together else rates.SHOWN if between_hands else rates.AFTER_THE_END
            yield guess.times(max(shown, of_sets.no_set(laid)) * anybodys)
        elif holder is not None and laid.sure:
            yield guess.times(self.seen_again(laid, holder, guess.trail, len(open_sets(state))))
            for redealt in self.make(guess, Redeal(by="camera", inferred=True), rates.REDEALT_UNSWEPT):
                yield from self._laid_next(redealt, laid)
        else:
            yield guess.times(of_sets.no_set(laid) * anybodys)
        if together:
            yield from self._laid_with(guess, laid, together)
        elif not between_hands:
            yield from self._laid_next(guess, laid)

    def _laid_with(
        self, guess: CinderellaGuess, laid: SetLaid, together: Sequence[Trail[State]]
    ) -> Iterator[CinderellaGuess]:
        """Each set that joins those that came together opens the question of their order again."""
        start = together[-1].before
        assert start
        others = frozenset((each.move, each.evidence) for each in together if self.name_of(each.move))
        names = set(open_sets(start.state)) - {self.name_of(each.move) for each in together}
        said = next((fact.finals for fact, _ in self.named() if fact.finals), None)
        for name, look in self.readings(laid, sorted(names)).items():
            for seat in start.state.seats if name in names else ():
                lay = Lay(seat, name, said, by=laid.by, ms=laid.ms)
                weight = self.extended(
                    guess, lay, guess.state, look * of_sets.owner(laid, seat), guess.memo
                ).weight
                for share, trail in (
                    in_any_order(start, others | {(lay, laid)}) if weight > self.too_light else ()
                ):
                    yield Guess(weight * share, trail, Memo(start.state.deals))

    def _laid_next(self, guess: CinderellaGuess, laid: SetLaid) -> Iterator[CinderellaGuess]:
        state = guess.state
        said = next((fact.finals for fact, _ in self.named() if fact.finals), None)
        pair = said or pair_among(laid.finals, state)
        chance = rates.DEALT_QUICKLY if laid.soon and not state.hand.points else 1
        for name, look in self.readings(laid, open_sets(state)).items():
            for seat in state.seats:
                fits, needs = chance * look * of_sets.owner(laid, seat), state.needs_finals(seat)
                if needs and not pair and name == laid.name:
                    yield guess.times(fits * rates.NO_PAIR)
                fits *= _pair_fits(needs, pair)
                finals = (pair or state.deal.finals[0]) if needs else None
                if fits:
                    yield from self.make(
                        guess, Lay(seat, name, finals, by=laid.by, at=laid.stamp, ms=laid.ms), fits
                    )

    def _swept(self, guess: CinderellaGuess) -> Iterator[CinderellaGuess]:
        """If somebody went out unseen, the set that was seen last may only have been shown afterwards."""
        trail, same_hand = guess.trail, bool(guess.state.hand.points)
        if not (same_hand and self.has_moved(guess)):
            yield guess.times(rates.PUT_AWAY if same_hand else 1.0, Memo(guess.state.deals, True))
        if same_hand and trail.before and self.name_of(trail.move) and isinstance(trail.evidence, SetLaid):
            shown = Guess(guess.weight * rates.SHOWN, trail.before, guess.memo)
            for chance, move in self.unseen(shown, 0.0):
                if isinstance(move, Lay) and shown.state.is_on_last_set(move.seat):
                    for made in self.make(shown, move, chance):
                        yield made.times(1, Memo(made.state.deals, True))

    def _prize_lies(self, guess: CinderellaGuess, lies: PrizeLies) -> Iterator[CinderellaGuess]:
        """Whoever has it may have laid a set unseen, just before the one that seemed to win it."""
        holder, seat = _hand_on_table(guess).holder(lies.prize), lies.near.index(max(lies.near))
        if holder is not None or not self.has_moved(guess):
            yield guess.times(max(0.0 if holder is None else lies.near[holder], rates.PRIZE_MISPLACED))
        if guess.state.hand.holder(lies.prize) in (None, seat) or self.has_moved(guess):
            return
        since = list(
            takewhile(lambda each: each.state.hand.holder(lies.prize) is not None, guess.trail.back())
        )
        won, names = since[-1], open_sets(guess.state)
        for name in names if won.before else ():
            lay, before = Lay(seat, name, by="camera", inferred=True), replace(guess, trail=won.before)
            for made in self.make(before, lay, of_sets.UNSEEN / len(names)):
                later = ((each.move, each.evidence) for each in reversed(since))
                trail = self.replayed(replace(made.trail, evidence=won.evidence), later)
                if trail and trail.state.hand.holder(lies.prize) == seat:
                    yield Guess(made.weight, trail, guess.memo)

    def _slid(self, guess: CinderellaGuess, slid: Slid) -> Iterator[CinderellaGuess]:
        """A pass scores nothing, so one that is in any doubt is simply left out."""
        state = guess.state
        done = state.hand.turns and state.turn == (slid.seat + 1) % len(state.names)
        may_pass = state.turn == slid.seat or (state.options.turns == "loose" and state.hand.turns)
        if done or not may_pass or guess.memo.cleared < state.deals:
            yield guess
        else:
            yield from self.make(guess, Pass(slid.seat, by="camera", inferred=True), 1.0)

    def _pressed(self, guess: CinderellaGuess, press: Pressed) -> Iterator[CinderellaGuess]:
        state, memo = guess.state, guess.memo
        move = Pass(state.turn if press.seat is None else press.seat, by=press.by, at=press.stamp)
        if press.hasty:
            yield guess
        elif state.options.turns == "loose" or move.seat == state.turn:
            yield from self.make(guess.times(1, memo._replace(may_press=frozenset())), move, 1.0)
        elif move.seat in memo.may_press:
            yield guess.times(1, memo._replace(may_press=memo.may_press - {move.seat}))
        else:
            yield guess.times(shared.STRAY_PRESS)
            passes = passes_to(state, move.seat)
            if trail := self.replayed(guess.trail, ((each, press) for each in (*passes, move))):
                skipped = frozenset(each.seat for each in passes)
                yield Guess(guess.weight * rates.UNPRESSED, trail, memo._replace(may_press=skipped))


@lru_cache(maxsize=256)
def in_any_order(start: Trail[State], sets: frozenset[Seen]) -> list[tuple[float, Trail[State]]]:
    """One way for each way in which the prizes may have gone, with its share of the chance."""
    ways: dict[Hashable, tuple[float, Trail[State]]] = {}
    for order in orders(start.state, list(sets)):
        trail: Trail[State] | None = start
        chance = 1.0 if ways else rates.IN_ORDER_SEEN
        for lay, laid in order:
            if trail is None or trail.state.deals > start.state.deals:
                break
            state = trail.state
            needs, pair = state.needs_finals(lay.seat), pair_among(laid.finals, state)
            finals = (pair or lay.finals or state.deal.finals[0]) if needs else None
            passes = (replace(each, by="camera", inferred=True) for each in passes_before(state, lay.seat))
            moves = *passes, replace(lay, finals=finals)
            trail = CinderellaExplainer.replayed(trail, ((each, laid) for each in moves))
            chance *= _pair_fits(needs, pair)
        else:
            if trail:
                ways.setdefault(CinderellaExplainer.position(trail.state), (chance, trail))
    total = sum(chance for chance, _ in ways.values())
    return [(chance / total, trail) for chance, trail in ways.values()]


def _pair_fits(needed: bool, pair: str | None) -> float:
    if needed == bool(pair):
        return 1.0
    return rates.PAIR_HIDDEN if needed else rates.NEEDLESS_PAIR


def open_sets(state: State) -> list[str]:
    laid = state.hand.laid
    return [name for name in state.deal.sets if name not in laid]


def ending_between(trail: Trail[State], since: float, until: float) -> Trail[State] | None:
    """The first move that ends a hand in that stretch of the log."""
    moves = [
        each
        for each in takewhile(lambda each: each.evidence.at > since, trail.back())
        if each.evidence.at <= until
    ]
    closes = CinderellaExplainer.closes
    return next(
        (each for each in reversed(moves) if each.before and closes(each.before.state, each.state)), None
    )


def passes_before(state: State, seat: Seat) -> tuple[Pass, ...]:
    """What strict turns need before this seat may lay."""
    if state.options.turns == "loose" or state.over:
        return ()
    return passes_to(state, seat, at_least=max(0, len(state.names) - state.hand.turns))


def refusal(state: State, lay: Lay) -> IllegalMove | None:
    """Why a set cannot be laid, even with whatever passes and finals it lacks."""
    passes = passes_before(state, lay.seat) if lay.seat in state.seats else ()
    try:
        for move in *passes, replace(lay, finals=lay.finals or state.deal.finals[0]):
            state = RULES.apply(state, move)
    except IllegalMove as refused:
        return refused
    return None


def pair_among(finals: Sequence[str], state: State) -> str | None:
    copies = Counter(face for face in finals if face in state.deal.finals)
    if not copies:
        return None
    [(face, most)] = copies.most_common(1)
    return face if most >= 2 or (state.options.finals == "any" and copies.total() >= 2) else None


def _hand_on_table(guess: CinderellaGuess) -> Hand:
    state = guess.state
    return state.finished[-1] if guess.memo.cleared < state.deals and state.finished else state.hand


@lru_cache(maxsize=1024)
def _laid_in(hand: Hand) -> Hashable:
    return frozenset((each.seat, each.amount, each.face) for each in hand.points), hand.prince_lapsed


@lru_cache(maxsize=1024)
def _points_in(hand: Hand) -> Hashable:
    return frozenset((each.seat, hand.score(each.seat)) for each in hand.points)
