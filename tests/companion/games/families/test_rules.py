import pytest

from companion.cli.installed import GAMES
from companion.games.families.rules.model import Lay, Turn
from companion.rules.moves import End, Header, IllegalMove, Pass
from companion.voice.script import every_call

NAMES = ("Ann", "Bo", "Cy")
SETS = ["owl", "fox", "hare"]


def game(players=NAMES, **options):
    return GAMES.rules.begin(Header("families", players, options={"sets": SETS} | options))


@pytest.mark.parametrize(
    "options",
    [
        *(
            {"sets": sets}
            for sets in (None, "owl", ["owl"], ["owl"] * 2, ["owl", 2], ["owl", ""], [["owl"], []])
        ),
        {"sets": list(map(str, range(61)))},
        *({"size": size} for size in (1, 7, True, "4", 3.5)),
        *({"values": values} for values in ([], {"toad": 1}, {"owl": -1}, {"owl": 1000}, {"owl": None})),
        {"hands": 1},
    ],
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(IllegalMove, match=next(iter(options))):
        game(**options)


@pytest.mark.parametrize("players", [1, 9])
def test_it_is_for_two_to_eight(players):
    with pytest.raises(IllegalMove, match="2 to 8 players"):
        game(tuple(map(str, range(players))))


def test_an_early_end_scores_it_as_it_stands_and_nothing_follows():
    playthrough = game().then(Lay(2, "fox"), End())
    assert playthrough.state.winners == (2,)
    assert playthrough.refusal(Turn(0)) and playthrough.refusal(Lay(0, "owl"))


def test_a_whole_game_can_be_followed_from_its_calls():
    playthrough = game(values={"hare": 3}).then(
        Turn(2), Lay(2, "owl"), Pass(2), Lay(1, "hare"), Lay(1, "fox")
    )
    assert [" ".join(map(str, call)) for call in every_call(playthrough, str.title)] == [
        "Ann deals. Your turn, Bo.",
        "Your turn, Cy.",
        "Cy lays Owl. Cy has one.",
        "Cy passes. Your turn, Ann.",
        "Bo lays Hare, for three. Bo has three. One set to go. Your turn, Bo.",
        "Bo lays Fox. Bo has four. Cy has one. Ann has zero. Bo wins!",
    ]
