"""The screens of Families."""

from companion.rules.families.model import Lay, State, Turn
from companion.rules.moves import Adjust, End, Pass
from companion.rules.words import counted
from companion.ui.game_ui import GameUi
from companion.ui.games.families import lessons, points
from companion.ui.games.families.screen import FamiliesTable
from companion.ui.moves.latest import how_it_ended

FAMILIES = GameUi[State](
    blurb="Happy Families, Quartets or Go Fish, with any pack of sets.",
    cover=(),
    table=FamiliesTable,
    dealing=lessons.dealing,
    lessons=lessons.lessons,
    reasons=points.reasons,
    remark=lambda state, seat: counted(len(state.sets(seat)), "set"),
    parting_words=how_it_ended,
    move_titles={Lay: "A set", Turn: "A turn", Pass: "A pass", Adjust: "By hand", End: "An early end"},
    offers=points.offers,
    demos={"Families": {}},
    ledger_of=lambda state: "points",
    header_options=lambda answers, pack: pack.set_options(),
    board=points.board,
)
