"""A stand-in for OpenCV's VideoCapture on a webcam."""

import threading

import cv2
import numpy as np

from tests.hardware.fake_sensor import automatic_brightness, developed

EXPOSURE_AUTOMATIC = 3
GOOD_EXPOSURE = 100
"""The exposure that shows the scene as it is, in a light of 1."""


class Webcam:
    def __init__(self, scene, size=(1280, 720)):
        self.scene, self.size, self.light = scene, size, 1.0
        self.reports_its_exposure = self.obeys_exposure = True
        self.red_cast = 0.0
        """What the white balance has yet to take out. It fades by 5% a frame while that is automatic."""
        self.shown = self.picture = None
        self.acquired = self.unplugged = self.hung = False
        self.spoilt_frames = 0
        self.properties = {
            cv2.CAP_PROP_AUTO_EXPOSURE: EXPOSURE_AUTOMATIC,
            cv2.CAP_PROP_AUTOFOCUS: 1,
            cv2.CAP_PROP_FOCUS: 30,
            cv2.CAP_PROP_AUTO_WB: 1,
            cv2.CAP_PROP_WB_TEMPERATURE: 4000,
        }
        self.test_over = threading.Event()

    def look(self):
        """Called before each picture, for a scene that changes by itself."""

    def open(self, device, interface):
        return Capture(self)

    @property
    def automatic(self):
        return self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == EXPOSURE_AUTOMATIC

    @property
    def exposure(self):
        if self.automatic or not self.obeys_exposure:
            return GOOD_EXPOSURE * automatic_brightness(self.scene) / self.light
        return self.properties[cv2.CAP_PROP_EXPOSURE]


class Capture:
    def __init__(self, webcam):
        self.webcam, self.opened = webcam, not webcam.acquired
        webcam.acquired = True

    def isOpened(self):
        return self.opened

    def grab(self):
        over = self.webcam.test_over.wait(None if self.webcam.hung else 0.001)
        return not (over or self.webcam.unplugged)

    def retrieve(self):
        webcam = self.webcam
        webcam.look()
        if webcam.spoilt_frames:
            webcam.spoilt_frames -= 1
            return False, None
        if webcam.properties[cv2.CAP_PROP_AUTO_WB]:
            webcam.red_cast *= 0.95
        shown = developed(webcam.scene, webcam.light * webcam.exposure / GOOD_EXPOSURE)
        shown = cv2.multiply(shown, (1, 1, 1 + webcam.red_cast, 0))
        if not np.array_equal(shown, webcam.shown):
            webcam.shown = shown
            webcam.picture = cv2.resize(shown, webcam.size, interpolation=cv2.INTER_NEAREST)
        return True, webcam.picture

    def get(self, name):
        if name == cv2.CAP_PROP_EXPOSURE:
            return self.webcam.exposure if self.webcam.reports_its_exposure else 30
        return self.webcam.properties.get(name, -1)

    def set(self, name, value):
        self.webcam.properties[name] = value
        return True

    def release(self):
        self.webcam.acquired = False
