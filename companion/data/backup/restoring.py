"""Restoring: every backup on the stick is merged into the data folder. It can always be run again."""

from contextlib import closing
from pathlib import Path

from companion.data.backup.folders import find_backups, is_unfinished, receipt
from companion.data.backup.outcome import Outcome, explaining
from companion.data.backup.pack_names import PackNames
from companion.data.backup.packs import PackRestorer
from companion.data.backup.set_up import restore_set_up
from companion.data.home import Home
from companion.data.store import Store, StoreError
from companion.data.store.backups import back_up
from companion.data.store.merging import Merged, merge
from companion.data.store.opening import open_games
from companion.data.store.players import have_met
from companion.data.store.recovery import finish_erasing, needs_recovery, readable_games, recover
from companion.rules.words import counted, listed


def restore_backup(home: Home, place: Path) -> Outcome:
    """Close the store first."""
    outcome = Outcome()
    with explaining(place, "The restore"), closing(Store(home.rules)) as gathered:
        # This Companion's own come first, so that its set-up is not taken from another.
        folders = sorted(find_backups(place, home), key=lambda folder: not receipt(home, folder).exists())
        if needs_recovery(home):
            recover(home)
        packs, names = PackRestorer(home, folders, outcome.problems), PackNames()
        losses: dict[str, str] = {}
        for folder in folders:
            losses |= _gather(folder, gathered, packs, names, outcome.problems)
        # One merge, so that nothing which one backup has and another has deleted is ever written here.
        with closing(open_games(home)) as store:
            known = store.roster().namesakes
            games = merge(store, gathered)
            names.from_tags(home, store)
            namesakes = store.roster().namesakes.items()
            outcome.namesakes = {a: b for a, b in namesakes if a not in known and not have_met(store, a, b)}
            whole = store.whole_uids()
        outcome.problems += [f"In the backup: {loss}" for loss, uid in losses.items() if uid not in whole]
        outcome.set_up = restore_set_up(folders, home, outcome.problems)
        (back_up if games.changed else finish_erasing)(home)
    outcome.done = _sentences(games, packs, outcome)
    return outcome


def _gather(
    folder: Home, gathered: Store, packs: PackRestorer, names: PackNames, problems: list[str]
) -> dict[str, str]:
    """Returns a sentence for each game that is not all there, with its uid if another copy could mend it."""
    if is_unfinished(folder):
        lacks = "may lack packs and set-up" if folder.database.exists() else "holds nothing"
        problems.append(f"The backup {folder.root.stem} was never finished, and {lacks}.")
    try:
        games = readable_games(folder)
    except StoreError as error:
        problems.append(str(error))
        return {}
    with closing(games):
        packs.restore(folder)
        names.to_tags(folder, games.store)
        merge(gathered, games.store, prune=False)
        faulty = dict(games.store.database.rows("SELECT id, uid FROM games WHERE fault != ''"))
    return {loss: faulty.get(game_id, "") for game_id, loss in games.losses.items()}


def _sentences(games: Merged, packs: PackRestorer, outcome: Outcome) -> list[str]:
    def things(**counts: int) -> list[str]:
        return [counted(count, noun) for noun, count in counts.items() if count]

    added, updated, deleted, sets = packs.changes()
    outcome.problems += packs.damage()
    told = {
        "Restored {}.": things(game=games.added, pack=added) + outcome.set_up,
        "Brought {} up to date.": things(game=games.updated, player=games.players, pack=updated),
        "Deleted {} that had been deleted elsewhere.": things(game=games.deleted, pack=deleted, set=sets),
        "Kept {} both ways, as play had gone on differently in two places.": things(game=games.forked),
    }
    nothing = "Nothing was restored." if outcome.problems else "Nothing was missing here."
    return [sentence.format(listed(parts)) for sentence, parts in told.items() if parts] or [nothing]
