import cv2
import numpy as np
import pytest

from tests.vision.watching.stage import Placed, Stage, noise
from vision.watching.sentry import Sentry


def small(stage, number=0):
    picture = cv2.resize(stage.picture(), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.add(picture, noise(number % 3), dtype=cv2.CV_8U)


def test_a_still_table_is_studied_twice_a_second_through_grain_and_flicker():
    sentry = Sentry()
    frames = (small(Stage("wood", light=1 + 0.02 * np.sin(number)), number) for number in range(12))
    woken = [number for number, frame in enumerate(frames) if sentry.wakes(number / 10, frame, calm=True)]
    assert woken == [0, 5, 10]


@pytest.mark.parametrize(
    "after",
    [{"things": [Placed("palace", 303, 250)]}, {"things": []}, {"light": 0.8}],
    ids=["nudged", "taken", "dimmed"],
)
def test_a_change_is_studied_at_once(after):
    sentry, before = Sentry(), {"cloth": "wood", "things": [Placed("palace", 300, 250)]}
    sentry.wakes(0, small(Stage(**before)), calm=True)
    assert sentry.wakes(0.1, small(Stage(**before | after)), calm=True)


def test_no_frame_is_skipped_while_a_change_waits_to_be_read():
    sentry, frame = Sentry(), small(Stage())
    assert all(sentry.wakes(number / 10, frame, calm=number == 0) for number in range(3))
