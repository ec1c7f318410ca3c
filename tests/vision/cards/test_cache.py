import cv2
import numpy as np
import pytest

from tests.vision.cards.made import cartoon
from vision.cards import cache
from vision.cards.cache import forget_faces, learn_faces
from vision.cards.faces import LearntFace
from vision.errors import VisionError


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "face.png"
    cv2.imwrite(str(path), cartoon(0))
    return path


@pytest.fixture
def face_cache(monkeypatch):
    """The names of the faces that had to be learnt."""
    learnt, learn = [], LearntFace.learn
    monkeypatch.setattr(
        LearntFace, "learn", lambda name, picture: learnt.append(name) or learn(name, picture)
    )
    return learnt


def test_a_face_is_recalled_exactly_whatever_it_is_now_called(picture, tmp_path, face_cache):
    [first] = learn_faces({"old": [picture]}, tmp_path)
    [again] = learn_faces({"new": [picture.rename(tmp_path / "moved.png")]}, tmp_path)
    assert face_cache == ["old"]
    assert (again.name, again.aspect) == ("new", first.aspect)
    assert np.array_equal(again.flat, first.flat) and np.array_equal(again.own, first.own)
    for field in "places", "arrows", "descriptors":
        assert np.array_equal(getattr(again.features, field), getattr(first.features, field))


def test_a_changed_picture_or_version_is_learnt_again(picture, tmp_path, face_cache, monkeypatch):
    learn_faces({"first": [picture]}, tmp_path)
    cv2.imwrite(str(picture), cartoon(1))
    learn_faces({"changed": [picture]}, tmp_path)
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    learn_faces({"newer": [picture]}, tmp_path)
    assert face_cache == ["first", "changed", "newer"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda whole: whole[:-9],
        lambda whole: whole[:9000] + b"rot" + whole[9003:],
        lambda whole: whole.replace(b"(128, 88, 3)", b"(108, 88, 3)"),
        lambda whole: whole.replace(b"own.npy", b"old.npy"),
    ],
    ids=["empty", "cut off", "in an array", "in an array's shape", "an array missing"],
)
def test_a_damaged_entry_is_learnt_again_and_mended(picture, tmp_path, face_cache, damage):
    learn_faces({"first": [picture]}, tmp_path)
    [entry] = (tmp_path / "faces").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    learn_faces({"damaged": [picture]}, tmp_path)
    learn_faces({"mended": [picture]}, tmp_path)
    assert face_cache == ["first", "damaged"]


def test_an_entry_is_never_unpickled(picture, tmp_path, face_cache):
    learn_faces({"first": [picture]}, tmp_path)
    [entry] = (tmp_path / "faces").iterdir()
    with np.load(entry) as stored:
        arrays = dict(stored)
    np.savez(entry, **arrays | {"own": arrays["own"].astype(object)})
    learn_faces({"pickled": [picture]}, tmp_path)
    assert face_cache == ["first", "pickled"]


def test_a_face_is_forgotten_in_older_formats_too(picture, tmp_path):
    learn_faces({"face": [picture]}, tmp_path)
    [entry] = (tmp_path / "faces").iterdir()
    entry.with_suffix("").with_suffix(".v2").touch()
    forget_faces([picture], tmp_path)
    assert not list(entry.parent.iterdir())


def test_a_cache_that_cannot_be_written_costs_only_time(picture):
    [face] = learn_faces({"face": [picture]}, picture / "not a folder")
    assert len(face.features) > 50


def test_the_cache_is_bounded(picture, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for seed in range(4):
        cv2.imwrite(str(picture), cartoon(seed))
        learn_faces({"face": [picture]}, tmp_path)
    assert len(list((tmp_path / "faces").iterdir())) == 2


def test_a_missing_picture_is_named(tmp_path):
    with pytest.raises(VisionError, match=r"gone\.png"):
        learn_faces({"face": [tmp_path / "gone.png"]}, tmp_path)
