"""Referees: they turn what lies on the table, and what players press, into moves or questions."""

from collections.abc import Sequence
from typing import Any

from companion.match import Clock, Match
from companion.referee.cinderella import CinderellaReferee
from companion.referee.misfitz import MisfitzReferee
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.rules.moves import Titles
from vision.facts import Point

__all__ = ["REFEREES", "Choice", "CinderellaReferee", "MisfitzReferee", "Question", "Referee", "referee_for"]

REFEREES: dict[str, type[Referee[Any]]] = {"cinderella": CinderellaReferee, "misfitz": MisfitzReferee}


def referee_for(match: Match[Any], seats: Sequence[Point], title: Titles, clock: Clock) -> Referee[Any]:
    return REFEREES[match.rules.name](match, seats, title, clock)
