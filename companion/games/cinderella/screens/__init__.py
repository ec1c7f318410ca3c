"""Cinderella's screens."""

from companion.games.cinderella.rules.model import Lay, Redeal, State
from companion.games.cinderella.screens import lessons, points
from companion.games.cinderella.screens.screen import CinderellaTable
from companion.rules.moves import Adjust, End, Pass
from companion.ui.game_ui import GameUi
from companion.ui.host import Screens
from companion.ui.moves.latest import how_it_ended

_UI = GameUi[State](
    blurb="Pass cards, lay sets of three, and race for the prizes.",
    cover=("palace", "cinderella", "coach"),
    dealing=lessons.dealing,
    lessons=lessons.lessons,
    reasons=points.reasons,
    remark=points.remark,
    parting_words=how_it_ended,
    move_titles={Lay: "A set", Pass: "A pass", Redeal: "A redeal", Adjust: "By hand", End: "An early end"},
    offers=points.offers,
    demos={"Cinderella": {}},
    ledger_of=lambda state: "points",
    board=points.board,
)

SCREENS = Screens(_UI, CinderellaTable)
