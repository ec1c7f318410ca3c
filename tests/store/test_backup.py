import sqlite3
from contextlib import closing

import pytest

from companion.backup import restore_backup, save_backup
from companion.errors import CompanionError
from companion.home import Home
from companion.match import Match
from companion.packs import list_packs, open_pack
from companion.packs.changes import relabel, rename
from companion.rules.cinderella.model import Lay
from companion.settings import Settings, load_settings, save_settings
from companion.store import NewerStore, Store
from companion.table_set_up import TableSetUp, load_table, save_table
from tests.companion.device.fake_stick import FakeStick
from tests.store.disks import flip, full_disk
from tests.store.folders import CORNERS, begin, contents, evening, records, released, teach, tear


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def fresh(tmp_path):
    return Home(tmp_path / "fresh")


def owned(home):
    return {pack.name: (pack.label, len(pack.faces)) for pack in list_packs(home) if not pack.ours}


def play_on(home, game, *moves):
    with closing(Store(home.database)) as store:
        Match(store, game).play(*moves)


def test_the_commands_carry_everything_over_a_stick(home, fresh, companion, tmp_path, monkeypatch):
    games, usb = released(home), FakeStick(tmp_path, monkeypatch)
    usb.plug_in()
    assert companion("backup").stdout.startswith("3 games, 1 pack, the settings and the table's set-up")
    monkeypatch.setenv("COMPANION_HOME", str(fresh.root))
    assert companion("restore").stdout.startswith("Restored 3 games, 1 pack")
    assert (
        records(fresh) == games and open_pack("granny", fresh).manifest == open_pack("granny", home).manifest
    )
    assert load_settings(fresh.settings) == load_settings(home.settings) and load_table(fresh) == load_table(
        home
    )
    assert usb.asked[-1].startswith("unmount")


def test_restoring_merges_with_what_is_here_and_doubles_nothing(home, fresh, stick):
    games = evening(home)
    save_backup(home, stick)
    teach(fresh, "Granny", "bruno")
    save_settings(fresh.settings, Settings().but("display", brightness=50))
    save_table(fresh, TableSetUp(done=True))
    with closing(Store(fresh.database)) as store:
        begin(store, "Ed", "Flo", "Gil")
    own = records(fresh)[1]
    assert not restore_backup(fresh, stick).problems
    assert sorted(records(fresh).values()) == sorted([own, *games.values()])
    assert owned(fresh) == {"granny": ("Granny", 1), "granny-2": ("Granny 2", 3)}
    with closing(Store(fresh.database)) as store:
        assert [Match(store, game).manner.pack for game in (1, 4)] == ["granny", "granny-2"]
    settings = load_settings(fresh.settings).settings
    assert (settings.display.brightness, settings.sound.volume) == (50, 40)
    assert load_table(fresh)[0].corners == CORNERS
    assert restore_backup(fresh, stick).summary == "Nothing was missing here."

    save_backup(fresh, stick)
    restore_backup(home, stick)
    assert sorted(records(home).values()) == sorted(records(fresh).values()) and len(owned(home)) == 2


def test_a_game_is_brought_on_never_put_back_and_kept_both_ways_if_they_differ(home, fresh, stick):
    evening(home)
    save_backup(home, stick)
    restore_backup(fresh, stick)
    play_on(home, 3, Lay(0, "ball-dress"))
    ahead = records(home)
    restore_backup(home, stick)
    save_backup(home, stick)
    save_backup(fresh, stick)
    restore_backup(fresh, stick)
    assert records(fresh) == records(home) == ahead
    play_on(home, 3, Lay(1, "clock"))
    play_on(fresh, 3, Lay(2, "clock"))
    save_backup(home, stick)
    for _ in range(2):
        restore_backup(fresh, stick)
    assert len(records(fresh)) == 4 and records(fresh)[4] == records(home)[3]


def test_an_undo_and_a_new_name_reach_the_stick(home, fresh, stick):
    evening(home)
    save_backup(home, stick)
    with closing(Store(home.database)) as store:
        Match(store, 1).undo()
    relabel(open_pack("granny", home), "Nan", home)
    rename(open_pack("misfitz", home), "aladdin", "Ali")
    save_backup(home, stick)
    restore_backup(fresh, stick)
    assert records(fresh) == records(home) and owned(fresh) == {"granny": ("Nan", 3)}
    assert open_pack("misfitz", fresh).title("aladdin") == "Ali"


def test_a_fresh_install_or_a_full_stick_cannot_spoil_the_backup(home, fresh, stick):
    games = evening(home)
    save_backup(home, stick)
    save_table(fresh, TableSetUp(done=True))
    save_backup(fresh, stick)
    with full_disk(), pytest.raises(CompanionError, match="full"):
        save_backup(home, stick)
    restore_backup(fresh, stick)
    assert records(fresh) == games and owned(fresh) == owned(home) and load_table(fresh) == load_table(home)


@pytest.mark.parametrize("spoilt", ["pack.json", "coach.*"])
def test_damage_here_does_not_reach_the_stick_and_is_mended_from_it(home, stick, spoilt):
    games = evening(home)
    save_backup(home, stick)
    flip(next((home.packs / "granny").glob(spoilt)), 0)
    (home.root / "games.sqlite-wal").unlink()
    save_backup(home, stick)
    assert not restore_backup(home, stick).problems
    assert records(home) == games and owned(home) == {"granny": ("Granny", 3)}
    with closing(Store(home.database)) as store:
        assert not any(entry.damage for entry in store.history())


def test_a_dying_card_s_own_folder_can_be_restored_and_is_not_changed(home, fresh):
    games = evening(home)
    tear(home)
    before = contents(home.root)
    restore_backup(fresh, home.root)
    assert records(fresh) == games and contents(home.root) == before


def test_a_newer_backup_is_neither_read_nor_written_over(home, fresh, stick):
    evening(home)
    save_backup(home, stick)
    with closing(sqlite3.connect(stick / "Companion/backup/games.sqlite")) as database:
        database.executescript("PRAGMA user_version = 99; ALTER TABLE games ADD COLUMN more")
    before = contents(stick)
    for copy, place in ((save_backup, home), (restore_backup, fresh)):
        with pytest.raises(NewerStore):
            copy(place, stick)
    assert contents(stick) == before and not fresh.root.exists()


def test_a_place_with_no_backup_is_named(home, stick):
    with pytest.raises(CompanionError, match=r"no backup in .*stick"):
        restore_backup(home, stick)
    with pytest.raises(CompanionError, match="typo is not a folder"):
        save_backup(home, stick / "typo")


def test_a_backup_of_which_nothing_can_be_read_is_not_taken_for_an_empty_one(home, stick):
    (stick / "games.sqlite").write_bytes(b"junk" * 2000)
    assert "cannot be named" in restore_backup(home, stick).problems[0]
