"""The hard table's judge, against records that go wrong in known ways. It needs no pictures."""

from types import SimpleNamespace

import pytest

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.store import PlayMode, Store
from companion.demo.lively import LivelyTable
from companion.demo.players import CAREFREE
from companion.games.misfitz.rules.model import FIGURES, WrongCard
from companion.referee.facts import Fact
from companion.referee.odds import Confidence
from companion.referee.questions import Choice, Question
from companion.rules.moves import Header, Pass
from tests.benchmarks.hard_table_judge import Judge
from tests.true_moves import play_through

HEADER = Header("misfitz", ("Ann", "Bo", "Cy"), options={"without": list(FIGURES[3:])})


@pytest.mark.parametrize("fault", [None, "revised", "asked", "wrong", "never ends"])
def test_the_judge_tells_each_kind_of_fault(fault):
    players = GAMES["misfitz"].players(HEADER, LivelyTable({}, 3), 102, CAREFREE)
    first, *later = moves = play_through(players)
    answers, match = [], Match.begin(Store(GAMES.rules), HEADER, PlayMode("misfitz"))
    referee = SimpleNamespace(question=None, confidence=Confidence(0.9, 1, 1))
    referee.answer = lambda choice: (answers.append(choice.seat), setattr(referee, "question", None))
    app = SimpleNamespace(now=first.at, match=match, referee=referee)
    judge = Judge(players, moves, app, lambda words: None)
    if fault == "revised":
        match.play(Pass(first.move.seat))
    if fault == "asked":
        choices = (Choice("", (Fact(laid=first.move.card, seat=seat),), seat=seat) for seat in range(3))
        referee.question = Question("Who played this?", (*choices, Choice("We don't know")))
    judge.look()
    match.correct(0, len(match.playthrough.moves), [first.move] + [WrongCard(0)] * (fault == "wrong"))
    for true in later[: -1 if fault == "never ends" else None]:
        match.play(true.move)
        app.now = true.at + 0.3
        judge.look()
    verdict = judge.finish()
    assert (verdict.exact, verdict.right_winner) == (fault not in ("wrong", "never ends"), True)
    assert (verdict.revised, verdict.questions) == (fault == "revised", fault == "asked")
    assert (verdict.moves, verdict.moves_right) == (len(moves), len(moves) - (fault == "never ends"))
    assert answers == [first.move.seat] * (fault == "asked")
    assert verdict.delays["card or set"][-1] == pytest.approx(0.3)
