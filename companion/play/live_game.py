"""A game at the table: its match and referee, joined to the camera, buttons and lights."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from companion.data.match import AnyChange, AnyMatch, Clock
from companion.device.peripherals import Peripherals
from companion.packs import Pack
from companion.play.button_answers import ButtonAnswers, Heard
from companion.play.caller import Caller
from companion.play.game import Game
from companion.play.lights_and_sounds import LightsAndSounds
from companion.vision_process import CameraState, VisionClient
from hardware.buttons import Press
from vision.view import Activity, TableView

EFFORT = 150
"""Guesses that the referee may look at in one call, so that no tap waits for it to think."""


class LiveGame:
    """The game that is being played now. The window calls `attend` many times a second."""

    def __init__(
        self,
        game: Game[Any],
        match: AnyMatch,
        pack: Pack,
        vision: VisionClient,
        peripherals: Peripherals,
        clock: Clock,
    ) -> None:
        self.match, self.pack, self.vision = match, pack, vision
        self.last_change: AnyChange | None = None
        self.lights_and_sounds = LightsAndSounds(match, peripherals, lambda seat: vision.table.led_of(seat))
        self.referee = game.referee(match, self._seats(), pack.title, clock)
        self.referee.limit_effort(EFFORT)
        self.referee.on_revised = self.lights_and_sounds.follow_revision
        self.spellings: Callable[[], Mapping[str, str]] = dict
        """How the players' names are to be said, where that is not as they are written."""
        self.caller = Caller(
            match, lambda id: self.pack.title(id), peripherals.sound, lambda: self.spellings()
        )
        self.lights_and_sounds.is_spoken = lambda: self.caller.has_news
        self.caller.has_buttons = "buttons" not in peripherals.problems
        self._voice, self._clock, self._answers = peripherals.sound.voice, clock, ButtonAnswers()
        self._seeing = False
        match.listeners.append(self._changed)

    @property
    def camera_doing(self) -> str:
        if self.vision.state is not CameraState.ON:
            return "off" if self.vision.state is CameraState.OFF else "starting"
        if self.vision.view is None:
            return Activity.READING.value
        return "not sure" if self.referee.unsure else self.vision.view.activity.value

    def resume(self) -> None:
        self.referee.seats = self._seats()
        self.vision.watch(self.pack.faces, self.pack.name)
        self.lights_and_sounds.resume()
        self.caller.prepare()

    def pause(self) -> None:
        """Another screen needs the camera or the lights."""
        self.lights_and_sounds.rest()
        self.caller.hush()
        self._heed(self._answers.follow(None, math.inf))
        self._go_blind()

    def attend(self, views: Iterable[TableView], presses: Iterable[Press]) -> None:
        """Hand the referee what has been seen and pressed since the last call."""
        for view in views:
            self._seeing = True
            self.referee.see(view)
        if self.vision.state is not CameraState.ON:
            self._go_blind()
        self.take_presses(presses)
        self.referee.tick()
        self.lights_and_sounds.follow_question(self.referee.question)
        self._heed(self._answers.follow(self.referee.question, self._clock()))
        self.caller.tick(self.referee.question, self.referee.notice)

    def take_presses(self, presses: Iterable[Press]) -> None:
        for press in presses:
            self._heed(self._answers.take(press, self._seat_of(press)))

    def close(self) -> None:
        self.lights_and_sounds.rest()
        self.caller.hush()
        self._voice.rest()
        self.referee.close()
        self.match.listeners.remove(self._changed)
        self.vision.idle()

    def _heed(self, heard: Heard) -> None:
        choice, presses = heard
        if choice:
            self.referee.answer(choice)
        for press in presses:
            self.referee.press(self._seat_of(press), press.long, at=press.at)

    def _seat_of(self, press: Press) -> int | None:
        return None if press.seat is None else self.vision.table.seat_of(press.seat)

    def _seats(self) -> tuple[tuple[float, float], ...]:
        return self.vision.table.seats(len(self.match.state.names))

    def _go_blind(self) -> None:
        if self._seeing:
            self._seeing = False
            self.referee.blind()

    def _changed(self, change: AnyChange) -> None:
        self.last_change = change
        self.lights_and_sounds.follow_change(change)
