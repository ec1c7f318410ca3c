import pytest

from hardware.camera import CameraError
from hardware.file_camera import FileCamera


def test_a_film_runs_on_its_own_clock_and_ends(film):
    camera = FileCamera(film)
    assert [frame.at for frame in iter(camera.read, None)] == pytest.approx([n / 5 for n in range(8)])
    assert camera.read() is None


def test_a_paced_film_takes_as_long_as_it_lasts(film, clock):
    camera = FileCamera(film, paced=True, clock=clock, sleep=clock.sleep)
    began = clock()
    list(iter(camera.read, None))
    assert clock() - began == pytest.approx(1.4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "not a film or a picture"),
        (b"a shopping list", "not a film or a picture"),
        (b"\xff\xd8\xff\xe0 cut short", "damaged picture"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "evening.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CameraError, match=f"evening.mp4.*{cause}"):
        FileCamera(path)
