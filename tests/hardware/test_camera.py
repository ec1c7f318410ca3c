"""The contract that every camera keeps."""

import cv2
import numpy as np
import pytest

from hardware.camera import CameraError, quiet_opencv
from hardware.file_camera import FileCamera
from hardware.mirrored_camera import MirroredCamera


@pytest.fixture(params=["film", "still", "usb", "pi 4", "pi 5"])
def camera(request, scene, tmp_path):
    if request.param == "film":
        return FileCamera(request.getfixturevalue("film"))
    if request.param == "still":
        cv2.imwrite(
            str(tmp_path / "still.png"), cv2.resize(scene, (1600, 900), interpolation=cv2.INTER_NEAREST)
        )
        return FileCamera(tmp_path / "still.png")
    if request.param == "usb":
        return request.getfixturevalue("usb")()
    model, board = ("imx219", 4) if request.param == "pi 4" else ("imx708", 5)
    return request.getfixturevalue("pi")(model, board)[1]


def corners(picture):
    return picture[np.ix_([0, -1], [0, -1])].astype(int)


def test_both_sizes_show_the_whole_view_in_blue_green_red(camera, scene):
    frame = camera.read()
    small, full = frame.small, frame.full()
    assert small.dtype == full.dtype == np.uint8
    assert 400 <= small.shape[1] <= 800 < full.shape[1]
    assert small.shape[1] / small.shape[0] == pytest.approx(full.shape[1] / full.shape[0], rel=0.005)
    assert np.abs(corners(small) - scene).max() <= 6
    assert np.abs(corners(full) - scene).max() <= 6
    assert f"{full.shape[1]}x{full.shape[0]}" in camera.description


def test_frames_keep_coming_in_order_and_pictures_already_taken_stay_good(camera, scene, clock):
    first = camera.read()
    kept, times = first.full(), [first.at]
    for _ in range(7):
        clock.sleep(0.1)
        times.append(camera.read().at)
    assert times == sorted(set(times))
    assert np.abs(corners(kept) - scene).max() <= 6


def test_locking_keeps_the_picture_as_it_was(camera, scene):
    camera.read()
    camera.lock()
    assert np.abs(corners(camera.read().small) - scene).max() <= 6


def test_a_mirrored_camera_flips_both_sizes_and_ends_with_its_film(film, scene):
    camera = MirroredCamera(FileCamera(film))
    frames = list(iter(camera.read, None))
    assert (len(frames), frames[-1].at) == (8, pytest.approx(1.4))
    for picture in (frames[-1].small, frames[-1].full()):
        assert np.abs(corners(picture) - scene[:, ::-1]).max() <= 6


def test_it_can_be_closed_twice_and_then_refuses_to_read(camera):
    camera.read()
    camera.close()
    camera.close()
    with pytest.raises(CameraError, match="closed"):
        camera.read()


def test_opencv_is_quiet_only_for_as_long_as_it_is_asked_to_be(tmp_path, capfd):
    missing = str(tmp_path / "missing.png")
    with quiet_opencv():
        cv2.imread(missing)
    assert not capfd.readouterr().err
    cv2.imread(missing)
    assert "missing.png" in capfd.readouterr().err
