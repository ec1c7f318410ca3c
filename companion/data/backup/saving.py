"""Backing up: a plain copy into a new folder. Only when that is whole does this Companion's last one go."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from companion.data.backup.folders import BACKUPS, SHARED, folders_in, is_unfinished, new_folder, receipt
from companion.data.backup.outcome import Outcome, explaining
from companion.data.backup.pack_names import note_pack_ids
from companion.data.backup.packs import drop_packs_held, save_packs
from companion.data.backup.set_up import save_set_up
from companion.data.home import Home
from companion.data.store import Store, StoreError
from companion.data.store.ledger import ledger_path, write_ledger
from companion.data.store.merging import merge
from companion.data.store.recovery import finish_erasing, readable_games
from companion.errors import CompanionError
from companion.rules.words import counted, listed
from disk import locked, replacing, sync

SPARE = "games-000001.sqlite"


def save_backup(home: Home, place: Path) -> Outcome:
    """`place` is the top of a stick, or any folder."""
    with (
        explaining(place, "The backup"),
        closing(readable_games(home)) as games,
        locked(place / BACKUPS),
    ):
        present = folders_in(place / BACKUPS, home)
        own = [folder for folder in present if receipt(home, folder).exists()]
        earlier = [folder for folder in own if not is_unfinished(folder)]
        if (shared := place / SHARED).is_dir() and shared.resolve() != home.root.resolve():
            earlier.append(home.at(shared))
        outcome, count = Outcome(problems=list(games.losses.values())), games.store.count()
        for each in filter(is_unfinished, own):
            # The packs that filled the stick last time must not keep today's games off it.
            if drop_packs_held(each, home):
                shutil.rmtree(each.packs if each.database.exists() else each.root, ignore_errors=True)
        folder = new_folder(home, place)
        note_pack_ids(home, games.store)
        _save_games(games.store, folder)
        kept = [each for each in filter(is_unfinished, own) if not _clear_away(each, home, games.store)]
        with explaining(place, "The games are saved, but the backup"):
            packs = save_packs(home, folder, outcome.problems)
            outcome.set_up = save_set_up([home, *earlier], folder, outcome.problems)
            sync(folder.root)
            whole = folder.root.rename(folder.root.with_suffix(""))
            sync(whole.parent)
        kept += [each for each in earlier if not _clear_away(each, home, games.store)]
    things = listed([counted(count, "game"), counted(packs, "pack"), *outcome.set_up])
    outcome.done.append(f"{things} are in {whole.relative_to(place)}.")
    outcome.done += (
        f"{each.root.relative_to(place)} is kept, as it may have more: restore it, and back up again."
        for each in kept
    )
    if others := len(present) - len(own):
        outcome.done.append(
            f"{counted(others, 'backup')} from elsewhere {'were' if others > 1 else 'was'} not touched."
        )
    # The app does this too, when it next starts.
    with suppress(StoreError):
        finish_erasing(home)
    return outcome


def _save_games(store: Store, folder: Home) -> None:
    # Twice, so that one bad sector of the stick loses nothing.
    for path in (folder.database, folder.backups / SPARE):
        with replacing(path) as draft:
            store.database.copy_to(draft)
    write_ledger(folder.database, store.ledger())


def _clear_away(folder: Home, home: Home, games: Store) -> bool:
    """Remove each part of an earlier backup that has nothing to restore. Returns whether all has gone."""
    try:
        with closing(readable_games(folder)) as earlier:
            has_more = merge(games, earlier.store).changed
        if not has_more:
            # The database goes last, since the others alone would look like damage.
            ledger_path(folder.database).unlink(missing_ok=True)
            shutil.rmtree(folder.backups, ignore_errors=True)
            folder.database.unlink(missing_ok=True)
        if not drop_packs_held(folder, home) or has_more:
            return False
        if folder.root.exists():
            shutil.rmtree(folder.root)
    except (CompanionError, OSError):
        return False
    with suppress(OSError):
        receipt(home, folder).unlink()
    return True
