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

from companion.eye import Eye, EyeState
from companion.eye.handle import BACK_OFF, SILENCE
from companion.eye.table import TableSetUp, load_table
from hardware.file_camera import FileCamera
from tests.companion.eye.cameras import FolderCamera, show, table_with
from tests.soak import soak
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
def eye(tmp_path, home, clock):
    show(tmp_path, Stage("baize", [Placed("palace", 320, 360)]).picture())
    eye = Eye(partial(FolderCamera, tmp_path), home, clock=clock)
    yield eye
    eye.close()


def until(condition, eye=None):
    """Wait for the other process, and return the views that came meanwhile."""
    views, deadline = [], time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        views += eye.poll() if eye else []
    return views


def answer(eye, request):
    answers = []
    request(answers.append)
    until(lambda: answers, eye)
    return answers[0]


def gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def test_it_watches_and_answers_every_request(eye, tmp_path, home):
    assert eye.state is EyeState.STARTING
    eye.watch(PALACE, "ours")
    (card,) = until(lambda: eye.state is EyeState.ON, eye)[0].cards
    assert (card.face, card.centre) == ("palace", pytest.approx((0.25, 0.5), abs=0.01))
    assert eye.description == "A folder"
    assert load_table(home)[0].card_sizes == {"ours": pytest.approx(CARD / WIDTH, rel=0.03)}

    preview = answer(eye, eye.preview)
    assert (preview.width, preview.height, len(preview.bgr)) == (640, 360, 640 * 360 * 3)
    assert [card.face for card in answer(eye, eye.read_table)] == ["palace"]
    assert answer(eye, eye.time_reading) > 0
    assert answer(eye, partial(eye.card_picture, card.id)).shape[0] == pytest.approx(CARD, abs=3)
    (jpeg,) = answer(eye, eye.last_pictures)
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (720, 1280, 3)
    assert answer(eye, eye.lock)
    assert (tmp_path / "locks").read_text() == "xx"

    eye.mark_corners(((0, 0), (0.5, 0), (0.5, 1), (0, 1)))
    until(lambda: eye.table.landmarks and eye.view, eye)
    assert eye.view.cards[0].centre == pytest.approx((0.5, 0.5), abs=0.01)
    assert answer(eye, eye.snapshot).shape == (720, 640, 3)
    assert answer(eye, partial(eye.snapshot, flat=False)).shape == (720, 1280, 3)

    eye.watch({"palace": [tmp_path / "nothing.png"]}, "broken")
    until(lambda: eye.state is EyeState.OFF, eye)
    assert "nothing.png" in eye.reason
    eye.idle()
    assert eye.state is EyeState.ON

    pid = eye.pid
    eye.close()
    until(lambda: gone(pid))
    assert (tmp_path / "closed").exists()


@soak
def test_a_mirrored_picture_is_flipped_with_its_landmarks_and_can_be_flipped_back(eye, tmp_path, home):
    table = table_with("palace")
    show(tmp_path, table)
    eye.mark_corners(((0, 0), (0.9, 0), (0.9, 1), (0, 1)))
    until(lambda: eye.table.landmarks, eye)
    eye.watch(PALACE, "ours")
    until(lambda: eye.view, eye)
    first = eye.table
    for mirrored, picture in ((True, table[:, ::-1]), (False, table)):
        show(tmp_path, picture)
        eye.idle()
        eye.watch(PALACE, "ours")
        until(lambda mirrored=mirrored: eye.table.mirrored is mirrored and eye.view and eye.view.cards, eye)
        assert load_table(home)[0].mirrored is mirrored
        assert eye.table.corners[0] == (0.1 * mirrored, 0)
        edges = [Landmarks.decode(each.landmarks).edges for each in (first, eye.table)]
        assert np.abs(edges[0] - edges[1][:, :: -1 if mirrored else 1]).mean() < 0.01
        assert np.array_equal(answer(eye, partial(eye.snapshot, flat=False)), table)


@soak
def test_a_film_ends_by_itself_and_one_with_no_camera_says_why(eye, tmp_path, home):
    show(tmp_path, table_with())
    eye.start_film(home.film, 0.5)
    until(lambda: eye.film.over, eye)
    assert (eye.film.problem, 0.5 <= eye.film.seconds < 1) == ("", True)
    assert len(list(iter(FileCamera(home.film).read, None))) >= 2
    eye.close()
    eye.start_film(home.film, 0.5)
    assert (eye.film.over, eye.film.problem) == (True, "The camera is closed.")


def test_it_comes_back_from_every_fault_with_new_ids(eye, tmp_path, clock):
    show(tmp_path, Stage("baize", [Placed("palace", 160, 100)]).picture()[:200, :320])
    eye.watch(PALACE, "ours")
    fault, ids = tmp_path / "fault", []

    def hang():
        fault.write_text("hung")
        until((tmp_path / "hanging").exists, eye)
        fault.unlink()
        until(lambda: setattr(clock, "now", clock.now + SILENCE) or eye.reason, eye)

    for cause, reason in [
        (lambda: fault.write_text("unplugged"), "The camera is unplugged."),
        (lambda: fault.write_text("bug"), "The camera's process met a fault."),
        (lambda: os.kill(eye.pid, signal.SIGKILL), "The camera's process stopped."),
        (hang, "The camera stopped answering."),
    ]:
        until(lambda: eye.state is EyeState.ON, eye)
        ids.append(eye.view.cards[0].id)
        pid = eye.pid
        cause()
        until(lambda: eye.state is EyeState.OFF, eye)
        assert (eye.reason, eye.view, answer(eye, eye.snapshot)) == (reason, None, None)
        until(partial(gone, pid))
        fault.unlink(missing_ok=True)
        clock.now += BACK_OFF[-1]
    until(lambda: eye.state is EyeState.ON, eye)
    assert len({*ids, eye.view.cards[0].id}) == 5

    fault.write_text("ended")
    until(lambda: eye.state is EyeState.OFF, eye)
    clock.now += 1000
    eye.poll()
    assert (eye.reason, eye.pid) == ("The film has ended.", None)


def test_an_absent_or_busy_camera_is_tried_less_and_less_often(eye, tmp_path, clock):
    for fault, pause in zip(["absent", "busy"], BACK_OFF, strict=False):
        (tmp_path / "fault").write_text(fault)
        assert answer(eye, lambda then: (eye.poll(), eye.preview(then))) is None
        assert eye.reason == f"The camera is {fault}."
        clock.now += pause - 0.1
        eye.poll()
        assert eye.pid is None
        clock.now += 0.2
    (tmp_path / "fault").unlink()
    until(lambda: eye.state is EyeState.ON, eye)


def test_a_camera_that_is_turned_off_starts_nothing_and_a_given_table_is_not_saved(home):
    eye = Eye(None, home, TableSetUp())
    eye.set_table(TableSetUp(done=True))
    assert answer(eye, eye.preview) is None
    assert (eye.state, eye.pid, eye.table.done, home.table.exists()) == (EyeState.OFF, None, True, False)


def test_an_answer_that_raises_loses_no_other(home):
    eye, answers = Eye(None, home), []
    eye.snapshot(lambda picture: picture.shape)
    eye.snapshot(answers.append)
    with pytest.raises(AttributeError):
        eye.poll()
    eye.poll()
    assert answers == [None]


APP = """
import sys, time
from functools import partial
from pathlib import Path
from companion.eye import Eye
from companion.home import Home
assert "cv2" not in sys.modules
from tests.companion.eye.cameras import FolderCamera
eye = Eye(partial(FolderCamera, Path(sys.argv[1])), Home.find())
eye.poll()
print(eye.pid, flush=True)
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
