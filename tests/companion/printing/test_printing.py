import json
import os
from collections import Counter

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from companion.cli.installed import GAMES
from companion.errors import CompanionError
from companion.packs import open_pack
from companion.packs.finding import as_shipped
from companion.printing.document import write_pdf
from companion.printing.layout import Paper
from companion.rules.moves import Clause

MM = 25.4 / 72


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "pack.pdf"


def pictures_on(page):
    return page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])


def card_boxes(page):
    """Each picture's left, bottom, right and top, in millimetres."""
    return np.array([picture.get_bounds() for picture in pictures_on(page)]) * MM


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.mark.parametrize(
    ("game", "paper"), [("cinderella", "a4"), pytest.param("misfitz", "Letter", marks=pytest.mark.slow)]
)
def test_pages_at_52_dpi_scan_as_exactly_the_pack(companion, tmp_path, pdf, game, paper):
    assert companion("print", game, "-o", pdf, "--paper", paper).returncode == 0
    photos = []
    for number, page in enumerate(pypdfium2.PdfDocument(pdf)):
        photos.append(tmp_path / f"{number}.png")
        page.render(scale=52 / 72).to_pil().save(photos[-1])
    lines = companion("scan", *photos, "--pack", game, "--json").stdout.splitlines()
    seen = Counter((card["face"], card["sure"]) for line in lines for card in json.loads(line)["cards"])
    assert seen == {(face.id, True): face.copies for face in GAMES.catalogue[game].faces}


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (210, 297)), (Paper.LETTER, (215.9, 279.4))])
def test_cards_are_57_by_88_with_a_printable_crop_mark_at_both_ends_of_every_cut(pdf, paper, size):
    write_pdf(
        pdf,
        as_shipped("cinderella", GAMES.home()),
        GAMES["cinderella"].leaflet,
        paper=paper,
        cards=["palace"] * 9,
    )
    (page,) = pypdfium2.PdfDocument(pdf)
    assert np.array(page.get_size()) * MM == pytest.approx(size, abs=0.01)
    boxes = card_boxes(page)
    assert boxes[:, 2:] - boxes[:, :2] == pytest.approx(np.tile([57, 88], (9, 1)), abs=0.01)

    tenths = np.asarray(page.render(scale=10 * MM, grayscale=True).to_pil().convert("L"))[::-1]
    assert min(edge.min() for edge in (tenths[:48], tenths[-48:], tenths[:, :48], tenths[:, -48:])) == 255
    xs, ys = (np.unique((boxes[:, axis::2] * 10).round().astype(int)) for axis in (0, 1))
    for x in xs:
        assert max(tenths[y, x - 2 : x + 3].min() for y in (ys[0] - 20, ys[-1] + 20)) < 128
    for y in ys:
        assert max(tenths[y - 2 : y + 3, x].min() for x in (xs[0] - 20, xs[-1] + 20)) < 128


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("game", GAMES.catalogue)
def test_each_back_lies_behind_its_front_with_the_same_edge_at_the_top(pdf, game, paper):
    write_pdf(
        pdf,
        as_shipped(game, GAMES.home()),
        GAMES[game].leaflet,
        paper=paper,
        cards=[GAMES.catalogue[game].ids[0]] * 5,
        backs=True,
    )
    front, back = pypdfium2.PdfDocument(pdf)
    turned_over = card_boxes(back)[:, [2, 1, 0, 3]] * [-1, 1, -1, 1] + [paper.size[0], 0, paper.size[0], 0]
    assert turned_over == pytest.approx(card_boxes(front), abs=0.01)
    up, up_behind = (next(pictures_on(page)).get_matrix() for page in (front, back))
    assert (up.c, up.d) == pytest.approx((-up_behind.c, up_behind.d))


