import pytest

from vision.cards import faces_in
from vision.errors import VisionError


def test_stems_and_subfolders_are_names_and_strays_are_skipped(tmp_path):
    files = "coach.JPG", "coach.png", "fe\u0301e.png", "set/a.png", "set/b.heic"
    for name in *files, ".DS_Store", "Thumbs.db", "set/._a.png", "empty/.keep", "__MACOSX/x.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    counts = {name: len(paths) for name, paths in faces_in(tmp_path).items()}
    assert counts == {"coach": 2, "f\u00e9e": 1, "set": 2}


def test_an_empty_or_missing_folder_is_named(tmp_path):
    with pytest.raises(VisionError, match="holds no pictures"):
        faces_in(tmp_path)
    with pytest.raises(VisionError, match="nowhere cannot be read"):
        faces_in(tmp_path / "nowhere")
