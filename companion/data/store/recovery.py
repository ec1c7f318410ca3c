"""After damage, makes the data folder's games anew from all that is left."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from companion.data.home import Home
from companion.data.store.backups import back_up, backups, erasure_is_due, numbered
from companion.data.store.database import DamagedStore, StoreError, cause_of
from companion.data.store.games import Store
from companion.data.store.ledger import ledger_path, read_ledger, write_ledger
from companion.data.store.opening import open_games
from companion.data.store.salvage import Salvaged, salvage
from companion.rules.words import counted
from disk import replacing, sync


@dataclass(frozen=True, slots=True)
class Recovered:
    games: int
    losses: list[str]
    """A sentence each."""
    folder: Path | None
    """Where the damaged files went, if there were any."""

    @property
    def summary(self) -> str:
        return f"{counted(self.games, 'game')} recovered"

    @property
    def lines(self) -> list[str]:
        kept = [f"The damaged file is kept in {self.folder}."] if self.folder else []
        return [*(self.losses or ["Nothing was lost."]), *kept]


def needs_recovery(home: Home) -> bool:
    """Looks at every row, however large the file. Raises NewerStore."""
    try:
        with closing(open_games(home, thorough=True)) as store:
            return bool(store.damage)
    except DamagedStore:
        return True


def readable_games(home: Home) -> Salvaged:
    """A copy of all that can be read in a data folder, which is left as it is."""
    with suppress(DamagedStore), closing(open_games(home, thorough=True)) as store:
        if not store.damage:
            (copy := Store(store.rules)).database.copy_from(store.database)
            return Salvaged(copy, {})
    with _explaining(home, "read"):
        return _salvaged(home)


def recover(home: Home) -> Recovered:
    """Close the store first. After a kill or a failure this can be run again."""
    with _explaining(home, "recovered"), closing(_salvaged(home)) as found:
        with replacing(home.database) as draft:
            found.store.database.copy_to(draft)
            folder = _set_aside(home, "damaged", _files(home))
        write_ledger(home.database, found.store.ledger())
        games = found.store.count()
    with suppress(StoreError):
        back_up(home)
    # It has gone if it held what was waiting to be erased.
    return Recovered(games, list(found.losses.values()), folder if folder and folder.exists() else None)


def finish_erasing(home: Home) -> None:
    """Raises DamagedStore, and erases nothing, if the backups have what the games lack."""
    with closing(open_games(home)) as store:
        due = erasure_is_due(home, store)
    if due:
        back_up(home)


def start_afresh(home: Home) -> Path | None:
    """Put every trace of the games in a folder of its own, where no later recovery looks."""
    traces = [*_files(home), *numbered(home.root, "damaged-*"), home.backups, ledger_path(home.database)]
    try:
        return _set_aside(home, "set-aside", traces)
    except OSError as error:
        raise StoreError(f"{home.database} could not be set aside: {str(error.strerror).lower()}.") from error


def _salvaged(home: Home) -> Salvaged:
    # An earlier try may have got as far as setting the files aside.
    earlier = [folder / home.database.name for folder in numbered(home.root, "damaged-*")[:1]]
    return salvage([home.database, *earlier, *backups(home)], read_ledger(home.database), home.rules)


@contextmanager
def _explaining(home: Home, done: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The games could not be {done}: {cause_of(error)} ({home.database}).") from error


def _files(home: Home) -> list[Path]:
    # The log goes first: left behind, it would be replayed into the next database.
    return [Path(f"{home.database}{suffix}") for suffix in ("-wal", "-shm", "")]


def _set_aside(home: Home, name: str, paths: list[Path]) -> Path | None:
    if not (present := [path for path in paths if path.exists()]):
        return None
    folder = next(path for number in count(1) if not (path := home.root / f"{name}-{number}").exists())
    folder.mkdir()
    for path in present:
        path.rename(folder / path.name)
    with suppress(OSError):
        sync(folder)
    return folder
