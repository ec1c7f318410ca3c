"""Shows what was found in a capture, for the owner to correct and keep."""

from collections.abc import Callable
from functools import partial

from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from companion.packs import Pack
from companion.packs.capture import Capture
from companion.packs.teaching import AT_ONCE, IN_A_ROW
from companion.rules.words import counted, listed
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Ask, Button, Dialog, Tile, fill, load_layout
from companion.ui.packs.base import PackScreen
from companion.ui.packs.corners import CornersPage
from vision.facts import Picture

MOST_BESIDE_NAMES = 4
"""Cards in a row. With more, each name goes under its card."""
NOT_FOUND = "Leave a gap round each card. On a patterned cloth, show the bare cloth first."


class ReviewTile(Tile):
    text = StringProperty()
    trouble = StringProperty()


class ReviewDialog(Dialog):
    page = ObjectProperty()
    place = NumericProperty()
    text = StringProperty()
    detail = StringProperty()


class ReviewPage(PackScreen):
    def __init__(self, shell: Host, capture: Capture, kept: Callable[[Pack], object]) -> None:
        super().__init__(shell, capture.pack)
        self.capture, self._kept = capture, kept
        self._swapping: int | None = None

    def refresh(self) -> None:
        """The capture's pack may have sets that are not stored yet."""
        self.draw()

    def draw(self) -> None:
        capture, count = self.capture, len(self.capture.shots)
        self.title = "Is each card beside its name?" if count > 1 else "Is this the card?"
        if capture.batch.new_sets and not self.pack.manifest.alike:
            self.title = "Is each row one set?"
        self.ids.advice.text = self._advice()
        if self._swapping is not None:
            self.title = "Tap the card to swap with"
        across = capture.batch.across
        self.ids.tiles.cols = min(count, across)
        spare = [Widget() for _ in range(AT_ONCE - count if count > across == IN_A_ROW else 0)]
        fill(self.ids.tiles, [*map(self._tile, range(count)), *spare])
        good = len(capture.good)
        self.ids.keep.text = "Keep" if good in (0, count) else f"Keep {good} of {count}"
        self.ids.keep.disabled = not good and not capture.unseen

    def back(self) -> None:
        """Not while it is storing, or the page before would show the pack as it was."""
        if not self.busy:
            super().back()

    def _name(self, place: int) -> str:
        return self.pack.title(self.capture.batch.faces[place])

    def _trouble(self, place: int) -> tuple[str, str]:
        """What is wrong in a word or two, and what to do about it."""
        shot, twin = self.capture.shots[place], self.capture.twins[place]
        if flaw := self.capture.flaw_at(place):
            return flaw.capitalize(), flaw.remedy
        if shot is None:
            return "Not found", NOT_FOUND
        if twin:
            return (
                f"Same as {self.pack.title(twin)}",
                "The camera could never tell two of the same picture apart.",
            )
        if self.capture.is_odd(place):
            return "An odd shape", "If part of the card is cut off, move its corners."
        return "", ""

    def _advice(self) -> str:
        remedies = (self._trouble(place)[1] for place in range(len(self.capture.shots)))
        return next(filter(None, remedies), "Tap a card to turn, swap or retake it, or to move its corners.")

    def _tile(self, place: int) -> ReviewTile:
        shot = self.capture.shots[place]
        tile = ReviewTile(text=self._name(place), trouble=self._trouble(place)[0], name=f"Card {place + 1}")
        tile.act = partial(self._tapped, place)
        tile.ids.card.card = shot.card if shot else None
        if (
            len(self.capture.shots) <= self.capture.batch.across
            or self.capture.batch.across > MOST_BESIDE_NAMES
        ):
            tile.orientation, tile.ids.card.size_hint = "vertical", (1, 3.5)
        elif shot and shot.card.shape[1] > shot.card.shape[0]:
            tile.ids.card.size_hint_x = 1.35
        if place == self._swapping:
            tile.fill, tile.edge = theme.GLOW, theme.GOLD
        elif tile.trouble:
            tile.edge, tile.edge_width = theme.BERRY, 2.5
        return tile

    def _tapped(self, place: int) -> None:
        if self.busy:
            return
        if self._swapping is not None:
            self.capture.swap(self._swapping, place)
            self._swapping = None
            self.draw()
            return
        trouble, remedy = self._trouble(place)
        shot = self.capture.shots[place]
        dialog = ReviewDialog(page=self, place=place, text=self._name(place))
        dialog.detail = f"{trouble}. {remedy}" if trouble else ""
        dialog.ids.card.card = shot.card if shot else None
        dialog.ids.turn.disabled = dialog.ids.leave_out.disabled = shot is None
        dialog.ids.swap.disabled = len(self.capture.shots) == 1
        self.shell.pop_up(dialog)

    def turn(self, dialog: ReviewDialog) -> None:
        self.capture.turn(dialog.place)
        if shot := self.capture.shots[dialog.place]:
            dialog.ids.card.card = shot.card
        self.draw()

    def turn_all(self) -> None:
        self._swapping = None
        self.work(self.capture.turn_all, lambda _: self.draw())

    def swap(self, place: int) -> None:
        self._swapping = place
        self.draw()

    def leave_out(self, place: int) -> None:
        self.capture.leave_out(place)
        self.draw()

    def adjust(self, place: int) -> None:
        table, corners = self.capture.table_of(place), self.capture.corners_of(place)
        lost = self.capture.shots[place] is None
        page = CornersPage(self.shell, table, corners, partial(self.capture.adjust, place), whole_table=lost)
        page.title = self._name(place)
        self.shell.show(page)

    def retake(self, place: int) -> None:
        def find(table: Picture) -> None:
            self.work(partial(self.capture.retake, place, table), found)

        def found(seen: bool) -> None:
            self.draw()
            if not seen:
                self.shell.pop_up(Ask(f"{self._name(place)} was not found", NOT_FOUND))

        detail = f"{self._trouble(place)[1]} The other cards may stay where they are.".strip()
        buttons = [
            Button(text="Cancel"),
            Button(text="Take it", kind="main", act=lambda: self.photograph(find)),
        ]
        self.shell.pop_up(Ask(f"Lay {self._name(place)} again", detail, buttons))

    def keep(self) -> None:
        if self.busy:
            return
        pairs = [
            (self._name(place), self.pack.title(twin))
            for place, twin in enumerate(self.capture.twins)
            if twin
        ]
        if not pairs:
            self._ask_about_unseen()
            return
        buttons = [
            Button(text="Keep it anyway", act=self._ask_about_unseen),
            Button(text="Look again", kind="main"),
        ]
        detail = "The camera could never tell them apart. Has the wrong card been laid?"
        self.shell.pop_up(Ask("{} looks the same as {}".format(*pairs[0]), detail, buttons))

    def _ask_about_unseen(self) -> None:
        unseen = [face for face in self.capture.unseen if self.pack.description.face(face)]
        if not unseen:
            self._store(False)
            return
        buttons = [
            Button(text="Lost from my pack", act=partial(self._store, True)),
            Button(
                text="Ask for it again" if len(unseen) == 1 else "Ask for them again",
                kind="main",
                act=partial(self._store, False),
            ),
        ]
        names = listed(dict.fromkeys(map(self.pack.title, unseen)))
        self.shell.pop_up(Ask(f"{counted(len(unseen), 'card')} not found", f"{names}.", buttons))

    def _store(self, lost: bool) -> None:
        self.work(partial(self.capture.keep, unseen_are_lost=lost), self._kept)


load_layout(__file__)
