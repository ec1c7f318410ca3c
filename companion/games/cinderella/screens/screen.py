"""Cinderella's table, and the result of a hand."""

from collections.abc import Callable
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout
from msgspec.structs import replace

from companion.data.match import Change, Step
from companion.games.cinderella.rules import telling
from companion.games.cinderella.rules.clauses import GOING_OUT
from companion.games.cinderella.rules.model import PRIZES, VALUES, Hand, Lay, Points, Redeal, State
from companion.games.cinderella.screens.points import named, offers
from companion.packs import Pack
from companion.rules.moves import Seat
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.animations import deal_to, sparkle
from companion.ui.host import Controller, Host
from companion.ui.kit import Button, Panel, Screen, Tappable, Tile, confirm, fill, load_layout
from companion.ui.picker import Picker
from companion.ui.portraits import portrait
from companion.ui.reasons import explain
from companion.ui.scoreboard import Scoreboard
from companion.ui.table_screen import MenuGroup, TableScreen


class ScoredCard(Tappable, FloatLayout):
    """A set or a prize, with what it scores."""

    picture = ObjectProperty(None, allownone=True)
    amount = NumericProperty(0)
    caption = StringProperty()


class EmptyPlace(Tile):
    """Where a seat's next set goes."""


class SeatColumn(Panel):
    seat = NumericProperty(0)
    player = StringProperty()
    total = NumericProperty(0)
    remark = StringProperty()
    level = NumericProperty(0)
    picture = ObjectProperty(None, allownone=True)
    explain_total = ObjectProperty(None, allownone=True)

    def show(
        self, shell: Host, controller: Controller, hand: Hand, lay: Callable[[], None] | None = None
    ) -> None:
        state: State = controller.match.state
        self.player, self.total = state.names[self.seat], state.scores[self.seat]
        self.picture = portrait(shell, self.player)
        self.explain_total = lambda: controller.table.show_reasons(self.seat)
        cards = [_scored_card(shell, controller.pack, points) for points in hand.of(self.seat)]
        fill(self.ids.cards, cards + ([EmptyPlace(name=f"Set for {self.player}", act=lay)] if lay else []))


def _scored_card(shell: Host, pack: Pack, points: Points) -> ScoredCard:
    name = named(points, pack)
    picture = pack.picture(points.face) if points.face in VALUES else None
    heading = f"{name}: {counted(points.amount, 'point')}"
    return ScoredCard(
        name=name,
        picture=picture,
        amount=points.amount,
        caption="" if picture else "Out" if points.clause is GOING_OUT else name,
        act=lambda: shell.pop_up(explain(heading, points.clause, [picture] if picture else [])),
    )


class CinderellaTable(TableScreen):
    pressing = BooleanProperty(True)
    room_for_live = 0.62

    def __init__(self, shell: Host, controller: Controller) -> None:
        super().__init__(shell, controller)
        self.columns = [SeatColumn(seat=seat) for seat in self.match.state.seats]
        fill(self.ids.seats, self.columns)
        self._pass = Button(name="Pass", kind="main", points=28, act=self.press_pass)

    def refresh(self) -> None:
        super().refresh()
        state: State = self.match.state
        self.pressing = self.match.play_mode.press_to_pass
        number = min(len(state.finished) + 1, state.options.hands)
        hand = f"Hand {number} of {state.options.hands}"
        self.heading = f"{state.names[state.turn]}'s turn" if self.pressing else hand
        dealer = f"{state.names[state.dealer]} dealt"
        self.subheading = f"{hand}. {dealer}." if self.pressing else f"{dealer}."
        for column in self.columns:
            column.show(self.shell, self.controller, state.hand, partial(self.pick_set, column.seat))
            so_far = state.hand.score(column.seat)
            remarks = ["Dealer"] * (column.seat == state.dealer) + [f"{so_far} this hand"] * bool(so_far)
            # The demo's picture leaves room for only one.
            column.remark = ", ".join(remarks[-1:] if self.controller.demo else remarks)
        self.ids.latest.text = self.latest() or "Lay each set in front of you, fanned out"
        self.ids.hint.text = telling.hint(state)
        self._pass.text = f"{state.names[state.turn]} passes"
        fill(self.ids.passing, [self._pass] if self.pressing else [])

    def tick(self, now: float) -> None:
        super().tick(now)
        for column in self.columns:
            column.level = self.controller.live_game.lights_and_sounds.level(column.seat)

    def changed(self, change: Change[State]) -> None:
        before, after = change.before.state, change.after.state
        if change.step is not Step.PLAY or after.over or isinstance(self.shell.screen, Scoreboard):
            return
        if len(after.finished) > len(before.finished):
            self.shell.show(HandResult(self.shell, self.controller))
        elif self.shell.screen is self:
            for number, points in enumerate(after.hand.points[len(before.hand.points) :]):
                place = self.columns[points.seat].center
                deal_to(self.shell, self.controller.pack.picture(str(points.face)), place, wait=0.6 * number)
                if points.face in PRIZES:
                    sparkle(self.shell, place, wait=0.6 * number + 0.8)

    def extras(self) -> list[tuple[MenuGroup, Button]]:
        detail = "This hand scores nothing, and the same player deals again."
        redeal = confirm("Deal this hand again?", detail, "Redeal", partial(self.propose, Redeal()))
        buttons = [
            (MenuGroup.MEND, Button(text="Redeal", icon="turn", act=partial(self.shell.pop_up, redeal)))
        ]
        if self.match.rules.silent_passes(self.match.state):
            text = f"Press to pass: {'yes' if self.pressing else 'no'}"
            buttons.append((MenuGroup.SET_UP, Button(text=text, icon="hand", act=self._toggle_pressing)))
        return buttons

    def pick_set(self, seat: Seat) -> None:
        state: State = self.match.state
        question = f"Which set did {state.names[seat]} lay?"
        sets = offers(state, "set")
        self.shell.pop_up(
            Picker(question, sets, self.controller.pack, lambda name: self.propose(Lay(seat, name)))
        )

    def _toggle_pressing(self) -> None:
        self.match.keep_play_mode(replace(self.match.play_mode, press_to_pass=not self.pressing))
        self.controller.live_game.lights_and_sounds.resume()
        self.refresh()


class HandResult(Screen):
    """It stays until somebody taps, or the next hand's first move."""

    referees = True

    def __init__(self, shell: Host, controller: Controller) -> None:
        self.controller, self._moves = controller, controller.match.playthrough.moves
        super().__init__(shell)

    def refresh(self) -> None:
        if self.controller.match.playthrough.moves != self._moves:
            self.shell.back()
            return
        state: State = self.controller.match.state
        hand, columns = state.finished[-1], [SeatColumn(seat=seat) for seat in state.seats]
        who = "The hand is over" if hand.out is None else f"{state.names[hand.out]} goes out!"
        self.ids.heading.text = f"Hand {len(state.finished)}: {who}"
        for column in columns:
            column.show(self.shell, self.controller, hand)
            column.remark = f"{hand.score(column.seat)} this hand"
            column.fill = theme.GLOW if column.seat == hand.out else theme.CREAM
        fill(self.ids.seats, columns)

    def tick(self, now: float) -> None:
        state: State = self.controller.match.state
        deal = f"{state.names[state.dealer]} deals hand {len(state.finished) + 1} of {state.options.hands}."
        notice = self.controller.referee.notice
        self.ids.next.text = f"{notice.text}\n{deal}" if notice else deal


load_layout(__file__)
