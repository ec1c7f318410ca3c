""" "Drew a card": one press, before or just after the card is played."""

import math

from msgspec.structs import replace

from companion.match import Change, Step
from companion.referee import presses
from companion.referee.context import RefereeContext
from companion.referee.misfitz import laying
from companion.referee.misfitz.credit import last_card
from companion.referee.misfitz.evidence import Laid
from companion.rules.misfitz.model import Play, State
from companion.rules.moves import IllegalMove, Pass, Seat
from companion.rules.words import sentence

JUST_AFTER_S = 4.0
"""Too soon for the next player to have drawn and looked, so a shared press means the last card."""


class Draws:
    def __init__(self, context: RefereeContext[State]) -> None:
        self._context = context
        self.armed: Seat | None = None
        """The seat whose next card is a drawn one."""
        self._last_card_at = -math.inf
        self._held: tuple[Seat | None, float] | None = None
        """A press that may be about a card that is on its way, and its time."""

    def press(self, seat: Seat | None) -> None:
        context = self._context
        waiting = context.log.waiting(Laid)[-1:]
        if waiting and (seat is None or seat in (*waiting[0].arm, waiting[0].seat, context.state.turn)):
            context.log.amend(waiting[0], drawn_by=self._whose(waiting[0], seat))
        elif context.table.busy:
            self._held = seat, context.table.now
        else:
            self._take(seat)

    def tick(self) -> None:
        if self._held and not presses.card_is_coming(self._context.table, self._held[1]):
            (seat, _), self._held = self._held, None
            self._take(seat)

    def mark(self, laid: Laid) -> Laid:
        """A new card takes the press that was made for it."""
        drawn_by = self.armed
        if self._held and (
            self._held[0] is None or self._held[0] in (laid.arm or [self._context.state.turn])
        ):
            drawn_by, self._held = self._whose(laid, self._held[0]), None
        self.armed = None
        return replace(laid, drawn_by=drawn_by)

    def follow(self, change: Change[State]) -> None:
        before, after = change.before.state, change.after.state
        if after.played - before.played:
            self._last_card_at = self._context.clock()
        passed = any(isinstance(move, Pass) and move.seat == self.armed for move in change.added)
        if passed or after.played != before.played or change.step is Step.UNDO:
            self.armed = None

    def _whose(self, laid: Laid, seat: Seat | None) -> Seat:
        return laid.suspect(self._context.state.turn) if seat is None else seat

    def _take(self, pressed: Seat | None) -> None:
        match, state = self._context.match, self._context.state
        seat = state.turn if pressed is None else pressed
        if state.over or self.armed == seat:
            self.armed = None
        elif last := self._last_card(pressed):
            index, play = last
            drawn = replace(play, drawn=True)
            if refusal := match.course.until(index).refusal(drawn):
                self._refuse(refusal)
            else:
                match.correct(index, index + 1, [drawn])
        elif (refusal := laying.why_no_draw(state)) and (seat == state.turn or not state.reserve):
            self._refuse(refusal)
        else:
            self.armed = seat

    def _refuse(self, refusal: IllegalMove) -> None:
        self._context.say(sentence(refusal.sentence(self._context.title)))

    def _last_card(self, seat: Seat | None) -> tuple[int, Play] | None:
        """The card that this press is about, if it has been played."""
        course, state = self._context.match.course, self._context.state
        index, play = last_card(course) or (0, None)
        if not isinstance(play, Play):
            return None
        passed = [
            move.seat for move in course.moves[index + 1 :] if isinstance(move, Pass) and not move.aside
        ]
        if seat is None:
            just_now = self._context.clock() - self._last_card_at <= JUST_AFTER_S
            meant = not passed and (
                (just_now and (play.inferred or not play.drawn)) or state.extra_go is not None
            )
        else:
            draws_anew = (seat == state.turn and not state.extra_go) or seat in passed[1:]
            meant = play.seat == seat and not draws_anew
        return (index, play) if meant else None
