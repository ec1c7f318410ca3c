"""Fairy Legend Misfitz: head, body and legs make a trick, and counters change hands."""

from companion.rules.game import Rules
from companion.rules.misfitz import dealing, play, telling
from companion.rules.misfitz.calling import CALLING
from companion.rules.misfitz.model import (
    PLAYERS,
    Count,
    Exchange,
    Figure,
    HeldBack,
    Out,
    Play,
    State,
    WrongCard,
)
from companion.rules.moves import Adjust, End, Pass

MISFITZ = Rules[State](
    name="misfitz",
    title="Fairy Legend Misfitz",
    players=PLAYERS,
    unit="trick",
    feat_titles=("Most tricks", "Whole tales"),
    moves=(Play, Pass, Figure, WrongCard, HeldBack, Exchange, Count, Out, Adjust, End),
    options=dealing.options,
    start=dealing.start,
    apply=play.apply,
    summary=telling.summary,
    tell=telling.tell,
    differences=telling.differences,
    sheet=telling.sheet,
    feats=telling.feats,
    silent_passes=lambda state: False,
    has_turns=lambda state: state.has_turns,
    draws=telling.draws,
    calling=CALLING,
)
