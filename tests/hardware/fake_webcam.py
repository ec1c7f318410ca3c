"""A stand-in for OpenCV's VideoCapture on a webcam."""

import threading

import cv2

EXPOSURE_AUTOMATIC = 3


class Webcam:
    def __init__(self, scene):
        self.scene = cv2.resize(scene, (1280, 720), interpolation=cv2.INTER_NEAREST)
        self.light = 1.0
        self.reports_its_exposure = True
        self.acquired = self.unplugged = self.hung = False
        self.spoilt_frames = 0
        self.properties = {
            cv2.CAP_PROP_AUTO_EXPOSURE: EXPOSURE_AUTOMATIC,
            cv2.CAP_PROP_AUTOFOCUS: 1,
            cv2.CAP_PROP_FOCUS: 30,
        }
        self.test_over = threading.Event()

    def open(self, device, interface):
        return Capture(self)

    @property
    def automatic(self):
        return self.properties[cv2.CAP_PROP_AUTO_EXPOSURE] == EXPOSURE_AUTOMATIC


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
        if webcam.spoilt_frames:
            webcam.spoilt_frames -= 1
            return False, None
        brightness = 1 if webcam.automatic else webcam.light * webcam.properties[cv2.CAP_PROP_EXPOSURE] / 100
        return True, cv2.convertScaleAbs(webcam.scene, alpha=brightness)

    def get(self, name):
        if name == cv2.CAP_PROP_EXPOSURE:
            return 100 / self.webcam.light if self.webcam.reports_its_exposure else 30
        return self.webcam.properties.get(name, -1)

    def set(self, name, value):
        self.webcam.properties[name] = value
        return True

    def release(self):
        self.webcam.acquired = False
