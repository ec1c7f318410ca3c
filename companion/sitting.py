"""A game at the table: its match and referee, joined to the camera, buttons and lights."""

from collections.abc import Iterable
from typing import Any

from companion.device.fittings import Fittings
from companion.eye import Eye, EyeState
from companion.match import Change, Clock, Match
from companion.packs import Pack
from companion.referee import referee_for
from companion.signals import Signals
from hardware.buttons import Press
from vision.view import Activity, TableView


class Sitting:
    def __init__(self, match: Match[Any], pack: Pack, eye: Eye, fittings: Fittings, clock: Clock) -> None:
        self.match, self.pack, self.eye = match, pack, eye
        self.last_change: Change[Any] | None = None
        self.signals = Signals(match, fittings, lambda seat: eye.table.led_of(seat))
        self.referee = referee_for(match, self._seats(), pack.title, clock)
        self.referee.on_revised = self.signals.follow_revision
        self._seeing = False
        match.listeners.append(self._changed)

    @property
    def camera_doing(self) -> str:
        if self.eye.state is not EyeState.ON:
            return "off" if self.eye.state is EyeState.OFF else "starting"
        if self.eye.view is None:
            return Activity.READING.value
        return "not sure" if self.referee.unsure else self.eye.view.activity.value

    def resume(self) -> None:
        self.referee.seats = self._seats()
        self.eye.watch(self.pack.faces, self.pack.name)
        self.signals.resume()

    def pause(self) -> None:
        """Another screen needs the camera or the lights."""
        self.signals.rest()
        self._go_blind()

    def attend(self, views: Iterable[TableView], presses: Iterable[Press]) -> None:
        """Hand the referee what has been seen and pressed since the last call."""
        for view in views:
            self._seeing = True
            self.referee.see(view)
        if self.eye.state is not EyeState.ON:
            self._go_blind()
        self.take_presses(presses)
        self.referee.tick()
        self.signals.follow_question(self.referee.question)

    def take_presses(self, presses: Iterable[Press]) -> None:
        for press in presses:
            seat = None if press.seat is None else self.eye.table.seat_of(press.seat)
            self.referee.press(seat, press.long, at=press.at)

    def close(self) -> None:
        self.signals.rest()
        self.referee.close()
        self.match.listeners.remove(self._changed)
        self.eye.idle()

    def _seats(self) -> tuple[tuple[float, float], ...]:
        return self.eye.table.seats(len(self.match.state.names))

    def _go_blind(self) -> None:
        if self._seeing:
            self._seeing = False
            self.referee.blind()

    def _changed(self, change: Change[Any]) -> None:
        self.last_change = change
        self.signals.follow_change(change)
