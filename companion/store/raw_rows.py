"""Reads rows straight from the pages of a database and its log, where SQLite itself would give up.

It needs no header, schema or tree, so damage costs only the rows that it touches. The layout is that of
sqlite.org/fileformat2.html. What comes out may be stale or junk: the seals tell.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

PAGE = 4096
"""SQLite's default, which we have never changed."""
LOG_HEADER, FRAME_HEADER = 32, 24
TABLE_LEAF = 0x0D
CELL_POINTERS = {TABLE_LEAF: 8, 0x0A: 8, 0x02: 12}
"""Where the list of cells begins, in each kind of page with rows: a table's leaf, and an index's two."""
INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)

Pages = Mapping[int, bytes]


class RawRow(NamedTuple):
    rowid: int | None
    """None in an index, and in a table WITHOUT ROWID."""
    values: tuple[Any, ...]


def raw_rows(database: Path) -> Iterator[RawRow]:
    """The newest first. As any plain read of the file does, this drops the process's SQLite lock on it."""
    current, stale = _frames(database)
    data, logged = _readable_bytes(database), dict(reversed(current))
    layouts = [
        {
            number: data[at : at + PAGE]
            for number, at in enumerate(range(start, len(data), PAGE), 1)
            if at >= 0
        }
        for start in _starts(len(data), PAGE)
    ]
    yield from _rows_of([page for _, page in current], layouts[0] | logged)
    for pages in layouts:
        yield from _rows_of(list(pages.values()), pages)
    yield from _rows_of([page for _, page in stale], layouts[0])


def logged_rows(database: Path) -> Iterator[RawRow]:
    """Those in the log alone, the newest first."""
    current, _ = _frames(database)
    return _rows_of([page for _, page in current], dict(reversed(current)))


def _readable_bytes(path: Path) -> bytes:
    """With zeros for any sector that the card will not give."""
    pieces = []
    with suppress(FileNotFoundError), path.open("rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        for at in range(0, size, PAGE):
            try:
                pieces.append(os.pread(file.fileno(), PAGE, at))
            except OSError:
                pieces.append(bytes(min(PAGE, size - at)))
    return b"".join(pieces)


def _starts(size: int, unit: int) -> list[int]:
    """If bytes have dropped out of a file, what follows them still lines up with its end."""
    return [0, size % unit - unit] if size % unit else [0]


def _frames(database: Path) -> tuple[list[tuple[int, bytes]], list[tuple[int, bytes]]]:
    """The log's pages with their numbers, the newest first: those since it began again, and older ones."""
    log, unit = _readable_bytes(Path(f"{database}-wal")), FRAME_HEADER + PAGE
    salts = log[16:24], log[LOG_HEADER + 8 : LOG_HEADER + 16]
    places = (
        at
        for start in _starts(len(log) - LOG_HEADER, unit)
        for at in range(LOG_HEADER + start, len(log), unit)
    )
    current: list[tuple[int, bytes]] = []
    stale: list[tuple[int, bytes]] = []
    for at in sorted((at for at in places if at >= 0), reverse=True):
        frame = int.from_bytes(log[at : at + 4]), log[at + FRAME_HEADER : at + unit]
        (current if log[at + 8 : at + 16] in salts else stale).append(frame)
    return current, stale


def _rows_of(images: list[bytes], pages: Pages) -> Iterator[RawRow]:
    # A log holds the same page over and over, with a row more each time.
    seen: set[tuple[int | None, bytes]] = set()
    for page in images:
        if not page or (first := CELL_POINTERS.get(page[0])) is None:
            continue
        for at in range(first, min(first + 2 * int.from_bytes(page[3:5]), len(page)), 2):
            with suppress(LookupError, ValueError):
                if (cell := _cell(page, int.from_bytes(page[at : at + 2]), pages)) not in seen:
                    seen.add(cell)
                    yield RawRow(cell[0], _values(cell[1]))


def _cell(page: bytes, at: int, pages: Pages) -> tuple[int | None, bytes]:
    # An inner page's cell begins with the number of a child.
    size, at = _varint(page, at + CELL_POINTERS[page[0]] - 8)
    rowid, at = _varint(page, at) if page[0] == TABLE_LEAF else (None, at)
    most = PAGE - 35 if page[0] == TABLE_LEAF else (PAGE - 12) * 64 // 255 - 23
    if size <= most:
        return rowid, page[at : at + size]
    if size > PAGE * (len(pages) + 1):
        raise ValueError
    least = (PAGE - 12) * 32 // 255 - 23
    local = least + (size - least) % (PAGE - 4)
    local = local if local <= most else least
    pieces, link = [page[at : at + local]], page[at + local : at + local + 4]
    for _ in range(local, size, PAGE - 4):
        overflow = pages[int.from_bytes(link)]
        link = overflow[:4]
        pieces.append(overflow[4:])
    return rowid, b"".join(pieces)[:size]


def _values(record: bytes) -> tuple[Any, ...]:
    values: list[Any] = []
    end, at = _varint(record, 0)
    start = end
    while at < end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else INTEGER_BYTES[kind] if kind not in (8, 9) else 0
        data = record[start : start + size]
        start += size
        if kind >= 12:
            values.append(data.decode(errors="replace"))
        else:
            values.append(int.from_bytes(data, signed=True) if size else kind - 8 if kind else None)
    if start != len(record):
        raise ValueError
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where what follows it begins. None of ours needs the ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError
