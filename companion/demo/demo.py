"""The app's handle on a simulated game. It loads no OpenCV, so that the demo starts at once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

from companion.data.store import PlayMode
from companion.data.table_set_up import TableSetUp
from companion.demo.lively import LivelyTable
from companion.demo.lively.lively_table import PAUSE
from companion.demo.players import CAREFREE, Cue, Due, Habits, Players, SimulatedPress, Slips
from companion.demo.scene import Setting
from companion.demo.simulated_table import SimulatedTable
from companion.packs import Pack, pack_or_ours
from companion.packs.shelf import Shelf
from companion.referee.questions import Choice, Question
from companion.rules.game import Cue as Moment
from companion.rules.moves import Header, Move
from companion.rules.playthrough import AnyPlaythrough, begin

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ivy", "Jo", "Kit", "Lu")
LEAD = 1.5
"""Real seconds of film that are kept ready where nobody waits, so that no arm stops in mid-air."""
UNPACED = 4
"""About how many times faster than life a film runs when it is shown as fast as it is read."""


class Demo:
    """The players wait, as people would, while a question is open or the app has yet to show their move.

    `playing` are one game's simulated players.
    `speed` is 1 for real time, and None for as fast as the camera is read. With `start`, that many moves
    have been played already. With `hands_free`, in a game that allows it, they press nothing, keep their
    hands in view, and stop only for a question.
    """

    def __init__(
        self,
        playing: type[Players],
        shelf: Shelf,
        options: Mapping[str, object] | None = None,
        players: int = 4,
        seed: int = 1,
        speed: float | None = 1.0,
        *,
        press_to_pass: bool = True,
        start: int = 0,
        slips: Slips | None = None,
        pack: Pack | None = None,
        setting: Setting | None = None,
        hands_free: bool = False,
    ) -> None:
        game = playing.rules.name
        names = tuple(NAMES[seat % len(NAMES)] for seat in range(players))
        self.pack = pack or pack_or_ours(None, game, shelf)
        self.header = Header(game, names, options=playing.options(options or {}, self.pack))
        self._playthrough: AnyPlaythrough = begin(playing.rules, self.header)
        self.play_mode = PlayMode(self.pack.name, hands_free=hands_free and playing.can_play_hands_free)
        if self.play_mode.hands_free:
            self._film: SimulatedTable = LivelyTable(self.pack.faces, players, setting, speed, seed=seed)
            habits = CAREFREE
        else:
            self._film = SimulatedTable(self.pack.faces, players, setting, speed)
            habits = Habits(press_to_pass)
        self._players = playing(self.header, self._film, seed, replace(habits, slips=slips or Slips()))
        self.due = self._players.playthrough.moves
        self.table = TableSetUp(
            done=True,
            corners=self._film.corners,
            pool=self._players.pool,
            card_sizes={self.pack.name: self._film.card_size},
        )
        self.paused = False
        self.start = min(start, len(self.due))
        self._begun = self.start
        for index in range(self._begun):
            list(self._players.act(index))
        self._film.wait(PAUSE)
        self._film.cut()
        self.open_camera = self._film.open_camera
        self._script, self._recorded = self._gists(self.due), self._gists(())
        self._acting: Iterator[Cue] | None = None
        self._cue: Cue | None = None
        self._free, self._steps, self._rolling = False, 0, False

    def follow(self, playthrough: AnyPlaythrough, question: Question | None, watching: bool = True) -> None:
        """Show the players the screen. Until the camera is `watching`, nobody begins a move."""
        if playthrough is not self._playthrough:
            self._playthrough, self._recorded = playthrough, self._gists(playthrough.moves)
        self._free = watching and question is None

    def poll(self) -> list[SimulatedPress]:
        """Move the players on, if they have finished their last gesture. Call it often."""
        if self.play_mode.hands_free:
            self._play_on()
            return []
        while self._free and not self._astray and self._film.shown:
            cue = self._cue
            if isinstance(cue, Due) and self._behind:
                break
            self._cue = None
            if isinstance(cue, SimulatedPress):
                # Somebody watching may have tapped it in for them.
                if self._behind or self._players.gist(self.due[self._begun - 1]) is None:
                    return [replace(cue, at=self._film.seconds)]
            elif self._acting:
                self._cue = next(self._acting, None)
                self._acting = self._acting if self._cue else None
            elif self._may_begin:
                self._acting = self._begin()
            else:
                break
        return []

    def step(self) -> None:
        """Play one more move, and then pause."""
        self.paused, self._steps = True, 1

    def answer(self, question: Question) -> Choice | None:
        """What the players would tap, once they have begun."""
        return self._players.answer(question, self._begun - 1) if self._begun else None

    @property
    def finished(self) -> bool:
        return self._begun == len(self.due) and self._acting is None and self._film.shown

    @property
    def waiting(self) -> str | None:
        """Why the players have stopped, when a tap has taken the game away from their cards."""
        return "That is not what the players did. Undo it, and they will go on." if self._astray else None

    def close(self) -> None:
        self._free = False
        self._film.close()

    def _play_on(self) -> None:
        lead = LEAD * (self._film.speed or UNPACED)
        while self._film.seconds_ahead < lead:
            if self._free and not self._astray and self._may_begin:
                list(self._begin())
                self._rolling = self._begun < len(self.due)
                if not self._rolling:
                    self._film.wait(PAUSE)
            elif self._rolling:
                # Hands go back to rest, and fidget there.
                self._film.wait(LEAD)
            else:
                break

    @property
    def _may_begin(self) -> bool:
        return self._begun < len(self.due) and (self._steps > 0 or not self.paused)

    def _begin(self) -> Iterator[Cue]:
        self._begun, self._steps = self._begun + 1, 0
        return self._players.act(self._begun - 1)

    @property
    def _astray(self) -> bool:
        """Players who never look at the app leave it to put its own mistakes right."""
        moves = (move for move in self._playthrough.moves if self._players.gist(move))
        for move, recorded, due in zip(moves, self._recorded, self._script, strict=False):
            if recorded != due:
                return not (self.play_mode.hands_free and move.by == "camera")
        return False

    @property
    def _behind(self) -> bool:
        return len(self._recorded) < len(self._gists(self.due[: self._begun]))

    def _gists(self, moves: Sequence[Move]) -> list[tuple[object, ...]]:
        return [gist for move in moves if (gist := self._players.gist(move))]


def showpiece(
    playing: type[Players], shelf: Shelf, options: Mapping[str, object] | None = None, seed: int = 1
) -> Demo:
    """A game that is taken up a third of the way through, where the players soon make the app ask."""
    with closing(Demo(playing, shelf, options, seed=seed, hands_free=True)) as whole:
        playthrough = begin(playing.rules, whole.header).then(*whole.due)
    cues = [playthrough.told(index, str).cue for index in range(len(playthrough.moves))]
    # Just after an ordinary card or set, so that there is something on the table.
    start = 1 + cues.index(Moment.SCORE, len(cues) // 3)
    slips = Slips(wrong_card=start + 2, squared_set=start + 2)
    return Demo(playing, shelf, options, seed=seed, start=start, slips=slips, hands_free=True)
