"""Referees: they turn what lies on the table, and what players press, into moves or questions."""

from collections.abc import Sequence
from typing import Any

from companion.match import AnyMatch, Clock, Match
from companion.referee.cinderella import CinderellaReferee
from companion.referee.misfitz import MisfitzReferee
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.registry import ByGame
from companion.rules.moves import Titles
from vision.facts import Point

__all__ = [
    "REFEREES",
    "AnyReferee",
    "Choice",
    "CinderellaReferee",
    "Match",
    "MisfitzReferee",
    "Question",
    "Referee",
    "referee_for",
]

AnyReferee = Referee[Any]

REFEREES: ByGame[type[AnyReferee]] = ByGame(lambda game: game.load_referee())


def referee_for(match: AnyMatch, seats: Sequence[Point], title: Titles, clock: Clock) -> AnyReferee:
    return REFEREES[match.rules.name](match, seats, title, clock)
