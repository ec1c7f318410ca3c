""" "Drew a card": one press, before or just after the card is played."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from companion.games.misfitz.referee.evidence import AtReserve, Laid
from companion.games.misfitz.rules import RULES
from companion.games.misfitz.rules.model import CARDS, Play, State, cards_of
from companion.referee import presses
from companion.referee.context import RefereeContext
from companion.referee.facts import Fact
from companion.referee.places import fit
from companion.rules.moves import IllegalMove, Pass, Seat
from companion.rules.words import sentence

JUST_AFTER_S = 4.0
"""A shared press so soon after a card means that card, unless a hand has been to the reserve since."""
MAY_BE_THEIRS = 0.1
"""How well an arm must fit a seat, for that seat's press to be about its card."""


class Draws:
    def __init__(self, context: RefereeContext[State], correct: Callable[[Fact], None]) -> None:
        self._context, self._correct = context, correct
        self._armed: tuple[Seat, int] | None = None
        """The seat whose next card is a drawn one, and how many moves had been made by then."""
        self._last_card = 0, -math.inf
        """How many cards had been played, and when the last of them came."""
        self._held: tuple[Seat | None, float] | None = None
        """A press that may be about a card that is on its way, and its time."""

    @property
    def armed(self) -> Seat | None:
        """The mark ends with that seat's pass, any card, or an Undo."""
        if self._armed is None:
            return None
        (seat, made), playthrough = self._armed, self._context.match.playthrough
        undone = len(playthrough.moves) < made
        if (
            undone
            or playthrough.states[made].played != playthrough.state.played
            or any(isinstance(move, Pass) and move.seat == seat for move in playthrough.moves[made:])
        ):
            self._armed = None
        return self._armed and seat

    def press(self, seat: Seat | None) -> None:
        self.tick()
        if self._context.table.busy:
            self._held = seat, self._context.table.now
        else:
            self._take(seat)

    def tick(self) -> None:
        if (played := len(self._context.state.played)) != self._last_card[0]:
            self._last_card = played, self._context.clock()
        if self._held and not presses.card_is_coming(self._context.table, self._held[1]):
            (seat, _), self._held = self._held, None
            self._take(seat)

    def mark(self, laid: Laid) -> Laid:
        """A new card takes the press that was made for it."""
        armed, turn = self.armed, self._context.state.turn
        drawn_by = armed if armed is not None and fit(laid.arm, armed) >= MAY_BE_THEIRS else None
        if self._held and (self._held[0] is None or fit(laid.arm, self._held[0]) >= MAY_BE_THEIRS):
            likeliest = max(
                self._context.state.seats, key=lambda seat: fit(laid.arm, seat) * (3 if seat == turn else 1)
            )
            drawn_by, self._held = likeliest if self._held[0] is None else self._held[0], None
        self._armed = None
        return replace(laid, drawn_by=drawn_by)

    def _take(self, pressed: Seat | None) -> None:
        match, state = self._context.match, self._context.match.state
        seat = state.turn if pressed is None else pressed
        if state.over or self.armed == seat:
            self._armed = None
        elif last := self._last_card_meant(pressed):
            before, play = last
            if refusal := _refusal(before, replace(play, drawn=True)):
                self._refuse(refusal)
            else:
                self._correct(Fact(laid=play.card, seat=play.seat, drawn=True))
        elif (refusal := _why_no_draw(state)) and (seat == state.turn or not state.reserve):
            self._refuse(refusal)
        else:
            self._armed = seat, len(match.playthrough.moves)

    def _refuse(self, refusal: IllegalMove) -> None:
        self._context.say(sentence(refusal.sentence(self._context.title)))

    def _last_card_meant(self, seat: Seat | None) -> tuple[State, Play] | None:
        """The card that this press is about, if it has been played, and the game before it."""
        context, state, passed = self._context, self._context.state, list[Seat]()
        for trail in context.odds.leader.trail.back():
            if isinstance(trail.move, Pass):
                passed.insert(0, trail.move.seat)
            elif context.odds.explainer.name_of(trail.move):
                break
        else:
            return None
        if not isinstance(play := trail.move, Play) or not trail.before:
            return None
        if seat is None:
            just_now = context.clock() - self._last_card[1] <= JUST_AFTER_S
            drawn_since = any(context.log.since(trail.evidence.at, AtReserve))
            meant = not passed and (
                (just_now and not drawn_since) or state.extra_go is not None or state.over
            )
        else:
            draws_anew = (seat == state.turn and not state.extra_go and not state.over) or seat in passed[1:]
            meant = play.seat == seat and not draws_anew
        return (trail.before.state, play) if meant else None


def _refusal(state: State, play: Play) -> IllegalMove | None:
    try:
        RULES.apply(state, play)
    except IllegalMove as refused:
        return refused
    return None


def _why_no_draw(state: State) -> IllegalMove | None:
    """Why the seat on turn cannot play a drawn card."""
    heads = [head for figure in state.figures if (head := cards_of(figure)[0]) not in state.played]
    may_open = state.options.variant == "alternative" or not state.wanted
    return _refusal(state, Play(state.turn, [*heads * may_open, *state.wanted, CARDS[0]][0], drawn=True))
