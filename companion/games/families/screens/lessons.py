"""Teaching Families."""

from companion.games.families.rules import clauses
from companion.games.families.rules.model import State
from companion.packs import Pack
from companion.rules.words import counted, listed, numbered
from companion.ui.game_ui import Lesson

MOST_PICTURES, MOST_NAMES = 12, 4


def dealing(state: State, pack: Pack) -> Lesson:
    first = state.names[(state.dealer + 1) % len(state.names)]
    return _dealing(state, pack, state.names[state.dealer], first)


def _dealing(state: State, pack: Pack, dealer: str, first: str) -> Lesson:
    cards, sets = pack.description, pack.description.sets
    in_play = {face for name in state.values for face in sets.get(name, ())}
    out = list(
        dict.fromkeys(cards.group_of(face.id) or face.id for face in cards.faces if face.id not in in_play)
    )
    which = listed(map(pack.title, out)) if len(out) <= MOST_NAMES else "the cards shown here"
    steps = [
        *[f"Take out {which}."] * bool(out),
        f"Shuffle the {counted(len(state.values), 'set')} of {state.size}, and deal them all.",
        f"{first} starts.",
    ]
    return Lesson(f"{dealer} deals", numbered(steps), tuple(out[:MOST_PICTURES]) or _cards(state, pack, 0))


def lessons(state: State, pack: Pack) -> list[Lesson]:
    asking = f"{clauses.ASKING.text}\nWhen the turn comes to you, press your button or tap your name."
    laying = f"{clauses.SET.text}\nSpread it out, so that the camera sees every card."
    return [
        Lesson("Collect sets", laying, _cards(state, pack, 1), clauses.SET.ruling),
        _dealing(state, pack, "The dealer", "The dealer's left"),
        Lesson("On your turn", asking, _cards(state, pack, 2)[:-1], clauses.ASKING.ruling),
        Lesson.of("Winning", _cards(state, pack, 3), clauses.WINNER),
    ]


def _cards(state: State, pack: Pack, number: int) -> tuple[str, ...]:
    name = list(state.values)[number % len(state.values)]
    return pack.description.sets.get(name, (name,))
