"""Cinderella: how a game starts, and what each move does."""

from msgspec.structs import replace

from companion.games.cinderella.rules import clauses
from companion.games.cinderella.rules.model import (
    DEALS,
    FINALS,
    GOING_OUT,
    MOST_HANDS,
    SETS,
    VALUES,
    Hand,
    Lay,
    Options,
    Points,
    Redeal,
    State,
)
from companion.rules.moves import (
    Adjust,
    End,
    Header,
    Id,
    IllegalMove,
    Move,
    Pass,
    Seat,
    Unknown,
    check_seat,
    seat_of,
)
from companion.rules.options import Option, check_names, chosen, whole_number

PRINCE = Option(
    "prince",
    "If Cinderella has two sets first",
    {"waits": "Prince waits", "lapses": "No Prince"},
    ("He goes to the next other player with two sets", "Nobody takes the Prince in that hand"),
)
PAIR = Option(
    "finals",
    "Finals to go out",
    {"matching": "A matching pair", "any": "Any two"},
    ("With no prize, go out with two finals alike", "With no prize, go out with any two finals"),
)
TURNS = Option(
    "turns",
    "Turn order",
    {"loose": "Trust us", "strict": "Check it"},
    ("A set counts whenever it is laid", "A set counts only on its player's turn"),
)


def options(players: int) -> tuple[Option, ...]:
    deal = DEALS[players]
    lengths = {length: str(length) for length in deal.lengths} | {1: "Just one"}
    hands = Option("hands", "Hands", lengths, ("The highest total after these wins",) * len(lengths))
    return hands, PRINCE if "prince" in deal.prizes else PAIR, TURNS


def start(header: Header) -> State:
    players = len(header.players)
    if players not in DEALS:
        raise IllegalMove(clauses.PACK, "Cinderella is for 3 to 5 players, not {players}", players=players)
    check_seat(header.dealer, players)
    given = header.options
    check_names(given, ("hands", PRINCE.name, PAIR.name, TURNS.name))
    hands = whole_number("hands", given.get("hands", DEALS[players].lengths[0]), range(1, MOST_HANDS + 1))
    picked = Options(hands, chosen(given, PRINCE), chosen(given, PAIR), chosen(given, TURNS))
    if picked.finals == "any" and PAIR not in options(players):
        raise IllegalMove(clauses.LAST_SET, "option 'finals' may be 'any' only with five players")
    return State(header.names, picked, Hand(header.dealer), header.dealer, adjustments=(0,) * players)


def apply(state: State, move: Move) -> State:
    if (seat := seat_of(move)) is not None:
        check_seat(seat, len(state.names))
    if state.over and not isinstance(move, Adjust):
        raise IllegalMove(clauses.WINNER, "the game is over")
    match move:
        case Pass():
            _check_turn(state, move.seat)
            return _end_turn(state, move.seat)
        case Lay():
            _check_lay(state, move)
            return _lay(state, move)
        case Redeal():
            return _deal(state, state.dealer)
        case Adjust():
            return replace(state, adjustments=move.added_to(state.adjustments))
        case End():
            return replace(_end_hand(state) if state.hand.points else state, over=True)
    raise IllegalMove(clauses.TURNS, "Cinderella has no such move")


def _check_turn(state: State, seat: Seat) -> None:
    if state.options.turns == "strict" and seat != state.turn:
        due, who = state.names[state.turn], state.names[seat]
        raise IllegalMove(clauses.TURNS, "it is {due}'s turn, not {who}'s", due=due, who=who)


def _check_lay(state: State, lay: Lay) -> None:
    _check_in_pack(state, lay.set, "set", SETS)
    if lay.finals is not None:
        _check_in_pack(state, lay.finals, "final", FINALS)
    _check_turn(state, lay.seat)
    if state.options.turns == "strict" and state.hand.turns < len(state.names):
        raise IllegalMove(clauses.TURNS, "nobody may lay a set before the dealer's second turn")
    if (holder := state.hand.holder(lay.set)) is not None:
        template = "{who} has already laid {set} in this hand"
        raise IllegalMove(clauses.SET, template, who=state.names[holder], set=Id(lay.set))
    if state.needs_finals(lay.seat) and lay.finals is None:
        template = "{who} needs a prize or a pair of finals to go out"
        raise IllegalMove(clauses.LAST_SET, template, who=state.names[lay.seat])


def _check_in_pack(state: State, face: str, kind: str, known: tuple[str, ...]) -> None:
    if face not in known:
        raise Unknown(clauses.PACK, "there is no {kind} called {face!r}", kind=kind, face=face)
    if face in state.deal.left_out:
        template = "{face} is left out of the pack for {players} players"
        raise IllegalMove(clauses.PACK, template, face=Id(face), players=len(state.names))


def _lay(state: State, lay: Lay) -> State:
    hand, seat = state.hand, lay.seat
    won = [Points(seat, VALUES[lay.set], clauses.SET, lay.set)]
    prince_is_free = (
        "prince" in state.deal.prizes and hand.holder("prince") is None and not hand.prince_lapsed
    )
    if not hand.points:
        won.append(Points(seat, VALUES["cinderella"], clauses.CINDERELLA, "cinderella"))
    elif len(hand.sets(seat)) == 1 and prince_is_free:
        if hand.holder("cinderella") != seat:
            won.append(Points(seat, VALUES["prince"], clauses.PRINCE, "prince"))
        elif state.options.prince == "lapses":
            hand = replace(hand, prince_lapsed=True)
    going_out = state.is_on_last_set(seat)
    if going_out:
        won.append(
            Points(seat, GOING_OUT, clauses.GOING_OUT, lay.finals if state.needs_finals(seat) else None)
        )
    state = replace(state, hand=replace(hand, points=(*hand.points, *won)))
    return _end_hand(state) if going_out else _end_turn(state, seat)


def _end_turn(state: State, seat: Seat) -> State:
    hand = replace(state.hand, turns=state.hand.turns + 1)
    return replace(state, hand=hand, turn=(seat + 1) % len(state.names))


def _end_hand(state: State) -> State:
    finished = (*state.finished, state.hand)
    state = replace(state, finished=finished, over=len(finished) == state.options.hands)
    return _deal(state, (state.dealer + 1) % len(state.names))


def _deal(state: State, dealer: Seat) -> State:
    return replace(state, hand=Hand(dealer), turn=dealer, deals=state.deals + 1)
