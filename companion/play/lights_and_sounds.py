"""What the lights and sounds say of a game."""

from collections.abc import Callable

from companion.data.match import AnyChange, AnyMatch, Step
from companion.device.peripherals import Peripherals
from companion.referee.questions import Question
from companion.rules.game import Cue
from companion.rules.moves import Seat


class LightsAndSounds:
    def __init__(self, match: AnyMatch, peripherals: Peripherals, led_of: Callable[[Seat], int]) -> None:
        self._match, self._peripherals, self._led_of = match, peripherals, led_of
        self._asked: str | None = None
        self._resting = False
        self.is_spoken: Callable[[], bool] = lambda: False
        """Whether the caller will tell of the last change. A sound would only hold its words up."""

    def level(self, seat: Seat) -> float:
        return self._peripherals.lights.levels[self._led_of(seat)]

    def resume(self) -> None:
        """Light the table for a game that comes to the front."""
        self._resting = False
        self._peripherals.lights.seats = len(self._match.state.names)
        self._show_turn(known=not self._match.playthrough.moves)

    def rest(self) -> None:
        """Leave the lights to another screen."""
        self._resting = True
        self.follow_question(None)
        self._peripherals.lights.calm()
        self._peripherals.lights.off()

    def follow_change(self, change: AnyChange) -> None:
        before, after = change.before.state, change.after.state
        if change.step is not Step.PLAY:
            # Replaying is silent, and says nothing of where the passing has got to.
            self._peripherals.lights.calm()
            self._show_turn(known=False)
            if change.step is Step.UNDO:
                self._play("undo")
            return
        last = len(change.after.moves) - 1
        cue, mover = change.after.told(last, str).cue, change.after.mover(last)
        self._show_turn(known=cue is not Cue.COUNTERS)
        self._play(cue.value)
        if after.over and not before.over:
            self._peripherals.lights.celebrate([self._led_of(seat) for seat in after.winners])
        elif cue in (Cue.PRIZE, Cue.HAND) and mover is not None:
            self._peripherals.lights.flourish(self._led_of(mover))

    def follow_revision(self) -> None:
        """The referee has changed the record by itself, which nobody must miss."""
        self._play("undo")

    def follow_question(self, question: Question | None) -> None:
        asked = question.text if question else None
        if asked == self._asked:
            return
        self._asked = asked
        if asked is None:
            self._peripherals.lights.stop_blinking()
        else:
            self._peripherals.lights.blink(
                [self._led_of(seat) for seat in range(len(self._match.state.names))]
            )
            self._peripherals.sound.play("question")

    def _play(self, sound: str) -> None:
        if self._resting or not self.is_spoken():
            self._peripherals.sound.play(sound)

    def _show_turn(self, known: bool) -> None:
        """Where nobody presses to pass, the turn is known only just after a deal or a move."""
        state, lights = self._match.state, self._peripherals.lights
        if self._resting:
            return
        if state.over or not self._match.rules.has_turns(state):
            lights.off()
        elif self._match.play_mode.press_to_pass:
            lights.steady(self._led_of(state.turn))
        elif known:
            lights.show_then_fade(self._led_of(state.turn))
        else:
            lights.off()
