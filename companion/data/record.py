"""The game record: a header and its moves, one JSON object a line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec

from companion.errors import CompanionError
from companion.rules.game import Rules
from companion.rules.moves import Header, IllegalMove, Move, Unknown, check_seat, seat_of
from companion.rules.playthrough import AnyPlaythrough, Playthrough, Rulebooks
from disk.text import NotText, decode_text

FORMAT = 1
# The longest game, sixty hands with every pass pressed, has some 1,500 moves of 80 bytes.
MOST_BYTES = 4_000_000
MOST_MOVES = 20_000
LONGEST_LINE = 20_000
LONGEST_CAUSE = 200
"""Characters of a refusal; a wild value is cut short so that the sentence stays readable."""

T = TypeVar("T")


class RecordError(CompanionError):
    """A record that cannot be read or replayed."""


class _BadLine(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Record:
    """A record as read, before its moves have been tried."""

    source: str
    start: AnyPlaythrough
    lines: tuple[tuple[int, str], ...]

    def each_move(self) -> Iterator[tuple[int, Move]]:
        for number, line in self.lines:
            with blaming(self.source, number):
                move = move_from(_object(line), self.start.rules)
                if move.aside:
                    _check_ids(move, self.start)
            yield number, move

    @property
    def moves(self) -> dict[int, Move]:
        """By line."""
        return dict(self.each_move())

    def replay(self, most: int | None = None) -> AnyPlaythrough:
        """A line is read and tried before the next, so that the first fault is the one that is named."""
        rules, moves, states = self.start.rules, [], [self.start.state]
        for line, move in islice(self.each_move(), most):
            with blaming(self.source, line):
                states.append(states[-1] if move.aside else rules.apply(states[-1], move))
            moves.append(move)
        return Playthrough(rules, self.start.header, tuple(moves), tuple(states))


@contextmanager
def blaming(source: str, line: int) -> Iterator[None]:
    """Turn a refusal into an error that names the file and the line."""
    try:
        yield
    except (_BadLine, IllegalMove) as error:
        cause = str(error)
        if len(cause) > LONGEST_CAUSE:
            cause = f"{cause[: LONGEST_CAUSE // 2]}…{cause[-LONGEST_CAUSE // 2 :]}"
        raise RecordError(f"{source}: line {line}: {cause}.") from None


def read_record(path: Path, rules: Rulebooks) -> Record:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RecordError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise RecordError(f"{path} is larger than a record may be ({MOST_BYTES // 1_000_000} MB).")
    try:
        return parse_record(decode_text(data), str(path), rules)
    except NotText as error:
        raise RecordError(f"{path}: {error}.") from None


def parse_record(text: str, source: str, rules: Rulebooks) -> Record:
    # Joining two saved files, or pasting, leaves invisible marks at the start of a line.
    stripped = (line.strip().strip("\ufeff\x1a") for line in text.split("\n"))
    lines = [(number, line) for number, line in enumerate(stripped, start=1) if line]
    if not lines:
        raise RecordError(f"{source} is empty: line 1 should be a game's header.")
    if len(lines) > MOST_MOVES + 1:
        raise RecordError(f"{source} has more moves than a record may have ({MOST_MOVES:,}).")
    (number, first), *rest = lines
    with blaming(source, number):
        start = rules.begin(header_from(_object(first)))
    return Record(source, start, tuple(rest))


def header_from(fields: dict[str, object]) -> Header:
    if "move" in fields:
        raise _BadLine("the record must begin with a header, not a move")
    version = fields.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise _BadLine(f"the format must be {FORMAT}, not {json.dumps(version)}")
    if version > FORMAT:
        raise _BadLine(f"format {version} is from a newer Companion; this one reads format {FORMAT}")
    rest = {
        key: value if key == "players" else _ids(value) for key, value in fields.items() if key != "format"
    }
    header = _convert(rest, Header)
    if not all(name.strip() for name in header.players):
        raise _BadLine("every player needs a name")
    return header


def move_from(fields: dict[str, object], rules: Rules[Any]) -> Move:
    if "move" not in fields:
        raise _BadLine(
            "a record has one header, and this is a second" if "game" in fields else "no move is named"
        )
    fields = _ids(fields)
    kinds = {kind.__struct_config__.tag: kind for kind in rules.moves}
    name = fields["move"]
    if not isinstance(name, str) or name not in kinds:
        raise _BadLine(f"{rules.title} has no move called {name!r}; it has {', '.join(map(str, kinds))}")
    return _convert(fields, kinds[name])


def _check_ids(move: Move, start: AnyPlaythrough) -> None:
    """A move that is set aside need not fit, but must still name things that exist."""
    if (seat := seat_of(move)) is not None:
        check_seat(seat, len(start.header.players))
        move = msgspec.structs.replace(move, seat=start.state.turn)
    if isinstance(refusal := start.refusal(move), Unknown):
        raise refusal


def header_line(header: Header) -> str:
    return json.dumps({"format": FORMAT, **msgspec.to_builtins(header)}, ensure_ascii=False)


def move_line(move: Move) -> str:
    return json.dumps(msgspec.to_builtins(move), ensure_ascii=False)


def record_text(playthrough: AnyPlaythrough) -> str:
    return "".join(
        f"{line}\n" for line in (header_line(playthrough.header), *map(move_line, playthrough.moves))
    )


def _object(line: str) -> dict[str, object]:
    if len(line) > LONGEST_LINE:
        raise _BadLine(f"a line may have at most {LONGEST_LINE:,} characters")
    try:
        fields = json.loads(
            line, object_pairs_hook=_fields, parse_float=_number, parse_constant=_not_a_number
        )
        json.dumps(fields, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise _BadLine(f"this is not one JSON object on one line ({cause})") from None
    except UnicodeEncodeError:
        raise _BadLine("a \\u escape gives only half of a character") from None
    except (RecursionError, ValueError):
        raise _BadLine("a value is too long or too deeply nested") from None
    if not isinstance(fields, dict):
        raise _BadLine("each line must be a JSON object, in braces")
    return fields


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in fields:
            raise _BadLine(f"{name!r} is given twice")
        fields[name] = value
    return fields


def _number(text: str) -> float:
    number = float(text)
    if abs(number) == float("inf"):
        _not_a_number(text)
    return int(number) if number.is_integer() else number


def _not_a_number(text: str) -> NoReturn:
    raise _BadLine(f"{text} is not a number that a record can hold")


def _ids(value: Any, depth: int = 3) -> Any:
    """Ids ignore letter case. Nothing valid lies deeper than a list in the options."""
    if isinstance(value, str):
        return value.strip().lower()
    if depth and isinstance(value, list):
        return [_ids(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: _ids(item, depth - 1) for key, item in value.items()}
    return value


def _convert(fields: dict[str, object], kind: type[T]) -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _BadLine(str(error)) from None
