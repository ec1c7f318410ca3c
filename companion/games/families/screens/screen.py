"""The table of Families."""

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.data.match import Change, Step
from companion.games.families.rules.model import Lay, State, Turn
from companion.games.families.screens.points import offers, to_go
from companion.rules.moves import Seat
from companion.ui.animations import deal_to
from companion.ui.host import Controller, Host
from companion.ui.kit import CardArt, Panel, fill, load_layout
from companion.ui.picker import Picker
from companion.ui.table_screen import TableScreen


class FamilySeat(Panel):
    table = ObjectProperty()
    seat = NumericProperty(0)
    player = StringProperty()
    picture = ObjectProperty(None, allownone=True)
    total = NumericProperty(0)
    level = NumericProperty(0)


class FamiliesTable(TableScreen):
    room_for_live = 0.62

    def __init__(self, shell: Host, controller: Controller) -> None:
        super().__init__(shell, controller)
        self.seats = [FamilySeat(table=self, seat=seat) for seat in self.match.state.seats]
        fill(self.ids.seats, self.seats)

    def refresh(self) -> None:
        super().refresh()
        state: State = self.match.state
        pack = self.controller.pack
        self.heading, self.subheading = f"{state.names[state.turn]}'s turn", f"{to_go(state)}."
        for each in self.seats:
            each.player, each.total = state.names[each.seat], state.scores[each.seat]
            each.picture, each.ids.cards.aspect = self.portrait(each.seat), pack.aspect
            fill(each.ids.cards, [CardArt(source=pack.picture(name)) for name in state.sets(each.seat)])
        self.ids.latest.text = self.latest() or "Lay each set in front of you, spread out"

    def tick(self, now: float) -> None:
        super().tick(now)
        for each in self.seats:
            each.level = self.controller.live_game.lights_and_sounds.level(each.seat)

    def changed(self, change: Change[State]) -> None:
        if change.step is Step.PLAY and self.shell.screen is self and not change.after.state.over:
            for lay in (move for move in change.added if isinstance(move, Lay)):
                deal_to(self.shell, self.controller.pack.picture(lay.set), self.seats[lay.seat].center)

    def take_turn(self, seat: Seat) -> None:
        if seat != self.match.state.turn:
            self.propose(Turn(seat))

    def pick_set(self, seat: Seat) -> None:
        state: State = self.match.state
        question, sets = f"Which set did {state.names[seat]} lay?", offers(state, "set")
        self.shell.pop_up(
            Picker(question, sets, self.controller.pack, lambda name: self.propose(Lay(seat, name)))
        )


load_layout(__file__)
