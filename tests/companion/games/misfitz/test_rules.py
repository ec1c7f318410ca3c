import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli.installed import GAMES
from companion.games.misfitz.rules import telling
from companion.games.misfitz.rules.model import (
    FIGURES,
    Count,
    Exchange,
    ExtraGo,
    Figure,
    HeldBack,
    Out,
    Play,
    WrongCard,
)
from companion.rules.game import Cue
from companion.rules.moves import Adjust, End, Header, IllegalMove, Pass


def game(players=2, dealer=None, **options):
    names = ("Ann", "Bo", "Cy", *"DEFGHIJKL")[:players]
    return GAMES.rules.begin(Header("misfitz", names, players - 1 if dealer is None else dealer, options))


def test_rule_1_a_deal_may_not_leave_a_hand_empty():
    assert game(3, without=list(FIGURES[1:]), deal="all").state.cards == (1, 1, 1)
    with pytest.raises(IllegalMove, match="leaves a hand empty"):
        game(3, without=list(FIGURES[1:]))


def test_rule_1_repeats_in_without_are_ignored():
    assert game(without=["aladdin-1"] * 2).state.reserve == 34


def test_rule_3_after_only_a_figure_a_body_may_follow_and_a_pass_is_free():
    playthrough = game().then(Play(0, "aladdin-1-head"), Figure(1, "aladdin-2"))
    assert playthrough.then(Play(1, "aladdin-1-body")).state.turn == 0
    passed = playthrough.then(Pass(1)).state
    assert (passed.counters, passed.cards) == (playthrough.state.counters, playthrough.state.cards)


def test_rule_5_the_last_card_may_take_exactly_what_is_in_the_pool():
    playthrough = game().then(Adjust(1, 7))
    assert playthrough.then(Play(0, "aladdin-1-head")).state.pool == 10
    last = playthrough.then(Count(0, 1), Play(0, "aladdin-1-head")).state
    assert (last.over, last.pool, last.counters) == (True, 0, (10, 14))


def test_rule_6_out_undoes_no_refill():
    state = game().then(Adjust(1, 7), Play(0, "aladdin-1-head"), Out(0)).state
    assert (state.counters, state.cards[0], state.winners) == ((10, 14), 0, (0, 1))


def test_rule_2_those_skipped_on_the_way_to_the_holder_neither_pay_nor_draw():
    playthrough = game(3, order="holder").then(Play(2, "aladdin-1-head"))
    assert (playthrough.state.counters, playthrough.state.cards, playthrough.state.turn) == (
        (7, 7, 10),
        (12, 12, 11),
        0,
    )
    assert game(3).refusal(Play(2, "aladdin-1-head"))


def test_rule_2_a_jump_to_the_holder_ends_only_another_seats_extra_go():
    playthrough = game(3, order="holder").then(Play(0, "aladdin-1-head"), Figure(2, "aladdin-2"))
    assert playthrough.then(Pass(2)).state.payments == ()
    playthrough = playthrough.then(Play(1, "aladdin-1-body"), Play(1, "aladdin-1-legs"))
    assert playthrough.then(Figure(1, "aladdin-3")).state.extra_go is ExtraGo.AFTER_LEGS
    assert playthrough.then(Figure(0, "aladdin-3")).state.extra_go is ExtraGo.AFTER_FIGURE


def test_with_no_counters_nothing_is_ever_paid():
    playthrough = game(counters="none").then(
        Pass(0), WrongCard(1), HeldBack(0), Figure(1, "aladdin-1"), End()
    )
    assert {(state.counters, state.pool, state.payments) for state in playthrough.states} == {((0, 0), 0, ())}
    assert (playthrough.state.cards, playthrough.state.winners) == ((19, 15), (1,))
    assert "no counters" in str(playthrough.refusal(Adjust(0, -1)))


def test_a_drawn_card_is_never_the_last_card():
    state = game().then(Count(0, 1), Play(0, "aladdin-1-head", drawn=True)).state
    assert (state.over, state.cards[0], state.reserve) == (False, 1, 35)


@pytest.mark.parametrize(
    "move", [Count(0, 0), Count(0, 73), Count(0, 2, -1), Exchange(0, 0), Exchange(0, 2), Adjust(0, 11)]
)
def test_impossible_bookkeeping_is_refused(move):
    assert game().refusal(move)


def test_instructions_follow_the_counters_through_a_refill_and_a_debt():
    playthrough = game().then(Adjust(1, 7), *[WrongCard(0)] * 2)
    assert telling.instructions(playthrough.state) == ["Ann pays 2"]
    playthrough = playthrough.then(Adjust(1, 4), Play(0, "aladdin-1-head"))
    assert telling.instructions(playthrough.state) == [
        "Ann borrows 2 from the box",
        "Everyone puts in 5",
        "Ann takes 3",
        "Ann gives 2 back to the box",
    ]


def test_an_undo_states_the_net_repayment():
    playthrough = game(3, dealer=0).then(Play(1, "aladdin-1-head"))
    assert telling.repayments(playthrough.state, playthrough.states[0]) == ["Bo pays 3"]
    refilled = game(3).then(Adjust(1, 13), Play(0, "aladdin-1-head"))
    assert telling.repayments(refilled.state, refilled.states[1]) == [
        "Ann takes 2",
        "Bo and Cy each take 5",
    ]


def test_a_whole_tale_is_celebrated_and_scores_nothing_more():
    playthrough = game().then(*(Figure(0, f"aladdin-{number}") for number in (1, 2, 3)))
    assert [playthrough.told(index, str).cue for index in range(3)] == [Cue.HAND, Cue.HAND, Cue.PRIZE]
    assert playthrough.state.payments[-1].amount == 5


@given(
    st.integers(2, 12),
    st.fixed_dictionaries(
        {
            "variant": st.sampled_from(["standard", "alternative"]),
            "deal": st.sampled_from(["half", "all"]),
            "draw": st.sampled_from(["plays", "waits"]),
        }
    ),
    st.integers(0, 2**32),
)
def test_pool_plus_balances_is_always_12_a_player(players, options, seed):
    chance, playthrough = random.Random(seed), game(players, **options)
    while not playthrough.state.over and len(playthrough.moves) < 150:
        state, anyone = playthrough.state, chance.randrange(players)
        card = chance.choice([*state.wanted * 3, f"{chance.choice(FIGURES)}-head"])
        moves = [Play(state.turn, card, chance.random() < 0.3)] * 6 + [Pass(state.turn)] * 3
        moves += [
            Figure(state.turn, chance.choice(FIGURES)),
            WrongCard(anyone),
            HeldBack(anyone),
            Adjust(anyone, 2),
        ]
        if not playthrough.refusal(move := chance.choice(moves)):
            playthrough = playthrough.then(move)
    playthrough = playthrough if playthrough.state.over else playthrough.then(End())
    for before, move, after in zip(
        playthrough.states, playthrough.moves, playthrough.states[1:], strict=False
    ):
        assert after.pool + sum(after.counters) == 12 * players
        assert after.pool >= 0 and (
            after.pool > 0 or after.over or not isinstance(move, Play | Figure) or not after.payments
        )
        assert sum(after.cards) + after.reserve + len(after.played) == 72
        assert before.pool - after.pool == sum(payment.amount for payment in after.payments)
    assert playthrough.state.pool < len(playthrough.state.winners)
