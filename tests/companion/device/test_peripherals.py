import pickle
from contextlib import closing

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from assets import ASSETS
from companion.data.settings import CameraSettings, Settings
from companion.device import peripherals as peripherals_module
from companion.device.cameras import camera_opener
from companion.device.checks import check_pins
from companion.device.peripherals import open_peripherals
from companion.device.sound import TUNES
from hardware.pins import open_header
from hardware.speaker import at_volume

NO_SPEAKER = Settings().updated("sound", output="buzzer")


@pytest.fixture
def pins():
    return MockFactory(pin_class=MockPWMPin)


def test_the_settings_choose_the_pins_their_wiring_and_the_brightness(pins):
    settings = NO_SPEAKER.updated("pins", leds=(9, 10), leds_active_low=True, led_brightness=50, buzzer=False)
    with closing(open_peripherals(settings, pins)) as peripherals:
        peripherals.lights.steady(1)
        assert (pins.pin(9).state, pins.pin(10).state) == (1, 0.5)
        assert check_pins(settings, peripherals).detail == (
            "Ready: LEDs on GPIO 9, 10; buttons on GPIO 5, 6, 13, 16, 26, 4."
        )


def test_with_no_gpio_the_lights_are_on_screen_and_the_reason_is_kept(tmp_path, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(peripherals_module, "open_header", lambda: open_header(tmp_path))
    with closing(open_peripherals(NO_SPEAKER)) as peripherals:
        peripherals.lights.steady(2)
        peripherals.sound.play("refused")
        peripherals.tick(0)
        assert peripherals.lights.levels[:4] == (0, 0, 1, 0)
        assert peripherals.buttons.poll() == []
        assert peripherals.problems["lights"] == "This computer has no GPIO pins."


def test_a_busy_pin_costs_only_its_own_part_and_has_a_remedy(pins):
    with LED(12, pin_factory=pins), closing(open_peripherals(NO_SPEAKER, pins)) as peripherals:
        assert peripherals.problems == {"buzzer": "GPIO 12 is in use by another program."}
        assert "Stop that program" in check_pins(NO_SPEAKER, peripherals).remedy


def test_the_environment_can_ask_for_mock_pins(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with closing(open_peripherals(NO_SPEAKER)) as peripherals:
        peripherals.lights.steady(0)
        assert Device.pin_factory.pin(17).state == 1


def test_with_no_speaker_the_buzzer_plays_the_tune_and_the_leds_wink(pins):
    with closing(open_peripherals(NO_SPEAKER, pins)) as peripherals:
        peripherals.sound.play("undo")
        heard = []
        for now in (0, 0.1, 0.4):
            peripherals.tick(now)
            heard.append((pins.pin(12).state > 0 and pins.pin(12).frequency, pins.pin(17).state))
        assert heard == [(1568, 1), (1175, 1), (False, 0)]


def test_volume_zero_is_silent(pins):
    with closing(open_peripherals(NO_SPEAKER.updated("sound", volume=0), pins)) as peripherals:
        peripherals.sound.play("win")
        peripherals.tick(0)
        assert pins.pin(12).state == 0


def test_every_sound_has_a_tune_and_a_file_that_plays():
    files = {path.stem: path for path in (ASSETS / "sounds").glob("*.wav")}
    assert files.keys() == TUNES.keys()
    assert all(at_volume(path, 0.5).startswith(b"RIFF") for path in files.values())


def test_the_camera_opener_can_be_sent_to_another_process():
    opener = camera_opener(CameraSettings(source=str(ASSETS / "packs/cinderella/back.png")))
    with closing(pickle.loads(pickle.dumps(opener))()) as camera:
        assert camera.description.startswith("back.png")
    assert camera_opener(CameraSettings(source="none")) is None
