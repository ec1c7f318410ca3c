import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.data.table_set_up import TableSetUp, load_table
from companion.vision_process import CameraState, VisionClient
from companion.vision_process.supervisor import BACK_OFF, SILENCE
from hardware.file_camera import FileCamera
from tests.companion.vision_process.cameras import FolderCamera, show, table_with
from tests.vision.watching.stage import CARD, FACES, WIDTH, Placed, Stage
from vision.watching.drift import Landmarks

PALACE = {"palace": FACES["palace"]}
ROOT = Path(__file__).parents[3]


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def vision(tmp_path, home, clock):
    show(tmp_path, Stage("baize", [Placed("palace", 320, 360)]).picture())
    vision = VisionClient(partial(FolderCamera, tmp_path), home, clock=clock)
    yield vision
    vision.close()


def until(condition, vision=None):
    """Wait for the other process, and return the views that came meanwhile."""
    views, deadline = [], time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        views += vision.poll() if vision else []
    return views


def answer(vision, request):
    answers = []
    request(answers.append)
    until(lambda: answers, vision)
    return answers[0]


def gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def test_it_watches_and_answers_every_request(vision, tmp_path, home):
    assert vision.state is CameraState.STARTING
    vision.watch(PALACE, "ours")
    (card,) = until(lambda: vision.state is CameraState.ON, vision)[0].cards
    assert (card.face, card.centre) == ("palace", pytest.approx((0.25, 0.5), abs=0.01))
    assert vision.description == "A folder"
    assert load_table(home)[0].card_sizes == {"ours": pytest.approx(CARD / WIDTH, rel=0.03)}

    preview = answer(vision, vision.preview)
    assert (preview.width, preview.height, len(preview.bgr)) == (640, 360, 640 * 360 * 3)
    assert [card.face for card in answer(vision, vision.read_table)] == ["palace"]
    assert answer(vision, partial(vision.card_picture, card.id)).shape[0] == pytest.approx(CARD, abs=3)
    (jpeg,) = answer(vision, vision.last_pictures)
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (720, 1280, 3)
    assert answer(vision, vision.lock)
    assert (tmp_path / "locks").read_text() == "xx"

    vision.mark_corners(((0, 0), (0.5, 0), (0.5, 1), (0, 1)))
    until(lambda: vision.table.landmarks and vision.view, vision)
    assert vision.view.cards[0].centre == pytest.approx((0.5, 0.5), abs=0.01)
    assert answer(vision, vision.snapshot).shape == (720, 640, 3)
    assert answer(vision, partial(vision.snapshot, flat=False)).shape == (720, 1280, 3)

    vision.watch({"palace": [tmp_path / "nothing.png"]}, "broken")
    until(lambda: vision.state is CameraState.OFF, vision)
    assert "nothing.png" in vision.reason
    vision.idle()
    assert vision.state is CameraState.ON

    pid = vision.pid
    vision.close()
    until(lambda: gone(pid))
    assert (tmp_path / "closed").exists()


def test_a_mirrored_picture_is_flipped_with_its_landmarks_and_can_be_flipped_back(vision, tmp_path, home):
    table = table_with("palace")
    show(tmp_path, table)
    vision.mark_corners(((0, 0), (0.9, 0), (0.9, 1), (0, 1)))
    until(lambda: vision.table.landmarks, vision)
    vision.watch(PALACE, "ours")
    until(lambda: vision.view, vision)
    first = vision.table
    for mirrored, picture in ((True, table[:, ::-1]), (False, table)):
        show(tmp_path, picture)
        vision.idle()
        vision.watch(PALACE, "ours")
        until(
            lambda mirrored=mirrored: vision.table.mirrored is mirrored and vision.view and vision.view.cards,
            vision,
        )
        assert load_table(home)[0].mirrored is mirrored
        assert vision.table.corners[0] == (0.1 * mirrored, 0)
        edges = [Landmarks.decode(each.landmarks).edges for each in (first, vision.table)]
        assert np.abs(edges[0] - edges[1][:, :: -1 if mirrored else 1]).mean() < 0.01
        assert np.array_equal(answer(vision, partial(vision.snapshot, flat=False)), table)


