"""What the pages about one game share, whether it is at the table or in the history."""

from typing import Any

from companion.match import Match
from companion.packs import pack_or_ours
from companion.ui.kit import Keyboard, Page, pick_seat
from companion.ui.shell import Shell


class MatchPage(Page):
    def __init__(self, shell: Shell, match: Match[Any], **properties: Any) -> None:
        # Each game's table opens these pages, so the games cannot be imported before them.
        from companion.ui.games import GAMES

        self.match, self.looks = match, GAMES[match.rules.name]
        self.referees = shell.flow is not None
        self.pack = pack_or_ours(match.manner.pack, match.rules.name, shell.home)
        super().__init__(shell, **properties)


def ask_to_rename(shell: Shell, match: Match[Any]) -> None:
    def ask_name(seat: int) -> None:
        def rename(name: str) -> None:
            match.rename(seat, name)
            shell.screen.refresh()

        shell.pop_up(Keyboard("New name", rename, match.course.header.players[seat]))

    shell.pop_up(pick_seat("Rename whom?", match.state.names, ask_name))
