"""Says each call as soon as the speaker is free, and never falls behind the table."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping

from companion.data.match import AnyMatch
from companion.device.sound import Sound
from companion.referee.questions import Question
from companion.rules.calls import About, Sentence
from companion.rules.moves import Titles
from companion.rules.playthrough import AnyPlaythrough
from companion.voice import script

LASTING = About.SCORE, About.COUNTERS
HOW_TO_ANSWER = Sentence.of(
    About.WANTED,
    "Hold a button if I am right.",
    "Press twice if I am wrong,",
    "or three times if you don't know.",
)
HOW_TO_SAY_WHO = Sentence.of(About.WANTED, "If it was you, hold your own button.")
MOST_BEHIND = 8
"""Sentences that may wait when play goes on: enough for the scores after a hand."""


class Caller:
    """Calls the game aloud.

    Call `tick` often. Changes that come while it speaks are then told together, as one call.
    """

    def __init__(
        self, match: AnyMatch, title: Titles, sound: Sound, spellings: Callable[[], Mapping[str, str]]
    ) -> None:
        """`spellings` gives how each name is to be said."""
        self._match, self._title, self._sound, self._spellings = match, title, sound, spellings
        self._spelt: Mapping[str, str] = {}
        self._told: AnyPlaythrough | None = None
        self._asked: Question | None = None
        self._reminds = False
        """What is wanted was cut before it had been said."""
        self._noticed: str | None = None
        self._to_say: deque[Sentence] = deque()
        self._saying: Sentence | None = None
        self._question: list[Sentence] = []
        self.last_call: list[Sentence] = []
        self.has_buttons = False
        """Whether a question comes with the referee's guess, which the buttons can agree with or deny."""
        self._explained: set[Sentence] = set()

    @property
    def has_news(self) -> bool:
        """Whether the game's last change will be spoken, and so needs no other sound."""
        return self._sound.speaks and bool(
            self._heard(script.call(self._told, self._match.playthrough, self._title))
        )

    def prepare(self) -> None:
        self._spelt = self._spellings()
        if self._sound.speaks:
            sentences = self._heard((*script.likely(self._match.playthrough, self._title), HOW_TO_ANSWER))
            self._sound.voice.prepare(piece for each in sentences for piece in self._pieces(each))

    def repeat(self) -> None:
        self._drop(list(self._to_say), self._saying)
        self._to_say = deque(self.last_call)

    def hush(self) -> None:
        self._drop(list(self._to_say), self._saying)

    def tick(self, question: Question | None, notice: Question | None = None) -> None:
        playthrough = self._match.playthrough
        # A notice that comes with a change is about that change, which the call tells.
        if (noticed := notice.text if notice else None) != self._noticed:
            self._noticed = noticed
            if noticed and playthrough is self._told:
                self._begin([Sentence.of(About.WANTED, noticed)])
        if not self._sound.speaking:
            self._saying = None
        if playthrough is not self._told:
            self._make_way(playthrough)
            if not self._to_say and not self._saying:
                self._begin(script.call(self._told, playthrough, self._title, self._reminds))
                self._reminds = False
                if self._told and self._told.state.scores != playthrough.state.scores:
                    self.prepare()
                self._told = playthrough
        if playthrough is self._told and _words(question) != _words(self._asked):
            self._ask(question)
        if self._to_say and not self._sound.speaks:
            self._to_say.clear()
        ready = self._to_say and not self._sound.speaking
        if ready and (sound := self._sound.voice.sound_of(self._pieces(self._to_say[0]))):
            self._saying = self._to_say.popleft()
            self._sound.say(sound)

    def _make_way(self, playthrough: AnyPlaythrough) -> None:
        """Drop what the game has made stale: all of it, after a correction."""
        corrected = self._told is not None and self._told.shared_with(playthrough) < len(self._told.moves)
        self._reminds |= any(each and each.about is About.WANTED for each in (self._saying, *self._to_say))
        waiting = [] if corrected else [each for each in self._to_say if each.about in LASTING]
        self._to_say = deque(waiting[-MOST_BEHIND:])
        if self._saying and (corrected or self._saying.about not in LASTING):
            self._drop([], self._saying)

    def _ask(self, question: Question | None) -> None:
        self._drop(self._question, self._saying if self._saying in self._question else None)
        self._asked, self._question = question, []
        if question:
            self._question = [
                Sentence.of(About.WANTED, words) for words in (question.text, question.detail) if words
            ]
            if self.has_buttons:
                how = [HOW_TO_ANSWER, *[HOW_TO_SAY_WHO] * question.asks_who]
                self._question.append(Sentence.of(About.WANTED, "My guess:", f"{question.choices[0].label}."))
                self._question += [each for each in how if each not in self._explained]
                self._explained.update(how)
            self._drop([each for each in self._to_say if each.about not in LASTING], None)
            self._begin(self._question)

    def _begin(self, sentences: list[Sentence]) -> None:
        if heard := self._heard(sentences):
            self.last_call = heard
            self._to_say += heard
            if self._sound.speaks:
                pieces = [piece for each in self._to_say for piece in self._pieces(each)]
                self._sound.voice.prepare(pieces, first=True)

    def _drop(self, waiting: list[Sentence], begun: Sentence | None) -> None:
        self._to_say = deque(each for each in self._to_say if each not in waiting)
        if begun:
            self._saying = None
            self._sound.hush()

    def _heard(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        left_out = {
            About.DETAIL: self._sound.calls != "everything",
            About.COUNTERS: not self._match.play_mode.real_counters,
        }
        return [each for each in sentences if not left_out.get(each.about)]

    def _pieces(self, sentence: Sentence) -> list[str]:
        return [respelt(piece, self._spelt) for piece in sentence.pieces]


def respelt(words: str, spellings: Mapping[str, str]) -> str:
    if not spellings:
        return words
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: spellings[name[0]], words)


def _words(question: Question | None) -> tuple[object, ...] | None:
    return (question.text, question.detail, question.faces, question.choices[:1]) if question else None
