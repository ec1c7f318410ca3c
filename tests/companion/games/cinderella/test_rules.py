import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli.installed import GAMES
from companion.games.cinderella.rules import clauses, telling
from companion.games.cinderella.rules.model import DEALS, FINALS, SETS, VALUES, Lay, Redeal
from companion.rules.moves import Adjust, End, Header, IllegalMove, Pass

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")


def game(players=4, dealer=0, **options):
    return GAMES.rules.begin(Header("cinderella", NAMES[:players], dealer, options))


def test_rule_5_the_first_set_takes_cinderella_and_each_point_has_its_reason():
    state = game().then(Lay(2, "palace")).state
    assert [(p.seat, p.amount, p.face, p.clause) for p in state.hand.points] == [
        (2, 7, "palace", clauses.SET),
        (2, 10, "cinderella", clauses.CINDERELLA),
    ]
    assert (state.turn, state.scores, state.totals) == (3, (0, 0, 17, 0), (0, 0, 0, 0))


def test_rule_6_the_prince_does_not_lapse_once_he_is_taken():
    lays = Lay(0, "palace"), Lay(1, "coach"), Lay(1, "clock"), Lay(0, "bruno")
    assert game(prince="lapses").then(*lays).state.hand.holder("prince") == 1


def test_rule_6_a_lapsed_prince_is_back_for_the_next_hand():
    first = Lay(0, "palace"), Lay(0, "coach"), Lay(0, "clock")
    second = Lay(0, "palace"), Lay(1, "coach"), Lay(1, "clock")
    assert game(prince="lapses").then(*first, *second).state.hand.holder("prince") == 1


def test_rule_7_finals_that_are_not_needed_are_ignored():
    playthrough = game().then(Lay(0, "palace", "lucifer"), Lay(0, "coach"), Lay(0, "clock", "lucifer"))
    assert playthrough.state.totals == (37, 0, 0, 0)
    assert playthrough.told(2, str).sentence == "Ann lays clock for 10 and goes out"


def test_rule_7_any_two_finals_is_for_five_players_only():
    assert game(5, finals="any").state.options.finals == "any"
    with pytest.raises(IllegalMove, match="only with five"):
        game(4, finals="any")


def test_a_redeal_scores_nothing_and_strict_turns_start_again():
    opening = [Pass(seat) for seat in (1, 2, 0)]
    playthrough = game(3, dealer=1, turns="strict").then(*opening, Lay(1, "palace"), Redeal())
    assert (playthrough.state.scores, playthrough.state.turn, playthrough.state.dealer) == ((0, 0, 0), 1, 1)
    assert "second turn" in str(playthrough.refusal(Lay(1, "palace")))


def test_rule_11_equal_totals_share_the_win_and_only_a_correction_follows():
    playthrough = game(hands=1).then(Lay(0, "bruno"), Lay(1, "glass-slipper"), End())
    assert (playthrough.state.totals, playthrough.state.winners) == ((11, 11, 0, 0), (0, 1))
    assert playthrough.then(Adjust(1, 2)).state.winners == (1,)
    assert "over" in str(playthrough.refusal(Redeal()))


@pytest.mark.parametrize("hands", [0, 61, True, "4", 2.5, None, [4]])
def test_hands_is_a_whole_number_from_1_to_60(hands):
    with pytest.raises(IllegalMove, match="'hands' must be"):
        game(hands=hands)


def test_the_hint_says_who_needs_finals():
    lays = Lay(0, "palace"), Lay(1, "coach"), Lay(1, "clock"), Lay(3, "bruno"), Lay(3, "ball-dress")
    assert telling.hint(game().then(*lays).state) == "Di needs a matching pair of finals to go out"


@st.composite
def games(draw):
    players = draw(st.sampled_from(list(DEALS)))
    seat = st.integers(0, players - 1)
    playthrough = game(
        players, draw(seat), hands=draw(st.integers(1, 3)), prince=draw(st.sampled_from(["waits", "lapses"]))
    )
    lay = st.builds(Lay, seat, st.sampled_from(SETS), st.none() | st.sampled_from(FINALS))
    for move in draw(st.lists(st.one_of(lay, lay, lay, st.builds(Pass, seat)), min_size=30, max_size=90)):
        if not playthrough.refusal(move):
            playthrough = playthrough.then(move)
    return playthrough


@given(games())
def test_every_finished_hand_adds_up(playthrough):
    state = playthrough.state
    for number, hand in enumerate(state.finished):
        assert hand.dealer == (playthrough.header.dealer + number) % len(state.names)
        assert len(set(hand.laid)) == len(hand.laid) and set(hand.laid) <= set(state.deal.sets)
        assert [seat for seat in state.seats if len(hand.sets(seat)) == state.deal.sets_to_go_out] == [
            hand.out
        ]
        assert hand.holder("cinderella") == hand.holder(hand.laid[0]) != hand.holder("prince")
        prizes = 10 + 5 * (hand.holder("prince") is not None)
        assert sum(map(hand.score, state.seats)) == sum(VALUES[name] for name in hand.laid) + prizes + 5
    assert state.over == (len(state.finished) == state.options.hands)


@given(games())
def test_loose_passes_never_change_a_score(playthrough):
    lays = [move for move in playthrough.moves if isinstance(move, Lay)]
    assert playthrough.until(0).then(*lays).state.scores == playthrough.state.scores


@given(games(), st.data())
def test_a_correction_drops_no_move_and_putting_it_back_restores_the_game(playthrough, data):
    index = data.draw(st.integers(0, max(len(playthrough.moves) - 1, 0)))
    without = playthrough.corrected(index, index + 1, [])
    assert len(without.moves) == max(len(playthrough.moves) - 1, 0)
    assert without.corrected(index, index, playthrough.moves[index : index + 1]) == playthrough
