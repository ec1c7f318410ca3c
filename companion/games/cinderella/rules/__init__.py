"""The rules of Cinderella."""

from companion.games.cinderella.rules import play, telling
from companion.games.cinderella.rules.calling import CALLING
from companion.games.cinderella.rules.model import DEALS, Lay, Redeal, State
from companion.rules.game import Rules
from companion.rules.moves import Adjust, End, Pass

RULES = Rules[State](
    name="cinderella",
    title="Cinderella",
    players=range(min(DEALS), max(DEALS) + 1),
    unit="point",
    feat_titles=("Best hand", "Prizes"),
    moves=(Lay, Pass, Redeal, Adjust, End),
    options=play.options,
    start=play.start,
    apply=play.apply,
    summary=telling.summary,
    tell=telling.tell,
    differences=telling.differences,
    sheet=telling.sheet,
    feats=telling.feats,
    silent_passes=lambda state: state.options.turns == "loose",
    calling=CALLING,
)
