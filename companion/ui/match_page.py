"""What the pages about one game share, whether it is at the table or in the history."""

from companion.data.match import AnyMatch
from companion.packs import pack_or_ours
from companion.ui.erasing import erase
from companion.ui.host import Host
from companion.ui.kit import Keyboard, Page, pick_seat


class MatchPage(Page):
    def __init__(self, shell: Host, match: AnyMatch, **properties: object) -> None:
        self.match, self.game_ui = match, shell.game_screens[match.rules.name].ui
        self.referees = shell.controller is not None
        self.pack = pack_or_ours(match.play_mode.pack, match.rules.name, shell.home)
        super().__init__(shell, **properties)


def ask_to_rename(shell: Host, match: AnyMatch) -> None:
    def ask_name(seat: int) -> None:
        def rename(name: str) -> None:
            match.rename(seat, name)
            shell.screen.refresh()
            erase(shell)

        shell.pop_up(
            Keyboard("A new name, in this game only", rename, match.playthrough.header.players[seat])
        )

    shell.pop_up(pick_seat("Rename whom?", match.state.names, ask_name))
