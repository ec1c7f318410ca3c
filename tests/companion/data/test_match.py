import pytest

from companion.cli.installed import GAMES
from companion.data.match import Match, Step
from companion.data.record import read_record
from companion.data.store import PlayerRecord, PlayMode, Store
from companion.games.cinderella.rules.model import Lay
from companion.rules.moves import End, Header, IllegalMove
from tests.places import EXAMPLES

WHOLE_GAME = EXAMPLES / "cinderella-whole-game.jsonl"
HEADER = Header("cinderella", ("Ann", "Bo", "Cy", "Di"))


def begin(home, header=HEADER):
    return Match.begin(Store(GAMES.rules, home.database), header, PlayMode("cinderella"))


def reopened(home, match):
    return Match(Store(GAMES.rules, home.database), match.id)


def test_a_move_is_on_disk_before_anybody_hears_of_it(home):
    match, heard = begin(home), []
    match.listeners.append(lambda change: heard.append((change.step, reopened(home, match).state.scores)))
    match.play(Lay(0, "palace"))
    assert heard == [(Step.PLAY, (17, 0, 0, 0))]


def test_an_illegal_move_stores_nothing_of_its_step(home):
    match = begin(home)
    with pytest.raises(IllegalMove):
        match.play(Lay(0, "palace"), Lay(1, "palace"))
    assert reopened(home, match).playthrough.moves == match.playthrough.moves == ()


def test_undo_and_redo_go_any_distance_across_hands_the_end_and_a_restart(home):
    playthrough = read_record(WHOLE_GAME, GAMES.rules).replay()
    match = begin(home, playthrough.header)
    for move in playthrough.moves:
        match.play(move)
    for state in reversed(playthrough.states[:-1]):
        match.undo()
        assert match.state == state
    match = reopened(home, match)
    assert not match.can_undo and not Store(GAMES.rules, home.database).history()[0].over
    while match.can_redo:
        match.redo()
    assert match.state == playthrough.state and Store(GAMES.rules, home.database).history()[0].winners == (2,)


def test_a_new_move_ends_what_could_be_redone(home):
    match = begin(home)
    match.play(Lay(0, "palace"))
    match.undo()
    match.play(Lay(1, "coach"))
    assert not reopened(home, match).can_redo and reopened(home, match).state.scores == (0, 15, 0, 0)


def test_a_correction_replays_the_rest_keeps_misfits_and_can_be_undone(home):
    match = begin(home)
    match.play(Lay(0, "palace"), Lay(1, "coach"), Lay(2, "clock"))
    before = match.playthrough
    match.correct(0, 1, [Lay(3, "coach")])
    stored = reopened(home, match)
    assert [move.aside for move in stored.playthrough.moves] == [False, True, False]
    assert stored.state.scores == (0, 0, 10, 15)
    stored.undo()
    assert stored.playthrough == before


def test_a_player_has_one_record_however_the_name_was_typed(home):
    for name in ("Zoë", "ZOE\u0308"):
        match = begin(home, Header("cinderella", (name, "'); DROP TABLE games;--", "Cy")))
        match.play(Lay(0, "palace"), End())
    begin(home, Header("cinderella", ("Zoë", "Bo", "Cy"))).play(Lay(0, "clock"))
    store = Store(GAMES.rules, home.database)
    assert store.record_of("zoë") == [PlayerRecord("cinderella", games=2, wins=2, best=17, prizes=2)]
    assert len(store.players()) == 3 and store.recent_players(4) == [
        "Zoë",
        "Bo",
        "Cy",
        "'); DROP TABLE games;--",
    ]


def test_a_rename_reaches_the_history_and_outlasts_undo(home):
    match = begin(home)
    match.play(Lay(0, "palace"))
    match.rename(1, "Bob")
    match.undo()
    assert (
        Store(GAMES.rules, home.database).history()[0].names[1]
        == reopened(home, match).state.names[1]
        == "Bob"
    )
    assert (match.state.names[1], match.playthrough.moves) == ("Bob", ())
    match.rename(1, "BOB")
    assert match.state.names[1] == "BOB"


def test_time_of_play_goes_on_from_where_it_stopped_whatever_the_clock_says(home):
    now = [1000.0]
    match = Match.begin(Store(GAMES.rules, home.database), HEADER, PlayMode("cinderella"), lambda: now[0])
    now[0] += 30
    match.play(Lay(0, "palace"))
    now[0] = 5.0
    match = Match(Store(GAMES.rules, home.database), match.id, lambda: now[0])
    now[0] += 2
    match.play(Lay(1, "coach"))
    assert [move.at for move in match.playthrough.moves] == [30, 32]


def test_history_is_in_order_of_play_when_the_date_jumps_back(home, monkeypatch):
    from datetime import datetime

    class Earlier(datetime):
        @classmethod
        def now(cls):
            return cls(1970, 1, 1)

    begin(home)
    monkeypatch.setattr("companion.data.store.games.datetime", Earlier)
    begin(home)
    assert [
        (each.id, each.started[:4] == "1970") for each in Store(GAMES.rules, home.database).history()
    ] == [
        (2, True),
        (1, False),
    ]
