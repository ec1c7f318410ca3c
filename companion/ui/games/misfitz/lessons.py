"""Teaching Fairy Legend Misfitz."""

from companion.packs import Pack
from companion.rules.misfitz import clauses
from companion.rules.misfitz.model import COUNTERS_EACH, PARTS, STAKE, State, cards_of
from companion.rules.words import counted, listed
from companion.ui.games.looks import Lesson

SHOWN_TO_TAKE_OUT = 12


def dealing(state: State, pack: Pack) -> Lesson:
    first = (state.dealer + 1) % len(state.names)
    return _dealing(state, pack, state.names[state.dealer], state.names[first])


def _dealing(state: State, pack: Pack, dealer: str, first: str) -> Lesson:
    cards = len(state.figures) * len(PARTS)
    dealt = cards if state.options.deal == "all" else (cards + 1) // 2
    each, extra = divmod(dealt, len(state.names))
    out = [card for figure in sorted(state.options.without) for card in cards_of(figure)]
    out = [card for card in out if card not in pack.missing]
    names = [pack.title(figure) for figure in sorted(state.options.without)]
    which = listed(names) if len(names) <= 4 else counted(len(names), "figure")
    steps = [
        *([f"Play without {which}: take their cards out."] if names else []),
        f"Everybody takes {COUNTERS_EACH} counters, and puts {STAKE} in the pool.",
        f"Deal {each} cards each, starting on the dealer's left"
        + (
            f", and one more to the first {extra}."
            if extra > 1
            else f", and one more to {first}."
            if extra
            else "."
        ),
        *([f"The other {cards - dealt} are the reserve, face down."] if cards > dealt else []),
        f"{first[:1].upper()}{first[1:]} plays first.",
    ]
    text = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, start=1))
    return Lesson(f"{dealer} deals", text, tuple(out[:SHOWN_TO_TAKE_OUT]) or cards_of(state.figures[0]))


def lessons(state: State, pack: Pack) -> list[Lesson]:
    figures = [cards_of(state.figures[number % len(state.figures)]) for number in (0, 4, 8, 13, 17, 22)]
    misfit = figures[3][0], figures[4][1], figures[5][2]
    return [
        Lesson.of("Build the figures", figures[1], clauses.ORDER, clauses.TURNS),
        _dealing(state, pack, "The dealer", "the player on the dealer's left"),
        Lesson.of("Take counters", figures[2], clauses.HEAD, clauses.TRICK, clauses.EXTRA_GO),
        Lesson("No card that fits?", clauses.PASS.text, ("back",), clauses.DRAW.ruling),
        Lesson.of("A whole figure", figures[3], clauses.WHOLE_FIGURE),
        Lesson.of("Misfits cost", misfit, clauses.WRONG_CARD, clauses.HELD_BACK),
        Lesson.of("An empty pool", figures[4], clauses.REFILL),
        Lesson(
            "Winning",
            clauses.THE_END.text,
            figures[5],
            f"{clauses.THE_END.ruling} All three figures of a tale earn a cheer, and nothing more.",
        ),
    ]
