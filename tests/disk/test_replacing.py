import os
import re
from pathlib import Path

import pytest

import disk
from companion.data.leftovers import remove_leftovers
from companion.packs.scratch import scratch_folder
from disk import replacing, write_whole
from tests.companion.data.disks import full_disk


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_whole(path := tmp_path / "game.csv", b"earlier")
    with full_disk(), pytest.raises(OSError):
        write_whole(path, b"later")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"earlier")


def test_the_file_is_on_disk_before_it_has_its_name_and_then_its_folder_is(tmp_path, monkeypatch):
    path, synced = tmp_path / "file", []
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, path.exists()))
    )
    write_whole(path, b"new")
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_two_writers_do_not_share_a_draft(tmp_path):
    with replacing(path := tmp_path / "file") as draft:
        draft.write_bytes(b"slow")
        write_whole(path, b"quick")
    assert path.read_bytes() == b"slow"


def test_nothing_else_in_the_app_replaces_a_file_by_hand():
    root = Path(disk.__file__).parents[1]
    by_hand = re.compile(r"\.part\b|os\.replace|NamedTemporaryFile|(draft|partial)\.(replace|rename)\(")
    sources = (
        path for package in ("companion", "hardware", "vision") for path in (root / package).rglob("*.py")
    )
    # The demo's processes talk through temporary files, which need not outlive a power cut.
    assert [
        path.name for path in sources if "demo" not in path.parts and by_hand.search(path.read_text())
    ] == []


def test_what_killed_writers_left_is_cleared_but_not_a_running_import(home):
    with scratch_folder(home) as running:
        remove_leftovers(home)
        assert running.exists()
    for clear in (remove_leftovers, lambda home: scratch_folder(home).__enter__()):
        (killed := home.cache / "import-x1" / "pack").mkdir(parents=True)
        clear(home)
        assert not killed.parent.exists()
    (draft := home.root / ".companion-1a.part").touch()
    remove_leftovers(home)
    assert not draft.exists()
