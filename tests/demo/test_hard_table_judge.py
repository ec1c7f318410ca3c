"""The hard table's judge, against records that go wrong in known ways. It needs no pictures."""

from types import SimpleNamespace

import pytest

from companion.demo.lively import LivelyTable, play_through
from companion.demo.players import PLAYERS
from companion.demo.players.script import CAREFREE
from companion.match import Match
from companion.referee import Choice, Question
from companion.rules.misfitz.model import FIGURES, Play
from companion.rules.moves import Header
from companion.store import PlayMode, Store
from tests.benchmarks.hard_table_judge import PATIENCE, Judge

HEADER = Header("misfitz", ("Ann", "Bo", "Cy"), options={"without": list(FIGURES[3:])})


@pytest.mark.parametrize("fault", ["right", "revised", "asked", "missed", "wrong"])
def test_the_judge_tells_each_kind_of_fault_and_leaves_the_record_true(fault):
    players = PLAYERS["misfitz"](HEADER, LivelyTable({}, 3), 102, CAREFREE)
    first, *_ = moves = play_through(players)
    assert first.move.drawn
    answers, match = [], Match.begin(Store(), HEADER, PlayMode("misfitz"))
    app = SimpleNamespace(now=0, match=match, referee=SimpleNamespace(question=None, answer=answers.append))
    judge = Judge(players, moves, app, lambda *complaint: None)

    def look(at):
        app.now = at
        judge.look()

    if fault in ("revised", "wrong"):
        match.play(Play(first.move.seat, first.move.card))
    if fault == "asked":
        choices = tuple(Choice(name, print, seat=seat) for seat, name in enumerate(HEADER.players))
        app.referee.question = Question("Who played this?", choices, faces=(first.move.card,))
    look(first.at)
    app.referee.question = None
    if fault in ("missed", "wrong"):
        look(first.visits[-1].left + PATIENCE + 1)
    else:
        match.correct(0, len(match.course.moves), [first.move])
    for true in moves[len(match.course.moves) :]:
        match.play(true.move)
        look(true.at + 0.3)
    tally = judge.finish()
    assert match.state == players.course.state
    assert [choice.seat for choice in answers] == [first.move.seat] * (fault == "asked")
    assert tally.outcomes.total() == len(moves) and tally.outcomes[fault] >= 1
    assert set(tally.outcomes) - {"right"} == {fault} - {"right"}
    assert tally.delays["card or set"][-1] == pytest.approx(0.3)
