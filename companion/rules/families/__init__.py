"""Families: whoever lays a whole set scores it. It covers Happy Families, Quartets, Go Fish and Pairs."""

from companion.rules.families import play, telling
from companion.rules.families.calling import CALLING
from companion.rules.families.model import PLAYERS, Lay, State, Turn
from companion.rules.game import Rules
from companion.rules.moves import Adjust, End, Pass

FAMILIES = Rules[State](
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
