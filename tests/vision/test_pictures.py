import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from vision.errors import VisionError
from vision.pictures import is_system_file, load, load_reduced

RGB = np.zeros((64, 96, 3), np.uint8)
RGB[:32, :48], RGB[:32, 48:], RGB[32:, :48], RGB[32:, 48:] = (200, 40, 30), (30, 160, 60), (20, 50, 190), 230
BGR = RGB[..., ::-1]


def assert_reads_as(path, expected):
    picture = load(path)
    assert (picture.shape, picture.dtype) == (expected.shape, np.uint8)
    assert np.abs(picture.astype(int) - expected).mean() < 4


@pytest.mark.parametrize(
    ("name", "form", "mode"),
    [
        ("Carte à jouer (2).JPG", "JPEG", "RGB"),
        ("really a png.jpg", "PNG", "RGB"),
        ("no extension", "WEBP", "RGB"),
        ("IMG_0001.HEIC", "HEIF", "RGB"),
        ("inks.jpg", "JPEG", "CMYK"),
        ("inks.tif", "TIFF", "CMYK"),
        ("alpha.png", "PNG", "RGBA"),
        ("palette.png", "PNG", "P"),
        ("palette.gif", "GIF", "P"),
        ("old.bmp", "BMP", "RGB"),
    ],
)
def test_reads_like_a_clean_file(tmp_path, name, form, mode):
    Image.fromarray(RGB).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name, form)
    assert_reads_as(tmp_path / name, BGR)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize(("tag", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_phone_held_sideways_is_turned_once(tmp_path, form, tag, turns):
    exif = Image.Exif()
    exif[0x0112] = tag
    Image.fromarray(np.rot90(RGB, turns)).save(tmp_path / "photo", form, exif=exif.tobytes())
    assert_reads_as(tmp_path / "photo", BGR)


@pytest.mark.parametrize("tag", range(1, 9))
@pytest.mark.parametrize("longest", [None, 32])
def test_a_picture_is_converted_in_bands_that_join_up(tmp_path, monkeypatch, tag, longest):
    exif = Image.Exif()
    exif[0x0112] = tag
    stored = np.random.default_rng(0).integers(0, 255, (63, 96, 3), np.uint8)
    Image.fromarray(stored).convert("RGBA").save(tmp_path / "clear.png", exif=exif)
    with Image.open(tmp_path / "clear.png") as image:
        due = np.asarray(ImageOps.exif_transpose(image).convert("RGB").reduce(3 if longest else 1))
    copied, composite = [], Image.alpha_composite
    monkeypatch.setattr("vision.pictures.BAND", 1000)
    monkeypatch.setattr(Image, "alpha_composite", lambda a, b: copied.append(b.height) or composite(a, b))
    assert np.array_equal(load_reduced(tmp_path / "clear.png", longest)[0], due[..., ::-1])
    assert max(copied) <= 10


@pytest.mark.parametrize("ending", [".png", ".tif"])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, ending):
    cv2.imwrite(str(tmp_path / f"colour{ending}"), BGR.astype(np.uint16) * 257)
    cv2.imwrite(str(tmp_path / f"grey{ending}"), BGR[..., 1].astype(np.uint16) * 257)
    assert_reads_as(tmp_path / f"colour{ending}", BGR)
    assert_reads_as(tmp_path / f"grey{ending}", BGR[..., [1, 1, 1]])


def test_what_is_transparent_becomes_white(tmp_path):
    Image.new("RGBA", (8, 8), (10, 200, 10, 0)).save(tmp_path / "clear.png")
    assert load(tmp_path / "clear.png").min() == 255


def test_a_reduced_picture_says_how_much_larger_the_file_is(tmp_path):
    Image.fromarray(RGB).resize((1920, 1280)).save(tmp_path / "large.jpg")
    picture, scale = load_reduced(tmp_path / "large.jpg", 96)
    assert (picture.shape, scale) == (BGR.shape, 20)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
def test_a_cut_off_file_is_named(tmp_path, form):
    path = tmp_path / "half"
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (99, 99, 3), np.uint8)).save(path, form)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(VisionError, match=r"half .*damaged"):
        load(path)


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"Dear Ann", "is not a picture")])
def test_what_is_no_picture_is_named(tmp_path, content, cause):
    (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(VisionError, match=f"a.jpg {cause}"):
        load(tmp_path / "a.jpg")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(VisionError, match="gone does not exist"):
        load(tmp_path / "gone")
    with pytest.raises(VisionError, match="is a folder"):
        load(tmp_path)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    with pytest.raises(VisionError, match=r"vast\.png is over the limit of 120 megapixels"):
        load(tmp_path / "vast.png")


def test_strays_are_known_by_name(tmp_path):
    assert all(
        is_system_file(tmp_path / name) for name in (".DS_Store", "Thumbs.db", "._coach.jpg", "__MACOSX")
    )
    assert not any(is_system_file(tmp_path / name) for name in ("coach.jpg", "coach", "Gus & Jaq.HEIC"))
