"""The vision process's work, run here in one thread."""

from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

import cv2
import numpy as np

from companion.vision_process.messages import Answer, Busy, Seeing, Watch
from companion.vision_process.requests import Calibrate, GetSnapshot, Numbered
from companion.vision_process.server import VisionServer
from hardware.calibration import Calibration
from tests.companion.vision_process.cameras import open_webcam, show, table_with
from vision.layout import Layout


def serve(folder, calibration, request):
    """Start on the table as it is, have a card laid, and make one request. Returns all that was said."""
    inbox, said = SimpleQueue(), []

    def hear(message):
        if isinstance(message, Seeing) and not any(isinstance(each, Seeing) for each in said):
            show(folder, table_with("palace"))
            inbox.put(Numbered(0, request))
        elif isinstance(message, Answer):
            inbox.put(None)
        said.append(message)

    show(folder, table_with())
    inbox.put(Watch(1, None, Layout(), None, True, calibration))
    with closing(open_webcam(folder, speed=1000)) as camera:
        list(VisionServer(camera, folder, hear).frames(inbox))
    return said


def test_a_start_on_bare_cloth_applies_this_cameras_calibration_even_through_a_mirror(tmp_path, monkeypatch):
    # Opening the webcam replaces this, which must be undone.
    monkeypatch.setattr(cv2, "VideoCapture", cv2.VideoCapture)
    *_, warning, answer = serve(tmp_path, Calibration(), Calibrate(only_if_needed=True))
    assert (type(warning), answer.value.result.exposed) == (Busy, True)

    def paper(calibration):
        picture = serve(tmp_path, calibration, GetSnapshot(flat=False))[-1].value
        return np.percentile(picture[110:250, -205:-115].max(axis=2), 95)

    assert 220 <= paper(answer.value.calibration) <= 235
    assert paper(replace(answer.value.calibration, camera="Another")) == 255
