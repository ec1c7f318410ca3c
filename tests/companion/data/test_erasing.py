"""What is deleted leaves every file, and nothing brings it back."""

import shutil
from contextlib import closing

import pytest

from companion.cli.installed import GAMES
from companion.data.backup import restore_backup, save_backup
from companion.data.match import Match
from companion.data.store import DamagedGame, Store
from companion.data.store.backups import back_up, backups, erasure_is_due
from companion.data.store.ledger import ledger_path
from companion.data.store.opening import open_games
from companion.data.store.players import rename_everywhere
from companion.data.store.recovery import finish_erasing, recover
from companion.games.cinderella.rules.model import Lay
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import remove_unused_pictures, rename, set_groups
from companion.rules.moves import End
from tests.companion.data.disks import flip
from tests.companion.data.folders import begin, change, evening, pack_of_sets, records, second_release, traces
from tests.strange_pack import paint
from vision.cards import Recogniser


def spoken(home):
    home.speech.mkdir(parents=True, exist_ok=True)
    (piece := home.speech / "piece.wav").write_bytes(b"RIFF")
    return piece


@pytest.fixture
def store(home):
    """Open throughout, as the app's is, with a fourth game that has left traces in every kind of file."""
    evening(home)
    recover(home)
    with closing(Store(GAMES.rules, home.database)) as store:
        match = begin(store, "Forgetme", "Bo", "Cy")
        match.keep_notes({"log": ["evidence"] * 10_000})
        match.play(End())
        back_up(home)
        yield store


@pytest.fixture
def stick(home, store, tmp_path):
    (tmp_path / "stick").mkdir()
    save_backup(home, tmp_path / "stick")
    return tmp_path / "stick"


def test_a_deleted_game_leaves_every_file_and_the_stick_at_the_next_backup(home, store, stick):
    piece, games = spoken(home), records(home)
    assert len(traces(home.root, "Forgetme", "evidence")) >= 3
    store.delete(4)
    back_up(home)
    assert not traces(home.root, "Forgetme", "evidence") and not piece.exists()
    assert restore_backup(home, stick).lines == ["Nothing was missing here."]
    save_backup(home, stick)
    assert not traces(stick, "Forgetme", "evidence") and records(home) == {n: games[n] for n in (1, 2, 3)}


@pytest.mark.parametrize(
    "rename_them",
    [
        lambda store: rename_everywhere(store, "Forgetme", "Flo"),
        lambda store: rename_everywhere(store, "Forgetme", "Zoë"),
        lambda store: Match(store, 4).rename(0, "Flo"),
    ],
    ids=["everywhere", "by merging", "in one game"],
)
def test_an_old_name_leaves_every_file_and_is_not_restored(home, store, stick, rename_them):
    piece = spoken(home)
    rename_them(store)
    back_up(home)
    restore_backup(home, stick)
    save_backup(home, stick)
    assert not traces(home.root, "Forgetme") and not traces(stick, "Forgetme") and not piece.exists()
    assert store.count() == 4


def test_speech_is_kept_when_a_game_goes_and_no_name_does(home, store):
    begin(store, "Ann", "Bo", "Cy")
    piece = spoken(home)
    store.delete(5)
    back_up(home)
    assert piece.exists() and not erasure_is_due(home, store)


def test_no_recovery_brings_a_game_back_even_with_no_ledger(home, store):
    store.delete(4)
    back_up(home)
    store.close()
    ledger_path(home.database).unlink()
    home.database.unlink()
    flip(backups(home)[0], 5000)
    assert recover(home).games == 3 and not traces(home.root, "Forgetme")
    with closing(open_games(home)) as store:
        assert begin(store, "Ann", "Bo", "Cy").id == 5


def test_erasing_waits_while_the_older_backups_may_mend_another_game(home, store):
    games = records(home)
    change(home, "DELETE FROM edits WHERE game_id = 1 AND number = 2")
    store.delete(4)
    with pytest.raises(DamagedGame):
        back_up(home)
    store.close()
    assert not recover(home).losses and records(home)[1] == games[1] and not traces(home.root, "Forgetme")


def test_deleting_one_way_of_a_game_spares_the_other(home, store, stick, tmp_path):
    restore_backup(other := GAMES.home(tmp_path / "other"), stick)
    with closing(Store(GAMES.rules, other.database)) as theirs:
        Match(theirs, 3).play(Lay(2, "clock"))
    Match(store, 3).play(Lay(1, "clock"))
    save_backup(other, stick)
    restore_backup(home, stick)
    store.delete(5)
    save_backup(home, stick)
    for each in (home, other):
        restore_backup(each, stick)
    assert sorted(records(other).values()) == sorted(records(home).values()) and len(records(home)) == 4


@pytest.mark.parametrize("damaged", [False, True])
def test_what_the_second_release_only_hid_is_erased(tmp_path, damaged):
    home, _, games = second_release(tmp_path / "old")
    piece = spoken(home)
    assert records(home) == games and traces(home.root, "Forgetme")
    if damaged:
        flip(home.database, 0)
        assert not recover(home).losses
    finish_erasing(home)
    assert (
        records(home) == games
        and not traces(home.root, "Forgetme", "Cyrus", "Mistyped")
        and not piece.exists()
    )


def test_backing_up_erases_nothing_while_only_the_backups_have_some_games(tmp_path):
    home, stick, games = second_release(tmp_path / "old")
    shutil.copy(backups(home)[1], home.database)
    ledger_path(home.database).unlink()
    save_backup(home, stick)
    recover(home)
    assert records(home) == games


def test_a_removed_set_leaves_the_pack_and_the_caches(home):
    pack = set_groups(pack_of_sets(home, "Mine"), ["cats", "forgetme"])
    pack = rename(
        keep_pictures(pack, [(name, paint(name)) for name in ("cats", "forgetme")]), "forgetme", "Gone"
    )
    Recogniser.learn(pack.faces, home.cache)
    piece, [picture] = spoken(home), pack.faces["forgetme"]
    content = picture.read_bytes()
    set_groups(pack, ["cats"])
    assert (
        not traces(home.root, "forgetme")
        and not piece.exists()
        and len(list(home.cache.glob("faces/*"))) == 2
    )
    # As if the plug had been pulled just after the manifest was written.
    picture.write_bytes(content)
    remove_unused_pictures(home)
    assert not picture.exists() and pack.faces["cats"]