def test_a_film_ends_by_itself_and_one_with_no_camera_says_why(vision, tmp_path, home):
    show(tmp_path, table_with())
    vision.start_film(home.film, 0.5)
    until(lambda: vision.film.over, vision)
    assert (vision.film.problem, 0.5 <= vision.film.seconds < 1) == ("", True)
    assert len(list(iter(FileCamera(home.film).read, None))) >= 2
    vision.close()
    vision.start_film(home.film, 0.5)
    assert (vision.film.over, vision.film.problem) == (True, "The camera is closed.")


def test_it_comes_back_from_every_fault_with_new_ids(vision, tmp_path, clock):
    show(tmp_path, Stage("baize", [Placed("palace", 160, 100)]).picture()[:200, :320])
    vision.watch(PALACE, "ours")
    fault, ids = tmp_path / "fault", []

    def hang():
        fault.write_text("hung")
        until((tmp_path / "hanging").exists, vision)
        fault.unlink()
        until(lambda: setattr(clock, "now", clock.now + SILENCE) or vision.reason, vision)

    for cause, reason in [
        (lambda: fault.write_text("unplugged"), "The camera is unplugged."),
        (lambda: fault.write_text("bug"), "The camera's process met a fault."),
        (lambda: os.kill(vision.pid, signal.SIGKILL), "The camera's process stopped."),
        (hang, "The camera stopped answering."),
    ]:
        until(lambda: vision.state is CameraState.ON, vision)
        ids.append(vision.view.cards[0].id)
        pid = vision.pid
        cause()
        until(lambda: vision.state is CameraState.OFF, vision)
        assert (vision.reason, vision.view, answer(vision, vision.snapshot)) == (reason, None, None)
        until(partial(gone, pid))
        fault.unlink(missing_ok=True)
        clock.now += BACK_OFF[-1]
    until(lambda: vision.state is CameraState.ON, vision)
    assert len({*ids, vision.view.cards[0].id}) == 5

    fault.write_text("ended")
    until(lambda: vision.state is CameraState.OFF, vision)
    clock.now += 1000
    vision.poll()
    assert (vision.reason, vision.pid) == ("The film has ended.", None)


def test_an_absent_or_busy_camera_is_tried_less_and_less_often(vision, tmp_path, clock):
    for fault, pause in zip(["absent", "busy"], BACK_OFF, strict=False):
        (tmp_path / "fault").write_text(fault)
        assert answer(vision, lambda then: (vision.poll(), vision.preview(then))) is None
        assert vision.reason == f"The camera is {fault}."
        clock.now += pause - 0.1
        vision.poll()
        assert vision.pid is None
        clock.now += 0.2
    (tmp_path / "fault").unlink()
    until(lambda: vision.state is CameraState.ON, vision)


def test_a_camera_that_is_turned_off_starts_nothing_and_a_given_table_is_not_saved(home):
    vision = VisionClient(None, home, TableSetUp())
    vision.set_table(TableSetUp(done=True))
    assert answer(vision, vision.preview) is None
    assert (vision.state, vision.pid, vision.table.done, home.table.exists()) == (
        CameraState.OFF,
        None,
        True,
        False,
    )


def test_an_answer_that_raises_loses_no_other(home):
    vision, answers = VisionClient(None, home), []
    vision.snapshot(lambda picture: picture.shape)
    vision.snapshot(answers.append)
    with pytest.raises(AttributeError):
        vision.poll()
    vision.poll()
    assert answers == [None]


APP = """
import sys, time
from functools import partial
from pathlib import Path
from companion.vision_process import VisionClient
from companion.cli.installed import GAMES
assert "cv2" not in sys.modules
from tests.companion.vision_process.cameras import FolderCamera
vision = VisionClient(partial(FolderCamera, Path(sys.argv[1])), GAMES.home())
vision.poll()
print(vision.pid, flush=True)
time.sleep(600)
"""


def test_the_app_needs_no_opencv_and_a_hung_child_dies_when_it_is_killed(tmp_path):
    (tmp_path / "fault").write_text("hung")
    with subprocess.Popen([sys.executable, "-c", APP, tmp_path], stdout=subprocess.PIPE, cwd=ROOT) as app:
        try:
            child = int(app.stdout.readline())
            until((tmp_path / "hanging").exists)
            assert not gone(child)
        finally:
            app.kill()
    until(lambda: gone(child))
