import pytest

from companion.packs import open_pack
from companion.packs.adding_pictures import keep_pictures
from companion.packs.importing import read_source
from companion.packs.teaching import batches_to_teach
from tests.companion.data.disks import flip
from tests.companion.data.folders import teach
from tests.strange_pack import paint

HARMS = {
    "cut": lambda path: path.write_bytes(path.read_bytes()[:3000]),
    "flipped": lambda path: flip(path, 3000),
    "gone": lambda path: path.unlink(),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_picture_is_named_left_out_and_taught_again(home, harm):
    pack = teach(home, "Granny", "palace", "coach")
    HARMS[harm](pack.picture("coach"))
    assert list(pack.faces) == ["palace"] and pack.damage == "A picture of Coach in Granny is damaged."
    assert pack.picture("coach") == pack.our_picture("coach")
    assert any("coach" in lesson.faces for lesson in batches_to_teach(pack))
    taught = keep_pictures(pack, [("coach", paint("again"))])
    assert not taught.damaged and len(taught.faces["coach"]) == 1


def test_a_picture_with_a_name_of_its_own_is_judged_by_reading_it(home):
    pack = teach(home, "Granny", "palace")
    path, manifest = pack.picture("palace"), pack.folder / "pack.json"
    manifest.write_text(manifest.read_text().replace(path.name, "Palace.jpg"))
    path = path.rename(path.with_name("Palace.jpg"))
    assert open_pack("granny", home).faces == {"palace": [path]}
    HARMS["cut"](path)
    assert open_pack("granny", home).damaged == {"palace": [path]}


def test_the_commands_name_it_and_go_on_with_the_others(home, companion, tmp_path):
    pack = teach(home, "Granny", "palace", "coach")
    HARMS["cut"](cut := pack.picture("coach"))
    export = companion("pack", "export", "granny", "-o", tmp_path / "granny.zip")
    assert export.returncode == 0 and "Coach" in export.stderr
    assert [entry.face for entry in read_source(tmp_path / "granny.zip", home).manifest.pictures] == [
        "palace"
    ]
    check = companion("pack", "check", "granny")
    assert check.returncode == 1 and cut.name in check.stderr
    scan = companion("scan", pack.picture("palace"), "--pack", "granny")
    assert scan.returncode == 0 and "Coach" in scan.stderr
