"""The demo: the real table screen, with simulated players at a drawn table."""

import random
from collections.abc import Sequence

from companion.data.match import Match
from companion.data.store import Store
from companion.demo.demo import Demo, showpiece
from companion.ui.game_controller import GameController
from companion.ui.host import Host
from companion.vision_process import VisionClient
from hardware.buttons import Press
from vision.view import TableView

THINKING_SECONDS = 4
"""How long a question stays up, for the onlooker to read, before the players answer it."""
APPLAUSE_SECONDS = 15
"""How long the winner is shown before the next game."""


class DemoController(GameController):
    def __init__(self, shell: Host, demo: Demo) -> None:
        # A store of its own keeps the demo out of the players' history.
        match = Match.begin(Store(shell.games.rules), demo.header, demo.play_mode, shell.clock)
        match.correct(0, 0, demo.due[: demo.start])
        super().__init__(shell, match, VisionClient(demo.open_camera, shell.home, demo.table, shell.clock))
        self.demo: Demo = demo
        self.referee.on_corrected = None
        self._busy_at = shell.clock()

    def attend(self, views: Sequence[TableView], presses: Sequence[Press]) -> None:
        super().attend(views, presses)
        demo, question, now = self.demo, self.referee.question, self.shell.clock()
        demo.follow(
            self.match.playthrough, question, watching=self.live and self.live_game.vision.view is not None
        )
        for press in demo.poll():
            self.referee.press(press.seat, press.long, at=press.at)
        ended = demo.finished and self.shell.screen is self.table
        applauding = ended or (self.match.state.over and len(self.shell.screens) == 2)
        if demo.paused or not (question or applauding):
            self._busy_at = now
        elif question and now > self._busy_at + THINKING_SECONDS and (choice := demo.answer(question)):
            self._busy_at = now
            self.referee.answer(choice)
        elif applauding and now > self._busy_at + APPLAUSE_SECONDS:
            self.play_again()

    def play_again(self) -> None:
        """Go on to the game's next variant, with a new shuffle."""
        variants: list[dict[str, object]] = list(self.game_ui.demos.values())
        options = self.demo.header.options
        following = (
            variants[(variants.index(options) + 1) % len(variants)] if options in variants else options
        )
        seed = random.randrange(2**32)
        self.shell.play_demo(
            showpiece(self.shell.games[self.match.rules.name].players, self.shell.home, following, seed)
        )

    def put_aside(self) -> None:
        self.shell.go_home()

    def close(self) -> None:
        super().close()
        self.live_game.vision.close()
        self.demo.close()

    def back_up(self) -> None:
        """Nothing of a demo is kept."""
