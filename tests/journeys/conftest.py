import cv2
import pytest

from companion.vision_process import server
from tests.journeys.lockstep import LockstepRecorder


@pytest.fixture
def start(home, home_with_cache, monkeypatch):
    """Start the app: `start()`, or `start(open_camera)`. Starting again closes the one before."""
    from tests.journeys.driver import App

    apps = []
    # A journey that opens the fake webcam replaces this.
    monkeypatch.setattr(cv2, "VideoCapture", cv2.VideoCapture)

    monkeypatch.setattr(server, "Recorder", LockstepRecorder)

    def start_app(*arguments, **named):
        if apps:
            apps[-1].close()
        apps.append(App(home, *arguments, **named))
        return apps[-1]

    yield start_app
    for app in apps:
        app.close()
