"""What it may mean that a card has come, has stayed, has gone, or has been touched in."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from companion.games.misfitz.referee import rates
from companion.games.misfitz.referee.evidence import Laid, Left, Reached, Stayed
from companion.games.misfitz.referee.memo import AwaitedSign, Misfit, MisfitzGuess
from companion.games.misfitz.referee.moving import MoveExplainer
from companion.games.misfitz.referee.stand_ins import identified
from companion.games.misfitz.rules.model import FIGURES, Figure, Play, WrongCard, cards_of, figure_of, part_of
from companion.referee.evidence import Entered
from companion.referee.places import fit
from companion.referee.rates import CERTAIN
from companion.rules.moves import Pass

SIGHTINGS = rates.CARD, rates.PART
RECENT_MOVES = 12


def laid(mover: MoveExplainer, guess: MisfitzGuess, card: Laid) -> Iterator[MisfitzGuess]:
    if not mover.has_moved(guess):
        yield _not_played(mover, guess, card).times(1 if card.drawn_by is None else rates.MISMARKED)
    place = rates.PLAYED_AT_A_SEAT
    lies = (mover.rate(place) if card.at_a_seat else 1 - mover.rate(place)) * (
        rates.FANNED if card.fanned else 1
    )
    played = guess.times(1, tally=place.trial + place.hit * card.at_a_seat)
    for face, look in _readings(mover, guess, card).items():
        for each in identified(mover, played, figure_of(face)):
            yield from _as_that_card(mover, each, card, face, look * lies)


def stayed(mover: MoveExplainer, guess: MisfitzGuess, card: Stayed) -> Iterator[MisfitzGuess]:
    recent = islice(guess.trail.back(), RECENT_MOVES)
    played = card.face in guess.state.played or any(each.evidence.id == card.laid for each in recent)
    if played or guess.state.over:
        yield guess
    else:
        fits = not card.at_a_seat and mover.ways_to_lay(guess, card.face)
        yield guess.times(rates.FITTING_STAYS if fits else rates.STRAY_STAYS)


def left(mover: MoveExplainer, guess: MisfitzGuess, cards: Left) -> Iterator[MisfitzGuess]:
    state, figure, moved = guess.state, figure_of(cards.faces[0]), mover.has_moved(guess)
    no_trick = fit(cards.arm, None) * fit(cards.pile, None) * (rates.PILED_ANYWAY if cards.pile else 1)
    owed = next(
        (each for each in guess.memo.owed if each.sign is rates.GATHERING and each.what == figure), None
    )
    if owed and (not moved or mover.name_of(guess.trail.move) == cards_of(figure)[-1]):
        by_winner = max(fit(cards.arm, owed.seat), rates.ANOTHER_GATHERS)
        piled = max(fit(cards.pile, owed.seat), rates.ANOTHER_GATHERS)
        yield mover.paid_off(guess, owed, by_winner * piled * (rates.LEFT_BEHIND if cards.in_part else 1))
    elif moved:
        return
    elif state.over or not state.played.intersection(cards.faces) or figure in guess.memo.stand_ins:
        yield guess.times(no_trick)
    elif cards_of(figure)[-1] in state.played:
        yield guess.times(no_trick * rates.GATHERED_LATE)
    else:
        yield guess.times(no_trick * (rates.LOST if cards.handled else rates.LOST_UNTOUCHED))


def reached(mover: MoveExplainer, guess: MisfitzGuess, visit: Reached) -> Iterator[MisfitzGuess]:
    if not mover.has_moved(guess):
        yield mover.no_move(guess, rates.FALSE_REACH, fit(visit.arm, None))
    for owed in dict.fromkeys(guess.memo.owed):
        if owed.sign is rates.REACH and owed.what in ("", visit.figure):
            yield mover.paid_off(guess, owed, fit(visit.arm, owed.seat))


def entered(mover: MoveExplainer, guess: MisfitzGuess, touch: Entered) -> Iterator[MisfitzGuess]:
    """A move by touch is certain, unless a later correction by hand says otherwise of its card."""
    move, name = touch.move, mover.name_of(touch.move)
    corrections = [fact for fact, answer in mover.said if answer.if_false == CERTAIN and not fact.negated]
    if isinstance(move, WrongCard) and mover.sees_cards and not guess.memo.wrong_card:
        guess = guess.times(rates.FINE_FOR_NO_CARD)
    if not name:
        yield from _made_if_needed(mover, guess, move, bool(corrections))
        if corrections and isinstance(move, Pass) and not mover.has_moved(guess):
            yield guess.times(rates.PRESSED_FOR_A_CARD)
        return
    correction = next((fact for fact in reversed(corrections) if fact.laid == name), None)
    for each in identified(mover, guess, name if name in FIGURES else figure_of(name)):
        if owed := _owed_sighting(each, cards_of(name)[0] if name in FIGURES else name):
            if owed.seat == move.seat and not mover.has_moved(each):
                yield each
        elif correction:
            for chance, way in mover.ways_to_lay(each, name):
                yield from mover.make(each, replace(way, by=move.by, at=move.at), chance)
        else:
            yield from _made_if_needed(mover, each, move, bool(corrections))


def _made_if_needed(
    mover: MoveExplainer, guess: MisfitzGuess, move: Play, corrected: bool
) -> Iterator[MisfitzGuess]:
    """Passes are supposed before it only if it cannot be made without them."""
    before = guess.trail.before
    if corrected or not mover.has_moved(guess) or (before and mover.apply(before.state, move) is None):
        unseen_draw = (
            guess.memo.drew and isinstance(move, Play | Figure) and not getattr(move, "drawn", False)
        )
        for made in mover.make(guess, move, mover.rate(rates.FALSE_DRAW) if unseen_draw else 1.0):
            yield _without_press(made) if isinstance(move, Pass) else made


def _without_press(guess: MisfitzGuess) -> MisfitzGuess:
    return guess.times(1, replace(guess.memo, owed=guess.memo.owed[:-1]))


def _readings(mover: MoveExplainer, guess: MisfitzGuess, card: Laid) -> dict[str, float]:
    """What it may really be, and how likely each would be to look like this."""
    wanted = (face for face in guess.state.wanted if figure_of(face) == card.beside)
    looks = dict.fromkeys(wanted, rates.MISREAD if card.sure else rates.NO_LOOK)
    looks |= dict.fromkeys(card.others, rates.OTHER_LOOK) | {
        card.face: 1.0 if card.sure else rates.FIRST_LOOK
    }
    for fact, _ in mover.named():
        if fact.laid and fact.laid not in FIGURES:
            looks[fact.laid] = max(looks.get(fact.laid, 0), rates.OTHER_LOOK)
    return looks


def _not_played(mover: MoveExplainer, guess: MisfitzGuess, card: Laid) -> MisfitzGuess:
    state, memo = guess.state, guess.memo
    chance = rates.STRAY_CARD if card.sure else rates.STRAY_UNSURE
    chance *= rates.STRAY_AT_A_SEAT if card.at_a_seat else 1 - rates.STRAY_AT_A_SEAT
    if card.face in state.played and figure_of(card.face) not in memo.stand_ins and card.sure:
        return guess.times(rates.SEEN_AGAIN * fit(card.arm, None) * (not _owed_sighting(guess, card.face)))
    if state.over:
        return guess.times(rates.SHOWN * fit(card.arm, None))
    ways = [
        odds * fit(card.arm, move.seat)
        for odds, move in mover.ways_to_lay(guess, card.face)
        if not getattr(move, "drawn", 0)
    ]
    if (
        card.sure
        and not ways
        and state.options.has_counters
        and not (memo.wrong_card and memo.wrong_card.paid)
    ):
        seat = max(state.seats, key=lambda seat: fit(card.arm, seat) * (3 if seat == state.turn else 1))
        memo = replace(memo, wrong_card=Misfit(card.face, seat))
    arm = rates.BY_SEAT_ON_TURN * fit(card.arm, state.turn) + (1 - rates.BY_SEAT_ON_TURN) * fit(
        card.arm, None
    )
    return guess.times(
        chance * arm
        + rates.TAKEN_BACK * sum(ways) * (mover.rate(rates.PLAYED_AT_A_SEAT) if card.at_a_seat else 1),
        memo,
    )


def _as_that_card(
    mover: MoveExplainer, guess: MisfitzGuess, card: Laid, face: str, look: float
) -> Iterator[MisfitzGuess]:
    figure = figure_of(face)
    if part_of(face) != "head" and card.beside != figure:
        look *= rates.APART
    if face in guess.state.played:
        if (owed := _owed_sighting(guess, face)) and not mover.has_moved(guess):
            # The cards of a whole figure have one arm, so it is no second witness.
            at_once = owed.sign is rates.PART and card.together
            slowly = rates.SLOWLY if owed.sign is rates.PART and not owed.age else 1
            arm = (
                fit(card.arm, owed.seat)
                if owed.sign is rates.PART
                else max(fit(card.arm, owed.seat), fit(card.arm, None) / 2)
            )
            yield mover.paid_off(guess, owed, look * (rates.AT_ONCE if at_once else slowly * arm))
        return
    alone = rates.OVERTAKING if card.together and not card.unwatched else 1
    for name in (face, figure) if not guess.state.over else ():
        for chance, move in mover.ways_to_lay(guess, name):
            chance *= look * alone * fit(card.arm, move.seat)
            if guess.weight * chance < mover.too_light:
                continue
            for made in mover.make(guess, replace(move, by="camera", ms=card.ms, inferred=False), chance):
                owed = _owed_sighting(made, face)
                yield mover.paid_off(made, owed) if owed else made


def _owed_sighting(guess: MisfitzGuess, face: str) -> AwaitedSign | None:
    return next((each for each in guess.memo.owed if each.what == face and each.sign in SIGHTINGS), None)
