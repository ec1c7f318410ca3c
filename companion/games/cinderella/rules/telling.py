"""Cinderella in sentences and sheets."""

from collections.abc import Sequence
from itertools import accumulate

from companion.games.cinderella.rules.model import PRIZES, VALUES, Hand, Lay, Redeal, State
from companion.rules.game import Cue, Feats, ScoreSheet, Told
from companion.rules.moves import Move, Titles
from companion.rules.words import change_of_outcome, changes_of_points, counted, listed, tell_common

PRIZE_NAMES = {"cinderella": "Cinderella", "prince": "the Prince"}


def summary(state: State) -> dict[str, object]:
    result: dict[str, object] = {
        "hands": [[hand.score(seat) for seat in state.seats] for hand in state.finished],
        "totals": list(state.totals),
    }
    return result if state.over else result | {"dealer": state.dealer}


def tell(before: State, move: Move, after: State, title: Titles) -> Told:
    match move:
        case Lay():
            return _tell_lay(before, move, after, title)
        case Redeal():
            return Told(f"The hand is void, and {before.names[before.dealer]} deals again", Cue.PASS)
    return tell_common(before, move, "point")


def _tell_lay(before: State, lay: Lay, after: State, title: Titles) -> Told:
    deeds, faces, cue = [f"lays {title(lay.set)} for {VALUES[lay.set]}"], [lay.set], Cue.SCORE
    prize = after.hand.prize(lay.seat)
    if prize and not before.hand.prize(lay.seat):
        deeds.append(f"takes {PRIZE_NAMES[prize]}")
        faces.append(prize)
        cue = Cue.PRIZE
    if len(after.finished) > len(before.finished):
        pair = [lay.finals] if lay.finals and before.needs_finals(lay.seat) else []
        deeds.append(f"goes out with {title(pair[0])}" if pair else "goes out")
        faces += pair
        cue = Cue.WIN if after.over else Cue.HAND
    return Told(f"{before.names[lay.seat]} {listed(deeds)}", cue, tuple(faces))


def hint(state: State) -> str:
    """What is worth knowing just now."""
    short = [state.names[seat] for seat in state.seats if state.needs_finals(seat)]
    close = [state.names[seat] for seat in state.seats if state.is_on_last_set(seat)]
    if short:
        pair = "any two finals" if state.options.finals == "any" else "a matching pair of finals"
        return f"{listed(short)} {'needs' if len(short) == 1 else 'need'} {pair} to go out"
    if close:
        return f"{listed(close)} can go out with one more set"
    if not state.hand.points:
        return "The first set takes Cinderella. Never pass two finals together."
    if "prince" in state.deal.prizes and state.hand.holder("prince") is None:
        return "The next player to reach two sets, without Cinderella, takes the Prince"
    return "Never pass two finals together"


def differences(old: State, new: State) -> list[str]:
    lines = changes_of_points(old, new)
    if len(old.finished) != len(new.finished):
        hands = counted(len(new.finished), "finished hand")
        lines.insert(0, f"That makes {hands}, not {len(old.finished)}, so sets move between hands")
    for number, (was, now) in enumerate(zip(_hands(old), _hands(new), strict=False), start=1):
        for prize, name in PRIZE_NAMES.items():
            holder = now.holder(prize)
            if holder != was.holder(prize):
                lines.append(f"Hand {number}: {'nobody' if holder is None else new.names[holder]} has {name}")
    return lines + change_of_outcome(old, new)


def _hands(state: State) -> tuple[Hand, ...]:
    return state.finished if state.over else (*state.finished, state.hand)


def sheet(states: Sequence[State]) -> ScoreSheet:
    state = states[-1]
    rows = [
        (f"Hand {number}", tuple(hand.score(seat) for seat in state.seats))
        for number, hand in enumerate(_hands(state), start=1)
        if hand.points
    ]
    if any(state.adjustments):
        rows.append(("By hand", state.adjustments))
    running = accumulate(
        (points for _, points in rows),
        lambda total, points: tuple(a + b for a, b in zip(total, points, strict=True)),
        initial=(0,) * len(state.names),
    )
    return ScoreSheet((*rows, ("Total", state.scores)), tuple(running))


def feats(state: State) -> tuple[Feats, ...]:
    return tuple(
        Feats(
            best=max((hand.score(seat) for hand in state.finished), default=0),
            prizes=sum(hand.prize(seat) in PRIZES for hand in state.finished),
        )
        for seat in state.seats
    )
