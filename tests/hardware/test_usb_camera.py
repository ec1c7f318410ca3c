import cv2
import pytest

from hardware.camera import CameraError, NoCameraError
from hardware.usb_camera import UsbCamera, find_webcams


def grey(frame):
    return int(frame.small[-1, 0, 1])


def test_only_a_webcams_picture_node_is_taken_for_a_camera(tmp_path):
    nodes = {0: ("rp1-cfe", 0), 8: ("uvcvideo", 0), 9: ("uvcvideo", 1), 19: ("rpi-hevc-dec", 0)}
    for number, (driver, index) in nodes.items():
        node = tmp_path / f"sys/class/video4linux/video{number}"
        (node / "device").mkdir(parents=True)
        (node / "device/driver").symlink_to(tmp_path / driver)
        (node / "index").write_text(f"{index}\n")
        (node / "name").write_text("C920\n")
    assert [(each.device, each.name) for each in find_webcams(tmp_path)] == [
        (f"{tmp_path}/dev/video8", "C920")
    ]


def test_an_absent_webcam_says_so(tmp_path):
    with pytest.raises(NoCameraError, match="No USB camera"):
        UsbCamera(system=tmp_path)
    with pytest.raises(NoCameraError, match="video7"):
        UsbCamera(str(tmp_path / "video7"))


def test_a_busy_webcam_says_so(usb):
    usb()
    with pytest.raises(CameraError, match="another program"):
        usb()


@pytest.mark.parametrize("fault", ["unplugged", "hung"])
def test_a_webcam_that_stops_is_an_error_not_a_wait(usb, webcam, fault):
    camera = usb(timeout=0.2)
    setattr(webcam, fault, True)
    with pytest.raises(CameraError, match="sends no pictures"):
        for _ in range(3):
            camera.read()


def test_a_spoilt_frame_is_passed_over(usb, webcam):
    camera = usb()
    webcam.spoilt_frames = 2
    assert grey(camera.read()) == 217


def test_the_lock_is_renewed_once_a_new_light_has_lasted(usb, webcam):
    camera = usb()
    camera.lock()
    assert webcam.properties[cv2.CAP_PROP_AUTOFOCUS] == 0
    webcam.light = 0.5
    greys = [grey(camera.read()) for _ in range(30)]
    assert greys[:20] == [158] * 20
    assert greys[-1] == 217
    assert not webcam.automatic


def test_a_webcam_that_jumps_when_locked_is_left_on_automatic_exposure(usb, webcam):
    webcam.reports_its_exposure = False
    camera = usb()
    camera.lock()
    assert webcam.automatic
    assert grey(camera.read()) == 217


def test_a_lock_waits_for_the_white_balance(usb, webcam):
    camera = usb()
    webcam.red_cast = 0.6
    camera.lock()
    assert (webcam.properties[cv2.CAP_PROP_AUTO_WB], webcam.red_cast < 0.03) == (0, True)


def test_the_focus_of_the_set_up_is_put_back_at_a_later_lock(usb, webcam):
    camera = usb()
    camera.calibrate([])
    webcam.properties[cv2.CAP_PROP_FOCUS] = 250
    camera.lock()
    assert (webcam.properties[cv2.CAP_PROP_AUTOFOCUS], webcam.properties[cv2.CAP_PROP_FOCUS]) == (0, 30)


def test_a_webcam_is_handed_back_on_automatic(usb, webcam):
    camera = usb()
    camera.lock()
    camera.close()
    assert webcam.automatic
    assert not webcam.acquired
