import json

import cv2
import numpy as np
import pypdfium2

from companion.cli.installed import GAMES
from companion.packs import open_pack
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack, set_missing
from companion.packs.checking import PackCheck
from companion.printing.layout import Paper
from companion.printing.replacements import accept_replacements, write_replacements
from tests.strange_pack import cloth, lay, paint, place, spread
from vision.cards import Recogniser
from vision.facts import Card


def lying(faces, x=0, sure=True):
    return [
        Card(face, sure, ((x, y), (x + 100, y), (x + 100, y + 150), (x, y + 150)))
        for face, y in zip(faces, range(0, 99999, 200), strict=False)
    ]


def test_batches_add_up_to_what_is_present_missing_and_extra(home):
    pack_check = PackCheck(open_pack("misfitz", home))
    faces = [face.id for face in pack_check.pack.description.faces if face.id != "aladdin-2-body"]
    pack_check.add(lying(faces[:40]))
    pack_check.add(lying([*faces[40:], faces[0], "back"]))
    assert (pack_check.present, pack_check.missing, pack_check.extra) == (
        71,
        {"aladdin-2-body": 1},
        {faces[0]: 1},
    )
    pack_check.save()
    pack = open_pack("misfitz", home)
    assert (pack.without, pack.take_out) == (("aladdin-2",), ("aladdin-2-head", "aladdin-2-legs"))
    pack_check.by_hand["aladdin-2-body"] = 1
    assert pack_check.save().without == ()


def test_a_card_left_lying_is_counted_once_and_an_unsure_one_not_at_all(home):
    pack_check = PackCheck(open_pack("cinderella", home))
    pack_check.add(lying(["clock"]))
    pack_check.add(lying(["clock"]) + lying(["clock"], x=300) + lying(["coach"], x=600, sure=False))
    assert (pack_check.seen["clock"], pack_check.seen["coach"], pack_check.batches[-1].unsure) == (
        2,
        0,
        ("coach",),
    )
    pack_check.undo()
    assert pack_check.seen["clock"] == 1


def test_the_command_checks_photos_and_notices_a_stranger(home, companion, tmp_path):
    faces = ["bruno", "coach", "prince"]
    keep_pictures(create_pack("Mine", "cinderella", home), [(face, paint(face)) for face in faces])
    cv2.imwrite(str(tmp_path / "one.jpg"), spread(["bruno", "bruno", "prince", "from another pack"]))
    cv2.imwrite(str(tmp_path / "two.jpg"), spread(["prince", "coach", "bruno"]))
    result = json.loads(
        companion("pack", "check", "mine", tmp_path / "one.jpg", tmp_path / "two.jpg", "--json").stdout
    )
    assert (result["present"], result["extra"], result["unknown"]) == (5, {"prince": 1}, 1)
    assert (result["missing"]["coach"], "bruno" in result["missing"]) == (2, False)
    assert open_pack("mine", home).missing == {}


def test_a_printed_replacement_is_read_beside_the_owners_card(home, tmp_path):
    pack = keep_pictures(
        create_pack("Mine", "cinderella", home), [(face, paint(face)) for face in ("clock", "coach")]
    )
    pack = set_missing(pack, {"clock": 1, "coach": 1})
    pdf = write_replacements(pack, GAMES[pack.game].leaflet, {"clock": 1}, (63, 88), tmp_path, Paper.A4)
    pack = accept_replacements(pack, {"clock": 1}, (63, 88))
    assert (pack.missing, pack.manifest.size_mm) == ({"coach": 1}, (63, 88))
    page = np.array(pypdfium2.PdfDocument(pdf)[0].render(52 / 72).to_pil())[..., 2::-1]
    table = cloth("baize")
    table[: page.shape[0], : page.shape[1]] = page
    lay(table, paint("clock"), *place(5))
    cards = Recogniser.learn(pack.faces).read(table)
    assert [(card.face, card.sure) for card in cards] == [("clock", True)] * 2
