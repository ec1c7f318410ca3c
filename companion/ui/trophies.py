"""What each player has won, in pictures."""

from collections.abc import Sequence

from kivy.properties import NumericProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.packs import Pack
from companion.ui.kit import Art, Panel, fill, load_layout
from companion.ui.match_page import MatchPage


class TrophyShelf(Panel):
    seat = NumericProperty(0)
    player = StringProperty()


class TrophiesPage(MatchPage):
    def refresh(self) -> None:
        state, word = self.match.state, self.pack.description.group_word
        self.title = f"Everybody's {word}s"
        seats = sorted(range(len(state.names)), key=lambda seat: -state.scores[seat])
        self.ids.shelves.show(len(seats), lambda numbers: [self._shelf(seats[number]) for number in numbers])

    def _shelf(self, seat: int) -> TrophyShelf:
        shelf = TrophyShelf(seat=seat, player=self.match.state.names[seat])
        fill(
            shelf.ids.won,
            [trophy(cards, self.pack) for cards in self.game_ui.trophies(self.match.state, seat)],
        )
        return shelf


def trophy(cards: Sequence[str], pack: Pack) -> Widget:
    column = BoxLayout(orientation="vertical")
    fill(column, [Art(source=pack.picture(card), stretch=True) for card in cards])
    return column


load_layout(__file__)
