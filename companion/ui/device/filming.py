"""Filming for a problem report. A chip shows over every screen meanwhile, so that play can go on."""

import math
from collections.abc import Callable
from contextlib import suppress

from kivy.metrics import dp

from companion.device.film import FILM_SECONDS, ReportFilm
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, load_layout
from companion.ui.starting import usual_pack

RIGHT_OF_CHIP = 396
"""dp from the screen's right edge, which clears the buttons at the top of the table and the pages."""

SaveReport = Callable[[ReportFilm, Callable[[], None], str], None]
"""Takes the film, what to do once it is saved, and a sentence to add."""


class FilmChip(Button):
    """It stays until the film is saved or discarded, so a save that fails can be tried again."""

    def __init__(self, shell: Host, save: SaveReport) -> None:
        super().__init__(act=self._ask)
        self._shell, self._vision, self._save_report = shell, shell.real_vision, save
        self._film = ReportFilm(shell.home.film, self._vision.table, usual_pack(shell))
        self._ended = self._discarded = False
        self._question: Ask | None = None
        self._vision.start_film(self._film.path, FILM_SECONDS)

    def tick(self) -> None:
        film, shell = self._vision.film, self._shell
        assert film is not None
        self.right, self.top = shell.size[0] - dp(RIGHT_OF_CHIP), shell.size[1] - dp(6)
        self.text = "Save film" if film.over else f"{max(math.ceil(FILM_SECONDS - film.seconds), 0)} s left"
        # A job in the background may be using the stick.
        if self._ended or not film.over or shell.jobs:
            return
        self._ended = True
        if self._question:
            self._question.close()
        if self._discarded:
            self._remove()
        elif film.seconds:
            self._save()
        else:
            self._remove()
            shell.pop_up(Ask("Nothing was filmed", film.problem))

    def _ask(self) -> None:
        buttons = [Button(text="Discard it", act=self._discard)]
        if self._ended:
            text, detail = "The film is not saved yet", "Make room, or put in another USB stick."
            buttons.append(Button(text="Save", kind="main", act=self._save))
        else:
            text, detail = "The table is being filmed", "The report is saved when the minute is up."
            buttons += [
                Button(text="Save it now", act=self._vision.stop_film),
                Button(text="Go on", kind="main"),
            ]
        self._question = Ask(text, detail, buttons)
        self._shell.pop_up(self._question)

    def _save(self) -> None:
        film = self._vision.film
        assert film is not None
        note = f"The film stopped after {film.seconds:.0f} s. {film.problem}" if film.problem else ""
        self._save_report(self._film, self._remove, note)

    def _discard(self) -> None:
        self._discarded = True
        self._vision.stop_film()
        if self._ended:
            self._remove()

    def _remove(self) -> None:
        self._shell.show_film_chip(None)
        with suppress(OSError):
            self._film.path.unlink()


load_layout(__file__)
