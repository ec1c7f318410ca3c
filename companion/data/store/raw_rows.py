"""Reads rows straight from the pages of a database and its log, where SQLite itself would give up.

It needs no header, schema or tree, so damage costs only the rows that it touches. The layout is that of
sqlite.org/fileformat2.html. What comes out may be stale or junk: the seals tell.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

PAGE = 4096
"""SQLite's default, which we have never changed."""
LOG_HEADER, FRAME_HEADER = 32, 24
TABLE_LEAF = 0x0D
CELL_POINTERS = {TABLE_LEAF: 8, 0x0A: 8, 0x02: 12}
"""Where the list of cells begins, in each kind of page with rows: a table's leaf, and an index's two."""
INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)
LONGEST_ROW = 4_000_000
"""Bytes. A longer one is junk."""

Pages = Callable[[int], bytes]
"""Gives a page by its number."""


class RawRow(NamedTuple):
    rowid: int | None
    """None in an index, and in a table WITHOUT ROWID."""
    values: tuple[Any, ...]


class _File(NamedTuple):
    descriptor: int
    size: int

    def read(self, at: int, size: int = PAGE) -> bytes:
        """Nothing, for a sector that the card will not give."""
        try:
            return os.pread(self.descriptor, size, at)
        except OSError:
            return b""

    def pages(self, start: int = 0) -> Pages:
        return lambda number: self.read(start + (number - 1) * PAGE)


def raw_rows(database: Path) -> Iterator[RawRow]:
    """The newest first. As any plain read of the file does, this drops the process's SQLite lock on it."""
    with _opened(database) as file, _opened(Path(f"{database}-wal")) as log:
        current, stale = _frames(log)
        yield from _logged(log, current, file.pages())
        for start in _starts(file.size, PAGE):
            yield from _rows_of(map(file.read, range(start, file.size, PAGE)), file.pages(start))
        yield from _rows_of((log.read(at) for _, at in stale), file.pages())


def logged_rows(database: Path) -> Iterator[RawRow]:
    """Those in the log alone, the newest first."""
    with _opened(Path(f"{database}-wal")) as log:
        yield from _logged(log, _frames(log)[0], lambda _: b"")


@contextmanager
def _opened(path: Path) -> Iterator[_File]:
    if not path.exists():
        yield _File(-1, 0)
        return
    with path.open("rb", buffering=0) as file:
        yield _File(file.fileno(), os.fstat(file.fileno()).st_size)


def _starts(size: int, unit: int) -> list[int]:
    """If bytes have dropped out of a file, what follows them still lines up with its end."""
    return [0, size % unit - unit] if size % unit else [0]


def _frames(log: _File) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Each page's number and place, the newest first: those since the log began again, and older ones."""
    unit, salts = FRAME_HEADER + PAGE, (log.read(16, 8), log.read(LOG_HEADER + 8, 8))
    starts = _starts(log.size - LOG_HEADER, unit)
    places = (at for start in starts for at in range(LOG_HEADER + start, log.size, unit))
    current: list[tuple[int, int]] = []
    stale: list[tuple[int, int]] = []
    for at in sorted((at for at in places if at >= 0), reverse=True):
        header = log.read(at, FRAME_HEADER)
        (current if header[8:16] in salts else stale).append((int.from_bytes(header[:4]), at + FRAME_HEADER))
    return current, stale


def _logged(log: _File, frames: list[tuple[int, int]], others: Pages) -> Iterator[RawRow]:
    newest = dict(reversed(frames))
    images = (log.read(at) for _, at in frames)
    return _rows_of(images, lambda number: log.read(newest[number]) if number in newest else others(number))


def _rows_of(images: Iterable[bytes], pages: Pages) -> Iterator[RawRow]:
    for page in images:
        if not page or (first := CELL_POINTERS.get(page[0])) is None:
            continue
        for at in range(first, min(first + 2 * int.from_bytes(page[3:5]), len(page)), 2):
            with suppress(LookupError, ValueError):
                rowid, record = _cell(page, int.from_bytes(page[at : at + 2]), pages)
                yield RawRow(rowid, _values(record))


def _cell(page: bytes, at: int, pages: Pages) -> tuple[int | None, bytes]:
    # An inner page's cell begins with the number of a child.
    size, at = _varint(page, at + CELL_POINTERS[page[0]] - 8)
    rowid, at = _varint(page, at) if page[0] == TABLE_LEAF else (None, at)
    most = PAGE - 35 if page[0] == TABLE_LEAF else (PAGE - 12) * 64 // 255 - 23
    if size <= most:
        return rowid, page[at : at + size]
    if size > LONGEST_ROW:
        raise ValueError
    least = (PAGE - 12) * 32 // 255 - 23
    local = least + (size - least) % (PAGE - 4)
    local = local if local <= most else least
    pieces, link = [page[at : at + local]], page[at + local : at + local + 4]
    for _ in range(local, size, PAGE - 4):
        if not (overflow := pages(int.from_bytes(link))):
            raise ValueError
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
