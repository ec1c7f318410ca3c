"""Teaching Cinderella."""

from companion.games.cinderella.rules import clauses
from companion.games.cinderella.rules.model import GOING_OUT, State
from companion.games.cinderella.rules.telling import PRIZE_NAMES
from companion.packs import Pack
from companion.rules.words import counted, listed, numbered
from companion.ui.game_ui import Lesson


def dealing(state: State, pack: Pack) -> Lesson:
    return _dealing(state, pack, state.names[state.dealer])


def _dealing(state: State, pack: Pack, dealer: str) -> Lesson:
    deal = state.deal
    out = listed(PRIZE_NAMES.get(face) or pack.title(face) for face in deal.left_out)
    steps = [
        *([f"Take these cards out of the pack: {out}."] if out else []),
        f"Lay {listed(PRIZE_NAMES[prize] for prize in deal.prizes)} face up in the middle.",
        f"Shuffle the rest, and deal {deal.each} cards each.",
        f"{dealer} takes the {counted(deal.left_over, 'card')} left over, and passes two to the left.",
    ]
    return Lesson(
        f"{dealer} deals", numbered(steps), deal.left_out if len(deal.left_out) > 1 else deal.prizes
    )


def lessons(state: State, pack: Pack) -> list[Lesson]:
    deal, last = state.deal, "third" if state.deal.sets_to_go_out == 3 else "second"
    prizes = [clauses.CINDERELLA, *([clauses.PRINCE] if "prince" in deal.prizes else [])]
    pair = "any two finals" if state.options.finals == "any" else "two finals of the same name"
    return [
        Lesson.of("Collect sets", ("palace",) * 3, clauses.SET),
        _dealing(state, pack, "The dealer"),
        Lesson(
            "On your turn",
            f"{clauses.TURNS.text}\nThe finals have red names. You may never pass two of them together.",
            deal.finals,
            clauses.TURNS.ruling,
        ),
        Lesson.of("The prizes" if len(prizes) > 1 else "The prize", deal.prizes, *prizes),
        Lesson(
            "Going out",
            f"Your {last} set is your last. To lay it you must have a prize, or show {pair} beside it.\n"
            f"It earns {GOING_OUT} more and ends the hand. Everybody scores their sets and their prize.",
            ("clock", "lucifer", "lucifer"),
            f"{clauses.GOING_OUT.ruling} {clauses.LAST_SET.ruling if len(state.names) == 5 else ''}".strip(),
        ),
        Lesson(
            "Winning",
            f"Play {counted(state.options.hands, 'hand')}. {clauses.WINNER.text}\nFan each set out "
            "in front of you, so that the camera sees all three cards. After a hand, clear the table.",
            ("lived-happily-ever-after",),
            f"{clauses.WINNER.ruling} A hand that goes wrong is dealt again, and scores nothing.",
        ),
    ]
