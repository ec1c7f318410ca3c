"""A game's options: checked in a header, and offered by the New game screen."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from companion.rules.moves import OPTIONS, IllegalMove


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    question: str
    answers: Mapping[str, str] | Mapping[int, str]
    """Each value with its label. The first is the default."""
    meanings: Sequence[str] = ()
    """A line on each of those answers, in their order."""

    def meaning(self, value: object) -> str:
        return next(
            (line for each, line in zip(self.answers, self.meanings, strict=False) if each == value), ""
        )


def check_names(given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            template = "there is no option {name!r}; the options are {known}"
            raise IllegalMove(OPTIONS, template, name=name, known=", ".join(known))


def chosen(given: Mapping[str, object], option: Option) -> str:
    """The value of an option that has a fixed list of them."""
    values = [str(value) for value in option.answers]
    value = given.get(option.name, values[0])
    if value not in values:
        refuse(option.name, value, " or ".join(values))
    return str(value)


def whole_number(name: str, value: object, within: range) -> int:
    if type(value) is not int or value not in within:
        refuse(name, value, f"a whole number from {within[0]} to {within[-1]}")
    return value


def refuse(name: str, value: object, wanted: str) -> NoReturn:
    shown = json.dumps(value, ensure_ascii=False)
    raise IllegalMove(
        OPTIONS, "option {name!r} must be {wanted}, not {shown}", name=name, wanted=wanted, shown=shown
    )
