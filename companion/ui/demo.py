"""Starting the demo: the real table screen, on a simulated table."""

from typing import TYPE_CHECKING

from companion.eye import Eye
from companion.match import Match
from companion.store import Manner, Store
from companion.ui.flow import Flow
from companion.ui.shell import Shell

if TYPE_CHECKING:
    from companion.demo import Demo


def start_demo(shell: Shell, demo: "Demo") -> None:
    shell.clear()
    # A store of its own keeps the demo out of the players' history.
    match = Match.begin(Store(), demo.header, Manner(demo.header.game), shell.clock)
    Flow(shell, match, Eye(demo.open_camera, shell.home, table=demo.table), demo).start()
