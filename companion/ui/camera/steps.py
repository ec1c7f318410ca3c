"""The steps of setting up the table. Each is the panel beside its picture."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from msgspec.structs import replace

from companion.eye.card_check import UNKNOWN_CARD
from companion.eye.table import default_seats, matched_leds
from companion.packs import Pack, list_packs, pack_or_ours
from companion.rules import RULES
from companion.store import NotSaved
from companion.ui.camera.marks import CornersPicture, TablePicture
from companion.ui.kit import Ask, Button, Panel, load_layout
from hardware.calibration import LockResult
from hardware.lights import MOST_SEATS
from vision.facts import Point
from vision.view import Advice

if TYPE_CHECKING:
    from companion.ui.camera.set_up import SetUpPage
    from companion.ui.shell import Shell

FEWEST_PLAYERS = 2


def usual_pack(shell: "Shell") -> Pack:
    """The pack in play, or else the one last chosen for the first game."""
    if shell.flow:
        return shell.flow.pack
    game = next(iter(RULES))
    return pack_or_ours(shell.store.recall(f"pack:{game}"), game, shell.home)


class SetUpCheck(BoxLayout):
    text = StringProperty()
    good = ObjectProperty(None, allownone=True)
    """None while it cannot be told."""


class Step(Panel):
    title = ""
    words = StringProperty()

    def __init__(self, page: "SetUpPage") -> None:
        self.page, self.eye = page, page.eye
        super().__init__()
        self.picture = self.make_picture()

    def make_picture(self) -> Any:
        return TablePicture(eye=self.eye)

    def tick(self, now: float) -> None:
        """Follow the camera."""

    def confirm(self) -> None:
        """The player goes on from here, so what is shown is right."""

    def keep(self) -> None:
        """Store what was changed."""

    def change(self, **fields: Any) -> None:
        if (table := replace(self.eye.table, **fields)) != self.eye.table:
            self.eye.set_table(table)

    def show_seats(self) -> None:
        players, names = self.page.players, self.page.names
        self.picture.show_seats(self.eye.table.seats(players), names if len(names) == players else ())


class CornersStep(Step):
    title = "Set up the table: its corners"

    def make_picture(self) -> CornersPicture:
        return CornersPicture(eye=self.eye, corners=self.eye.table.corners)

    def confirm(self) -> None:
        moved = self.eye.view is not None and self.eye.view.camera_moved
        if self.picture.preview and (moved or not self.eye.table.landmarks):
            self.picture.touched = True

    def keep(self) -> None:
        if self.picture.touched:
            self.eye.mark_corners(self.picture.corners)


class CardStep(Step):
    title = "Lay a card on the table"
    pack_label = StringProperty()
    locking = StringProperty("Lock focus")

    def __init__(self, page: "SetUpPage") -> None:
        super().__init__(page)
        self.check = page.check
        self._watch(self.check.pack)

    def tick(self, now: float) -> None:
        check, was = self.check, self.check.pack
        check.tick(now)
        if check.pack is not was:
            self.page.shell.notify(f"That card is from {check.pack.label}.")
        view, advice, locked = self.eye.view, self.eye.advice, check.locked or LockResult()
        self.pack_label, self.picture.title = check.pack.label, check.pack.title
        self.picture.cards = view.cards if view and not check.trying else ()
        measured = check.recognised and bool(view and view.card_size)
        for mark, fault, failed, known in (
            (self.ids.light, Advice.DARK, locked.exposed is False, view is not None),
            (self.ids.glare, Advice.GLARE, False, view is not None and Advice.DARK not in advice),
            (self.ids.focus, Advice.BLURRED, locked.focused is False, measured),
            (self.ids.card_size, Advice.SMALL, False, measured),
        ):
            mark.good = False if failed or any(map(fault.is_in, advice)) else known or None
        held = "Lock again" if locked.failed else "Locked" if check.locked else "Lock focus"
        self.locking, self.words = "Locking…" if check.locking else held, self._words()
        self.page.offer_teaching(check.unknown)

    def confirm(self) -> None:
        if self.check.locked is None:
            self.check.lock()

    def keep(self) -> None:
        check, shell = self.check, self.page.shell
        check.pause()
        self.page.offer_teaching(False)
        if check.recognised:
            # A full disk must not trap the players on this screen.
            with suppress(NotSaved):
                shell.store.remember(f"pack:{check.pack.game}", check.pack.name)

    def choose_pack(self) -> None:
        buttons = [Button(text=pack.label, act=partial(self._watch, pack)) for pack in self._packs()]
        buttons += [Button(text="Teach your pack", icon="camera", act=self.page.teach), Button(text="Cancel")]
        self.page.shell.pop_up(Ask("Which pack is the card from?", buttons=buttons))

    def _words(self) -> str:
        check = self.check
        if check.locking:
            return "Setting the focus and the light. Keep hands away…"
        if check.trying:
            return f"Trying {check.trying.label}…"
        if check.fault:
            return check.fault
        if check.unknown:
            return f"{UNKNOWN_CARD} If it is yours, teach it."
        if self.eye.view is None:
            return "Getting to know the cards…"
        if check.recognised:
            return "That reads well."
        return "Lay any card face up near the middle, well askew.\n\nNo cards yet? Just go on."

    def _packs(self) -> list[Pack]:
        return [pack for pack in list_packs(self.page.shell.home) if pack.faces]

    def _watch(self, pack: Pack) -> None:
        self.pack_label = pack.label
        self.check.begin(pack, self._packs())


class SeatsStep(Step):
    title = "Who sits where?"
    players = NumericProperty(0)

    def __init__(self, page: "SetUpPage") -> None:
        super().__init__(page)
        self._offer_seats()

    def add_players(self, more: int) -> None:
        self.keep()
        self.page.players = min(max(self.page.players + more, FEWEST_PLAYERS), MOST_SEATS)
        self._offer_seats()

    def space_evenly(self) -> None:
        for handle, place in zip(self.picture.seats, default_seats(self.players), strict=True):
            handle.place = place

    def keep(self) -> None:
        places: tuple[Point, ...] = tuple(handle.place for handle in self.picture.seats)
        if places != self.eye.table.seats(self.players):
            self.change(seating=self.eye.table.seating | {self.players: places})

    def _offer_seats(self) -> None:
        self.players = self.page.players
        self.show_seats()
        for handle in self.picture.seats:
            handle.dragged = partial(setattr, handle, "place")


class PoolStep(Step):
    title = "Where is the pool?"

    def make_picture(self) -> TablePicture:
        return TablePicture(eye=self.eye, pool=self.eye.table.pool, marking_pool=True)

    def keep(self) -> None:
        self.change(pool=self.picture.pool)


class LightsStep(Step):
    title = "Match the lights to the seats"

    def __init__(self, page: "SetUpPage") -> None:
        super().__init__(page)
        self._wired = len(page.shell.settings.pins.leds)
        self.show_seats()
        for handle in self.picture.seats:
            handle.tapped = partial(self._match, handle.seat)
        self.start_again()

    def start_again(self) -> None:
        self._matched: dict[int, int] = {}
        self._light(0)

    def pass_over(self) -> None:
        self._light(self._lit + 1)

    def keep(self) -> None:
        self.page.shell.fittings.lights.try_out(None)
        if self._matched:
            self.change(leds=matched_leds(self._matched))

    def _match(self, seat: int) -> None:
        if self._asking:
            self._matched[seat] = self._lit
            self.pass_over()

    def _light(self, led: int) -> None:
        self._lit, self._asking = led, led < self._wired and len(self._matched) < self.page.players
        self.page.shell.fittings.lights.try_out(led if self._asking else None)
        self.ids.none.disabled = not self._asking
        for handle in self.picture.seats:
            handle.level = float(handle.seat in self._matched)
        if self._asking:
            self.words = f"Light {led + 1} is on.\nTap the seat where it stands."
        elif len(self._matched) == self.page.players:
            self.words = "Every seat has its light."
        else:
            self.words = "That was the last light. Every seat also lights up on the screen."


load_layout(__file__)
