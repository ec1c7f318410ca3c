import json
import shutil
import zipfile
from contextlib import closing

import pytest

from companion.cli.installed import GAMES
from companion.data.match import Match
from companion.data.settings import load_settings
from companion.data.store import DamagedGame, DamagedStore, Store, StoreError
from companion.data.store.backups import KEPT, back_up, backups
from companion.data.store.ledger import ledger_path
from companion.data.store.opening import open_games
from companion.data.store.recovery import recover, start_afresh
from companion.data.store.salvage import UNCOUNTED
from companion.data.store.tables import write_memory
from companion.games.cinderella.rules.model import Lay
from companion.packs import open_pack
from companion.rules.moves import End
from tests.companion.data.disks import damage, flip, full_disk
from tests.companion.data.folders import RELEASE, begin, change, contents, evening, records, released, tear


def log_of(home):
    return home.root / "games.sqlite-wal"


def test_the_first_release_s_folder_opens_whole_and_is_played_on(home, companion):
    games = released(home)
    listing = zipfile.Path(RELEASE, "games.jsonl").read_text()
    assert companion("games", "--json").stdout == listing and records(home) == games
    assert (
        len(open_pack("granny", home).faces) == 3 and load_settings(home.settings).settings.sound.volume == 40
    )
    with closing(open_games(home)) as store:
        store.settle()
        assert not store.damage and store.recall("habits")["press_to_pass"] is False
        (match := Match(store, 3)).redo()
        assert match.playthrough.moves[-1].set == "coach"
        match.undo()
    assert records(home) == games


@pytest.mark.parametrize("place", [0, 20, 5000, 400_000, -5000])
def test_a_flipped_bit_in_the_first_release_s_log_is_noticed_and_loses_nothing(home, place):
    games = released(home)
    flip(log_of(home), place)
    before = contents(home.root)
    with pytest.raises(DamagedStore, match="has gone back"):
        open_games(home)
    assert contents(home.root) == before
    recover(home)
    assert records(home) == games


def test_without_the_first_release_s_log_its_backups_are_used_and_the_doubt_is_told(home):
    games = released(home)
    log_of(home).unlink()
    with pytest.raises(DamagedStore, match=r"games-000002\.sqlite has more"):
        open_games(home)
    assert recover(home).losses == [UNCOUNTED] and records(home) == {1: games[1], 2: games[2]}


def test_a_finished_game_is_in_the_file_itself(home, tmp_path):
    with closing(Store(GAMES.rules, home.database)) as store:
        begin(store, "Ann", "Bo", "Cy").play(End())
        (alone := GAMES.home(tmp_path / "alone")).root.mkdir()
        shutil.copy(home.database, alone.database)
    assert records(alone) == records(home) != {}


def test_a_lost_log_is_noticed_and_the_loss_named(home, companion):
    games = evening(home)
    log_of(home).unlink()
    listing = companion("games")
    assert (
        listing.returncode == 1
        and "2 of the 3 games" in listing.stderr
        and "companion recover" in listing.stderr
    )
    said = companion("recover").stdout
    assert "3 games recovered" in said and "Ann, Bo and Cy): None of its 3 moves can be read." in said
    assert [records(home)[game] for game in (1, 2)] == [games[1], games[2]]
    assert "nothing was changed" in companion("recover").stdout


def test_recovery_keeps_the_unfinished_game_and_adds_what_only_a_backup_has(home):
    games = evening(home)
    damaged = tear(home)
    damage(backups(home)[1])
    recovered = recover(home)
    assert records(home) == games and not recovered.losses
    assert (recovered.folder / home.database.name).read_bytes() == damaged
    with closing(open_games(home)) as store:
        assert store.recall("current") == 3 and len(Match(store, 3).notes["padding"]) == 1200


def test_a_recovery_that_fails_changes_nothing(home):
    evening(home)
    tear(home)
    before = contents(home.root)
    with full_disk(), pytest.raises(StoreError, match="could not be recovered: the disk is full"):
        recover(home)
    assert contents(home.root) == before


