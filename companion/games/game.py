"""All that the app needs of one game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from companion.packs.description import Description
from companion.rules.game import Rules, S

if TYPE_CHECKING:
    from companion.demo.players.script import Players
    from companion.printing.leaflets.leaflet import Leaflet
    from companion.referee.referee import Referee
    from companion.ui.game_ui import GameUi


@dataclass(frozen=True)
class Game(Generic[S]):
    """The parts that are slow to import are given as functions, so a command loads only what it uses."""

    rules: Rules[S]
    """Its moves, options and sentences. Records, the store, corrections, History and export follow."""
    cards: Description
    """Its faces and their copies, pictured in `assets/packs/NAME` or borrowed. Teaching follows."""
    load_referee: Callable[[], "type[Referee[S]]"]
    load_ui: Callable[[], "GameUi[S]"]
    load_leaflet: Callable[[], "Leaflet"]
    """The rule sheet that is printed with its cards."""
    load_players: Callable[[], "type[Players]"]
    """Simulated players, for the demo and the tests."""