def test_in_duplex_each_extra_has_a_sheet_of_its_own(pdf):
    assert (
        write_pdf(
            pdf,
            as_shipped("cinderella", GAMES.home()),
            GAMES["cinderella"].leaflet,
            cards=["coach"],
            backs=True,
            counters=True,
            mat=True,
            rules=True,
        )
        == 7
    )
    pages = [words(page) for page in pypdfium2.PdfDocument(pdf)]
    assert "154 counters" in pages[2] and "The Pool" in pages[4] and "Going out" in pages[6]
    assert pages[1::2] == ["", "", ""]


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("game", GAMES.catalogue)
def test_the_whole_rule_sheet_is_on_one_page_with_its_rulings_marked(pdf, game, paper):
    write_pdf(pdf, as_shipped(game, GAMES.home()), GAMES[game].leaflet, paper=paper, cards=[], rules=True)
    (page,) = pypdfium2.PdfDocument(pdf)
    printed = words(page)
    for section in (section for column in GAMES.leaflets[game].columns for section in column):
        for part in section.paragraphs:
            clause = part if isinstance(part, Clause) else Clause("", part)
            assert clause.text + (f" Ruling: {clause.ruling}" if clause.ruling else "") in printed


def test_chosen_cards_are_named_as_people_name_them_and_may_repeat(companion, home, pdf):
    companion(
        "print", "Cinderella", "-o", pdf, "--cards", "Gus & Jaq, palace", "--cards", "PALACE,glass_slipper"
    )
    (page,) = pypdfium2.PdfDocument(pdf)
    printed = [each.get_bitmap().to_pil() for each in pictures_on(page)]
    pack = open_pack("cinderella", home)
    for picture, face in zip(printed, ["gus-and-jaq", "palace", "palace", "glass-slipper"], strict=True):
        with Image.open(pack.picture(face)) as ours:
            assert np.array_equal(picture.convert("RGB"), ours.convert("RGB"))


@pytest.mark.parametrize("size", [(63, 88), (120, 70), (44, 67.5)])
def test_a_replacement_is_cut_to_the_owners_size_and_its_picture_is_not_stretched(pdf, size):
    write_pdf(
        pdf,
        as_shipped("cinderella", GAMES.home()),
        GAMES["cinderella"].leaflet,
        cards=["prince"] * 2,
        card_size=size,
    )
    first, second = card_boxes(pypdfium2.PdfDocument(pdf)[0])
    short, long = sorted(first[2:] - first[:2])
    assert short / long == pytest.approx(57 / 88, abs=0.001)
    assert max(short / min(size), long / max(size)) == pytest.approx(1, abs=0.001)
    assert round(second[0] - first[0], 1) in size


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["snap"], 'no game called "snap"'),
        (["cinderella", "--paper", "a3"], 'no paper called "a3"'),
        (["cinderella", "--cards", "palce"], "the nearest is palace"),
        (["cinderella", "--cards", "none"], "nothing to print"),
        (["cinderella", "--cards", "coach," * 501], "the most is 500"),
        (["cinderella", "--size", "big"], '"big" is not a card size'),
        (["cinderella", "--size", "5,7 x 8,8"], "5.7 × 8.8 mm cannot be printed"),
    ],
)
def test_a_bad_request_is_one_sentence_and_leaves_the_old_file(companion, pdf, arguments, cause):
    pdf.write_text("old")
    result = companion("print", *arguments, "-o", pdf)
    assert result.returncode == 1
    assert cause in result.stderr and len(result.stderr.splitlines()) == 1
    assert pdf.read_text() == "old"


@pytest.mark.parametrize("name", ["nowhere/pack.pdf", "."])
def test_a_place_that_cannot_be_written_is_named(tmp_path, name):
    with pytest.raises(CompanionError, match=f"{tmp_path / name} cannot be written"):
        write_pdf(
            tmp_path / name,
            as_shipped("cinderella", GAMES.home()),
            GAMES["cinderella"].leaflet,
            cards=["coach"],
        )


def test_a_full_disk_leaves_the_old_file_and_no_litter(pdf, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    pdf.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CompanionError, match="no space left"):
        write_pdf(pdf, as_shipped("cinderella", GAMES.home()), GAMES["cinderella"].leaflet, cards=["coach"])
    assert [path.read_text() for path in pdf.parent.iterdir()] == ["old"]
