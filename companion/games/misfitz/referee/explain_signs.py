"""What a visit to the reserve or the pool, a count, a press or a lull may mean."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.games.misfitz.referee import holding, rates
from companion.games.misfitz.referee.evidence import AtPool, AtReserve, Counted, Laid, ReserveGone
from companion.games.misfitz.referee.memo import AwaitedSign, MisfitzGuess
from companion.games.misfitz.referee.moving import MoveExplainer
from companion.games.misfitz.rules.model import FOR_A_WRONG_CARD, Play
from companion.referee import rates as shared
from companion.referee.evidence import Lull, Pause, Pressed
from companion.referee.guesses import Guess
from companion.referee.places import fit
from companion.rules.moves import Pass

PAYMENTS = rates.PAYMENT, rates.REFILL
PRESSES = rates.PRESS, rates.FREE_PRESS, rates.NEEDLESS_PRESS


def at_reserve(mover: MoveExplainer, guess: MisfitzGuess, visit: AtReserve) -> Iterator[MisfitzGuess]:
    state, memo = guess.state, guess.memo
    if not mover.has_moved(guess):
        yield mover.no_move(guess, rates.FALSE_DRAW, fit(visit.arm, None))
        for owed in memo.owed:
            if owed.sign is rates.DRAW:
                yield mover.paid_off(guess, owed, fit(visit.arm, owed.seat))
    if holding.can_draw(state) and not (memo.drew or state.over):
        seen = rates.DRAW.seen
        chance = mover.next_move(guess).stuck * mover.rate(seen) * fit(visit.arm, state.turn)
        yield guess.times(chance, replace(memo, drew=True), seen.trial + seen.hit)


def reserve_gone(mover: MoveExplainer, guess: MisfitzGuess, _: ReserveGone) -> Iterator[MisfitzGuess]:
    """The last card is being drawn, or has just been."""
    state, memo = guess.state, guess.memo
    if state.reserve == 1 and holding.can_draw(state) and not (memo.drew or state.over):
        unseen = mover.next_move(guess).stuck * (1 - mover.rate(rates.DRAW.seen))
        yield guess.times(unseen, replace(memo, drew=True))
    if not mover.has_moved(guess):
        in_time = state.reserve == memo.drew and not memo.reserve_is_off
        yield guess.times(1 if in_time or state.over else rates.RESERVE_MISLAID)


def with_reserve_in_sight(guess: MisfitzGuess) -> MisfitzGuess:
    """A guess whose reserve has run out pays once for the pile that still lies there."""
    before = guess.trail.before
    if guess.state.reserve or guess.memo.reserve_is_off or not before or before.state.reserve:
        return guess
    return guess.times(rates.RESERVE_MISLAID, replace(guess.memo, reserve_is_off=True))


def at_pool(mover: MoveExplainer, guess: MisfitzGuess, visit: AtPool) -> Iterator[MisfitzGuess]:
    moved = mover.has_moved(guess)
    if not moved:
        yield mover.no_move(guess, rates.FALSE_PAYMENT, fit(visit.arm, None))
        if (wrong := guess.memo.wrong_card) and not wrong.paid:
            yield guess.times(rates.FINE_PAID * fit(visit.arm, wrong.seat))
    for owed in dict.fromkeys(guess.memo.owed):
        if owed.sign in PAYMENTS and not (moved and owed.age):
            yield mover.paid_off(guess, owed, fit(visit.arm, owed.seat))


def counted(mover: MoveExplainer, guess: MisfitzGuess, count: Counted) -> Iterator[MisfitzGuess]:
    """The payments whose visits were not seen have been made in order, up to some point or but for one."""
    memo, moved, before = guess.memo, mover.has_moved(guess), guess.trail.before
    if moved and before and before.state.pool == guess.state.pool:
        return
    due = [each for each in memo.owed if each.sign in PAYMENTS and each.amount]
    splits = [due[made:] for made in range(len(due) + 1)] + [[each] for each in due[:-1]]
    for unmade in splits:
        if moved and unmade and unmade[-1] is due[-1]:
            continue
        surplus = count.counters - guess.state.pool + sum(each.amount for each in unmade)
        agrees = surplus in (memo.surplus, 0)
        if agrees or (not moved and len(unmade) in (0, len(due))):
            yield from _with_surplus(mover, _paid_unseen(mover, guess, due, unmade), surplus)


def pressed(mover: MoveExplainer, guess: MisfitzGuess, press: Pressed) -> Iterator[MisfitzGuess]:
    moved = mover.has_moved(guess)
    if not moved:
        yield guess.times(shared.BOUNCE if press.hasty else _needless_press(mover, guess, press))
    for owed in guess.memo.owed:
        if owed.sign in PRESSES and press.seat in (None, owed.seat) and not (moved and owed.age):
            chance = (
                rates.HASTY_PRESS
                if press.hasty
                else rates.AFTERTHOUGHT
                if press.apart and not (moved or press.busy)
                else 1
            )
            if press.busy and owed.age and isinstance(guess.trail.evidence, Laid):
                chance *= rates.RACING / owed.sign.late
            paid = mover.paid_off(guess, owed, chance)
            by_hand = Pass(owed.seat or 0, by=press.by, at=press.stamp)
            yield (
                Guess(paid.weight, replace(paid.trail, move=by_hand), paid.memo, paid.tally)
                if moved
                else paid
            )


def lull(mover: MoveExplainer, guess: MisfitzGuess, lull: Lull) -> Iterator[MisfitzGuess]:
    state, memo, moved, before = guess.state, guess.memo, mover.has_moved(guess), guess.trail.before
    drew = mover.sees_reserve and before and before.state.reserve > state.reserve and not _owes_a_draw(guess)
    if moved and not (state.over or (drew and isinstance(guess.trail.move, Pass))):
        return
    if state.over:
        chance, tally = 1.0, 0
    elif lull.pause is Pause.STOP:
        chance, tally = shared.BREAK, 0
    elif lull.pause is Pause.LONG:
        chance, tally = mover.rate(shared.LONG_PAUSE), shared.LONG_PAUSE.hit
    else:
        chance, tally = mover.rate(shared.PAUSE), shared.PAUSE.hit + shared.LONG_PAUSE.trial
    if mover.hands_free and not (state.over or mover.sees_pool or state.reserve) and lull.pause < Pause.STOP:
        # Passes leave no sign now, and a few of them running take as long.
        chance = max(chance, mover.next_move(guess).stuck ** rates.PASSES_IN_A_LULL)
    # Children take their time over counters, but a card that is laid is laid at once.
    guess = mover.overdue(guess, lambda owed: moved or lull.pause > Pause.SHORT or owed.sign is rates.REACH)
    only_sign = memo.drew and mover.hands_free and not mover.sees_pool
    yield guess.times(chance * (rates.SLOW_DRAW if only_sign else 1), tally=tally)


def _needless_press(mover: MoveExplainer, guess: MisfitzGuess, press: Pressed) -> float:
    last, pressing = guess.trail.move, rates.NEEDLESS_PRESS if mover.hands_free else rates.PRESS
    for_a_card = press.seat in (None, guess.state.turn) or (
        isinstance(last, Play) and last.seat == press.seat
    )
    chance = rates.PRESSED_FOR_A_CARD if for_a_card and press.by != "touch" else shared.STRAY_PRESS
    again = isinstance(last, Pass) and last.seat == press.seat and not press.apart
    return (rates.PRESSED_AGAIN if again else chance) * mover.rate(pressing.seen)


def _owes_a_draw(guess: MisfitzGuess) -> bool:
    return any(each.sign is rates.DRAW for each in guess.memo.owed)


def _paid_unseen(
    mover: MoveExplainer, guess: MisfitzGuess, due: list[AwaitedSign], unmade: list[AwaitedSign]
) -> MisfitzGuess:
    chance, rest = 1.0, list(guess.memo.owed)
    for each in due:
        if any(each is other for other in unmade):
            chance *= min(each.sign.late / (1 - mover.rate(each.sign.seen)), 1) if each.age else 1
        else:
            chance *= 1 if each.age else 1 - mover.rate(each.sign.seen)
            rest.remove(each)
    return guess.times(chance, replace(guess.memo, owed=tuple(rest)))


def _with_surplus(mover: MoveExplainer, guess: MisfitzGuess, surplus: int) -> Iterator[MisfitzGuess]:
    memo, miscount = guess.memo, rates.MISCOUNT
    if surplus == memo.surplus:
        yield guess.times(1 - mover.rate(miscount), tally=miscount.trial)
    elif guess.state.over:
        yield guess.times(rates.PUTTING_AWAY, replace(memo, surplus=surplus))
    elif not surplus or memo.surplus is None or not guess.trail.moves:
        # Before the first move, the stakes are still going in.
        yield guess.times(rates.PUT_RIGHT, replace(memo, surplus=surplus))
    else:
        change, wrong = surplus - memo.surplus, memo.wrong_card
        if wrong and not wrong.paid and change == FOR_A_WRONG_CARD:
            yield guess.times(
                rates.FINE_PAID, replace(memo, surplus=surplus, wrong_card=wrong._replace(paid=True))
            )
        chance = mover.rate(miscount) * (rates.BY_ONE if abs(change) == 1 else rates.BY_MORE)
        yield guess.times(chance * (1 - rates.LASTING), tally=miscount.trial + miscount.hit)
        yield guess.times(
            chance * rates.LASTING, replace(memo, surplus=surplus), miscount.trial + miscount.hit
        )
