import json
import sys
import zipfile

import pytest

from assets import ASSETS
from companion.data.settings import Settings
from companion.device import checks
from companion.device.lock import only_copy
from companion.device.report import save_report
from companion.errors import CompanionError


def test_doctor_reports_each_part_and_a_missing_one_is_not_ok(companion, home, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    home.root.mkdir(exist_ok=True)
    home.settings.write_text(f'[camera]\nsource = "{home.root}/gone.mp4"\n')
    done = companion("doctor", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    found = {check.pop("name"): check for check in json.loads(done.stdout)["checks"]}
    assert " ".join(found) == "camera pins sound voice display settings storage temperature speed"
    assert all(set(check) == {"ok", "detail"} for check in found.values())
    assert [found[name]["ok"] for name in ("camera", "pins", "storage")] == [False, True, True]
    assert "gone.mp4 cannot be read" in found["camera"]["detail"]
    assert found["speed"]["detail"].startswith("It reads three cards in")


def test_doctor_leaves_the_running_apps_devices_alone(home):
    with only_copy(home):
        assert "Companion is running" in next(checks.check_everything(home)).detail


def test_a_working_camera_gives_its_mode():
    check = checks.check_camera(
        Settings().updated("camera", source=str(ASSETS / "packs/cinderella/back.png"))
    )
    assert check.ok
    assert "570x880" in check.detail


@pytest.mark.parametrize(
    ("reason", "remedy"),
    [
        ("The Pi camera sends no pictures; its ribbon may be loose.", "both ends of the ribbon"),
        ("The Pi camera is in use by another program.", "Close the other"),
        ("The USB camera sends no pictures; it may have been unplugged.", "Plug it in again"),
        ("No USB camera is connected.", "Plug in a webcam"),
    ],
)
def test_each_camera_fault_has_its_own_remedy(reason, remedy):
    assert remedy in checks.camera_off(reason).remedy


@pytest.mark.parametrize(
    ("celsius", "flags", "remedy"),
    [(55, "0x0", None), (82, "0x0", "fan"), (60, "0x80000", "fan"), (55, "0x50005", "official supply")],
)
def test_heat_and_a_weak_supply_are_told_apart(system, program, celsius, flags, remedy):
    program("vcgencmd", f"echo throttled={flags}")
    check = checks.check_temperature(system({"sys/class/thermal/thermal_zone0/temp": f"{celsius}000\n"}))
    assert check.finding.startswith(f"{celsius} °C")
    assert remedy in check.remedy if remedy else check.ok


def test_the_connected_screen_is_named(system, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert not checks.check_display(system({"sys/class/drm/card1-HDMI-A-1/status": "disconnected\n"})).ok
    system(
        {"sys/class/drm/card2-DSI-1/status": "connected\n", "sys/class/drm/card2-DSI-1/modes": "720x1280\n"}
    )
    assert checks.check_display(tmp_path).detail == "DSI-1, 720x1280."


def test_a_second_screen_is_warned_of_on_the_appliance_but_not_on_a_desktop(system, monkeypatch):
    def connect(port):
        return system(
            {f"sys/class/drm/{port}/status": "connected\n", f"sys/class/drm/{port}/modes": "800x480\n"}
        )

    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("COMPANION_DISPLAY", raising=False)
    connect("card2-DSI-1")
    assert checks.check_display(connect("card1-Writeback-1")).ok
    root = connect("card1-HDMI-A-1")
    assert "(HDMI-A-1, DSI-1)" in checks.check_display(root).finding and not checks.check_display(root).ok
    monkeypatch.setenv("DISPLAY", ":0")
    assert checks.check_display(root).ok and checks.check_renderer("V3D 7.1", (800, 480), root).ok
    monkeypatch.setenv("COMPANION_DISPLAY", "cage")
    assert "only the touchscreen" in checks.check_renderer("V3D 7.1", (800, 480), root).remedy


def test_drawing_without_the_gpu_is_not_ok(tmp_path):
    assert checks.check_renderer("V3D 7.1", (800, 480), tmp_path).ok
    assert "render" in checks.check_renderer("llvmpipe (LLVM 19)", (800, 480), tmp_path).remedy


def test_a_broken_opencv_is_a_finding_and_not_a_crash(home, monkeypatch):
    monkeypatch.delitem(sys.modules, "companion.device.speed_test", raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert checks.check_speed(home).detail.startswith("Recognition fails: import of cv2")


def test_a_damaged_database_is_reported_and_left_alone(home):
    home.root.mkdir(exist_ok=True)
    home.database.write_bytes(b"not a database" * 100)
    assert "last backup" in checks.check_storage(home).remedy
    assert home.database.read_bytes() == b"not a database" * 100


def test_a_report_holds_the_record_the_pictures_and_the_checks_and_replaces_none(home, tmp_path):
    home.root.mkdir(exist_ok=True)
    home.log.write_text("a fault")
    contents = {"home": home, "record": "{}\n", "pictures": [b"jpeg"], "checks": [checks.camera_off("Off.")]}
    first, second = (save_report(tmp_path, **contents) for _ in range(2))
    assert first != second
    with zipfile.ZipFile(second) as report:
        kept = [report.read(name) for name in ("record.jsonl", "table-1.jpg", "companion.log")]
        assert kept == [b"{}\n", b"jpeg", b"a fault"]
        assert json.loads(report.read("doctor.json"))["checks"][0]["ok"] is False
    with pytest.raises(CompanionError, match="cannot be written"):
        save_report(home.log, **contents)
