"""The rules of Families."""

from companion.games.families.rules import play, telling
from companion.games.families.rules.calling import CALLING
from companion.games.families.rules.model import PLAYERS, Lay, State, Turn
from companion.rules.game import Rules
from companion.rules.moves import Adjust, End, Pass

RULES = Rules[State](
    name="families",
    title="Families",
    players=PLAYERS,
    unit="point",
    feat_titles=("Best score", "Sets"),
    moves=(Lay, Turn, Pass, Adjust, End),
    options=lambda players: (),
    start=play.start,
    apply=play.apply,
    summary=lambda state: {"totals": list(state.scores)},
    tell=telling.tell,
    differences=telling.differences,
    sheet=telling.sheet,
    feats=telling.feats,
    silent_passes=lambda state: False,
    calling=CALLING,
)
