import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.packs import PackError, list_packs, open_pack, pack_or_ours
from companion.packs.adding_pictures import keep_pictures, keep_view, turn_picture
from companion.packs.changes import create_pack, relabel, rename, set_missing
from companion.packs.deleting import delete_pack
from companion.packs.description import BACK
from companion.packs.finding import unreadable_packs
from tests.strange_pack import paint
from vision import facts
from vision.pictures import load, shrink


def test_our_packs_are_whole(home):
    assert [pack.description.cards for pack in list_packs(home)] == [44, 72]
    assert all(paths[0].is_file() for pack in list_packs(home) for paths in pack.faces.values())
    assert BACK == facts.BACK


def test_the_first_screen_does_not_wait_for_opencv():
    code = "import sys, companion.packs.changes; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("label", ["Granny’s pack", "../../etc", "Zoë [b]1954[/b]", "灰姑娘"])
def test_any_label_stays_text_and_stays_in_the_packs_folder(home, label):
    pack = create_pack(label, "cinderella", home)
    assert pack.folder.parent == home.packs
    assert open_pack(label.upper(), home).label == open_pack(pack.name, home).label == label


@pytest.mark.parametrize(
    ("label", "cause"), [("Misfitz", "already"), ("?!", "one letter"), ("x" * 41, "at most 40")]
)
def test_an_unfit_label_is_refused(home, label, cause):
    with pytest.raises(PackError, match=cause):
        create_pack(label, "misfitz", home)


def test_games_find_a_pack_after_it_is_relabelled_and_ours_after_it_is_deleted(home):
    pack = relabel(create_pack("Old", "misfitz", home), "New", home)
    assert pack_or_ours("old", "misfitz", home).label == "New"
    delete_pack(pack.folder, pack.shelf)
    assert pack_or_ours("old", "misfitz", home).ours
    assert len(list_packs(home)) == 2


def test_a_renamed_figure_renames_its_cards(home):
    pack = rename(create_pack("Zoo", "misfitz", home), "aladdin-1", "The Lion")
    pack = rename(pack, "aladdin", "Big cats")
    assert [pack.title(each) for each in ("aladdin", "aladdin-1-head", "aladdin-2")] == [
        "Big cats",
        "The Lion's head",
        "The Genie",
    ]
    assert rename(pack, "aladdin-1", " ").title("aladdin-1") == "Aladdin"


def test_a_missing_card_leaves_its_figure_out(home):
    pack = set_missing(open_pack("misfitz", home), {"aladdin-2-body": 1, "aladdin-2-legs": 1})
    assert (pack.without, pack.take_out) == (("aladdin-2",), ("aladdin-2-head",))


def test_screens_show_the_owners_picture_or_else_ours(home):
    pack = keep_pictures(create_pack("Mine", "cinderella", home), [("clock", paint("clock"))])
    assert pack.picture("clock").parent == pack.folder
    assert pack.picture("coach") == pack.our_picture("coach")
    assert list(pack.faces) == ["clock"]
    pack = turn_picture(pack, pack.picture("clock"))
    assert load(pack.picture("clock")).shape[:2] == (228, 352)


def test_views_join_our_own_pack_and_the_oldest_makes_way(home):
    pack = open_pack("cinderella", home)
    for number in range(6):
        pack = keep_view(pack, "clock", paint(str(number)))
    assert len(open_pack("cinderella", home).faces["clock"]) == 5
    assert len(list(pack.folder.glob("*.jpg"))) == 4
    assert pack.picture("clock") == pack.our_picture("clock")


def test_a_view_of_another_card_is_not_kept(home):
    pack = open_pack("cinderella", home)
    with pytest.raises(PackError, match="same as Coach"):
        keep_view(pack, "clock", shrink(load(pack.picture("coach")), 180))


def test_a_full_disk_leaves_the_pack_as_it_was(home, monkeypatch):
    pack = keep_pictures(create_pack("Mine", "cinderella", home), [("clock", paint("clock"))])
    really = Path.replace

    def fail_at_the_manifest(part, path):
        if path.name == "pack.json":
            raise OSError(28, "No space left on device")
        return really(part, path)

    monkeypatch.setattr(Path, "replace", fail_at_the_manifest)
    with pytest.raises(PackError, match="no space left"):
        keep_pictures(pack, [("clock", paint("other"))], afresh=True)
    assert open_pack("mine", home) == pack
    assert pack.faces["clock"][0].is_file()


def test_a_newer_format_is_refused_and_left_untouched(home):
    pack = create_pack("Mine", "cinderella", home)
    newer = json.dumps({"format": 4, "cards": []})
    (pack.folder / "pack.json").write_text(newer)
    with pytest.raises(PackError, match="newer Companion"):
        set_missing(pack, {"clock": 1})
    assert (pack.folder / "pack.json").read_text() == newer
    assert list(unreadable_packs(home)) == ["mine"]
    assert len(list_packs(home)) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_by_notepad_reads(home, encoding):
    pack = create_pack("Zoë", "cinderella", home)
    path = pack.folder / "pack.json"
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert open_pack("zoe", home) == pack