def test_a_recovery_killed_after_setting_the_files_aside_is_finished_by_the_next(home):
    games = evening(home)
    (home.root / "damaged-1").mkdir()
    for path in home.root.glob("games.sqlite*"):
        path.rename(home.root / "damaged-1" / path.name)
    with pytest.raises(DamagedStore, match="is missing"):
        open_games(home)
    assert not recover(home).losses and records(home) == games


def test_starting_afresh_deletes_nothing_and_is_not_taken_for_a_loss(home):
    games = evening(home)
    folder = start_afresh(home)
    assert records(home) == {} and records(GAMES.home(folder)) == games


def test_one_unreadable_game_is_marked_and_keeps_its_readable_moves(home, companion, tmp_path):
    games = evening(home)
    change(home, "UPDATE edits SET moves = replace(moves, 'glass', 'grass') WHERE game_id = 3")
    listing = companion("games", "--json")
    causes = [json.loads(line).get("damage") for line in listing.stdout.splitlines()]
    assert causes == ["Only 2 of its 3 moves can be read.", None, None] and "recover" in listing.stderr
    (earlier := tmp_path / "earlier.jsonl").write_text(games[3])
    assert companion("export", 3, "-o", earlier).returncode == 1 and earlier.read_text() == games[3]
    export = companion("export", 3)
    assert export.stdout.splitlines() == games[3].splitlines()[:3] and export.returncode == 1
    with closing(open_games(home)) as store:
        with pytest.raises(DamagedGame):
            Match(store, 3).play(Lay(2, "clock"))
        Match(store, 1).undo()


def test_a_changed_name_is_noticed_and_mended_even_if_no_backup_has_it(home):
    games = evening(home)
    shutil.rmtree(home.backups)
    change(home, "UPDATE players SET player = replace(player, 'Ann', 'Anx')")
    change(home, "VACUUM")
    with pytest.raises(DamagedStore, match="is damaged"):
        open_games(home)
    assert not recover(home).losses and records(home) == games


def test_a_name_that_is_lost_everywhere_is_owned_up_to(home):
    evening(home)
    shutil.rmtree(home.backups)
    change(home, "DELETE FROM players WHERE player LIKE '%Zoë%'")
    change(home, "VACUUM")
    ledger_path(home.database).unlink()
    assert (
        "Somebody, Bob, [b]Cy and O'Di): Its names, options or scores may be wrong."
        in recover(home).losses[1]
    )
    with closing(open_games(home)) as store:
        assert not store.damage and store.entry(1).damage


def test_a_changed_header_is_noticed_and_mended_even_in_a_game_that_no_backup_has(home):
    games = evening(home)
    change(home, "UPDATE games SET header = replace(header, ': 0', ': 1') WHERE id != 2")
    change(home, "VACUUM")
    with closing(open_games(home)) as store:
        store.settle()
        assert sorted(store.damage) == [1, 3]
    assert not recover(home).losses and records(home) == games


def test_backups_are_not_dropped_while_they_may_be_needed(home):
    evening(home)
    oldest = backups(home)[-1]
    change(home, "DELETE FROM edits WHERE game_id = 1 AND number = 2")
    for _ in range(KEPT):
        with pytest.raises(DamagedGame, match="Game 1"):
            back_up(home)
    assert oldest.exists()


@pytest.mark.parametrize("value", ["{", "[1]", '"x"', "x'00ff'", '{"press_to_pass": []}'])
def test_a_bad_memory_is_forgotten(value):
    with closing(Store(GAMES.rules)) as store:
        with store.database.transaction() as database:
            write_memory(database, {"current": value, "habits": value})
        assert store.recall("current") is None and store.recall("habits", {}) == {}


def test_a_flipped_version_is_recovered_only_when_told_that_it_is_not_newer(home, companion):
    games = evening(home)
    change(home, "PRAGMA user_version = 6")
    before = contents(home.root)
    assert "--not-newer" in companion("games").stderr and companion("recover").returncode == 1
    assert contents(home.root).items() >= before.items()
    assert "Nothing was lost" in companion("recover", "--not-newer").stdout and records(home) == games
