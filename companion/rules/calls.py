"""What a game's caller may say. A sentence comes in pieces, so that each can be made ahead and reused."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from companion.rules.moves import Move, Titles

T = TypeVar("T")

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_ONES = (*_SMALL.split(), "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


class About(Enum):
    SCORE = auto()
    """Essential, and worth saying even when play has gone on."""
    COUNTERS = auto()
    """The same, if the counters are real."""
    WANTED = auto()
    """Essential, until the next move."""
    DETAIL = auto()
    """Not essential, and stale at the next move."""


@dataclass(frozen=True, slots=True)
class Sentence:
    about: About
    pieces: tuple[str, ...]

    @classmethod
    def of(cls, about: About, *pieces: str) -> "Sentence":
        return cls(about, tuple(re.sub(r"(?<![\w-])-?\d{1,6}\b", _spelt, piece) for piece in pieces))

    def __str__(self) -> str:
        return " ".join(self.pieces)


@dataclass(frozen=True)
class Calling(Generic[T]):
    """A game's own words, for its state `T`."""

    opening: Callable[[T], list[Sentence]]
    move: Callable[[T, Move, T, Titles], list[Sentence]]
    """Empty for a move that `Rules.tell` words well enough."""
    prompt: Callable[[T | None, T, Titles], list[Sentence]]
    """What is due next, given the state when the last call was made."""
    likely: Callable[[T, Titles], Iterable[Sentence]]
    """Sentences that between them have the pieces of most calls, the soonest needed first."""


def in_mid_sentence(title: str) -> str:
    return f"the {title[4:]}" if title.startswith("The ") else title


def scores(names: Iterable[str], totals: Iterable[int]) -> list[Sentence]:
    """The highest first."""
    ranked = sorted(zip(names, totals, strict=True), key=lambda each: -each[1])
    return [Sentence.of(About.SCORE, f"{name} has", f"{total}.") for name, total in ranked]


def deals(name: str) -> Sentence:
    return Sentence.of(About.WANTED, f"{name} deals.")


def turn_of(name: str) -> Sentence:
    return Sentence.of(About.DETAIL, f"Your turn, {name}.")


def number_in_words(number: int) -> str:
    if number < 0:
        return f"minus {number_in_words(-number)}"
    if number < 20:
        return _ONES[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_ONES[number % 10]}" if number % 10 else "")
    unit, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    many, rest = divmod(number, unit)
    joined = f" {'and ' * (rest < 100)}{number_in_words(rest)}" if rest else ""
    return f"{number_in_words(many)} {name}{joined}"


def _spelt(digits: re.Match[str]) -> str:
    return number_in_words(int(digits[0]))
