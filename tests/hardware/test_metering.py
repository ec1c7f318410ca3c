"""Exposure on card paper, for both kinds of camera that have controls."""

from dataclasses import replace

import numpy as np
import pytest

from hardware.calibration import LockResult

CLOTHS = {"baize": (30, 70, 25), "black": (14, 14, 14), "wood": (70, 115, 165), "white": (240, 240, 240)}
CARD = ((0.5, 0.4), (0.55, 0.4), (0.55, 0.55), (0.5, 0.55))
PAPER = pytest.approx(227.5, abs=7.5)


def table(cloth, cards=0):
    """The first card lies at CARD, and the rest anywhere else. A dark floor shows at one side."""
    scene = np.full((180, 320, 3), CLOTHS[cloth], np.uint8)
    scene[:, :40] = 25
    places = np.random.default_rng(1).integers((0, 40), (153, 304), (cards, 2))
    for top, left in [*places[1:], (72, 160)][:cards]:
        scene[top : top + 27, left : left + 16] = (215, 222, 226)
        scene[top + 3 : top + 24, left + 3 : left + 13] = (140, 60, 90)
    return scene


@pytest.fixture(params=["pi", "usb"])
def rig(request):
    """A device, and a camera that is open on it."""
    if request.param == "pi":
        return request.getfixturevalue("pi")("imx219")
    return request.getfixturevalue("webcam"), request.getfixturevalue("usb")()


def paper(device, camera, cloth):
    """Lay the card, and see how bright it is."""
    device.scene = table(cloth, 1)
    picture = [camera.read() for _ in range(7)][-1].small
    return int(picture[round(0.408 * len(picture)), round(0.525 * picture.shape[1])].max())


def test_without_metering_a_lock_on_dark_cloth_burns_cards_out(rig):
    device, camera = rig
    device.scene = table("baize")
    camera.lock()
    assert paper(device, camera, "baize") == 255


@pytest.mark.parametrize("cloth", ["baize", "white", "black", "wood"])
def test_once_metered_every_lock_exposes_for_paper_on_a_bare_or_a_full_table(rig, cloth):
    device, camera = rig
    device.scene = table(cloth, 1)
    assert camera.calibrate([CARD]).exposed
    assert paper(device, camera, cloth) == PAPER
    for device.light, cards in ((0.4, 0), (2.0, 40)):
        device.scene = table(cloth, cards)
        camera.lock()
        assert paper(device, camera, cloth) == PAPER


def test_the_relock_in_a_new_light_exposes_for_paper_too(rig, clock):
    device, camera = rig
    device.scene = table("baize", 1)
    camera.calibrate([CARD])
    device.scene, device.light = table("baize"), 0.4
    for _ in range(8):
        camera.read()
    clock.sleep(3)
    camera.read()
    assert paper(device, camera, "baize") == PAPER


def test_with_no_card_or_one_that_has_gone_the_cloth_is_not_taken_for_paper(rig):
    device, camera = rig
    device.scene = table("baize")
    assert camera.calibrate([]).exposed is None
    assert camera.calibrate([CARD]).exposed is False
    assert camera.calibration.cloth == ()


def test_too_little_light_is_a_failure_that_keeps_the_earlier_metering(pi):
    module, camera = pi()
    module.scene = table("baize", 1)
    camera.calibrate([CARD])
    before, module.light = camera.calibration, 0.01
    assert camera.calibrate([CARD]) == LockResult(exposed=False, focused=True)
    assert camera.calibration == before


def test_a_webcam_that_hides_its_exposure_is_metered_and_one_that_ignores_it_says_so(usb, webcam):
    webcam.scene, webcam.reports_its_exposure = table("baize", 1), False
    camera = usb()
    assert camera.calibrate([CARD]).exposed
    assert paper(webcam, camera, "baize") == PAPER

    webcam.obeys_exposure = False
    camera.calibration = replace(camera.calibration, cloth=())
    assert camera.calibrate([CARD]).exposed is False
    assert camera.calibration.cloth == ()
