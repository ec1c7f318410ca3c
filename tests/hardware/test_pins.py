import sys
from types import SimpleNamespace

import pytest

from hardware.pins import PinError, open_header


class LgpioError(Exception):
    pass


@pytest.fixture
def board(tmp_path, monkeypatch):
    """A computer whose GPIO chips have these labels. None is a chip that may not be opened."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)

    def build(labels):
        def gpiochip_open(chip):
            if labels[chip] is None:
                raise LgpioError("can not open gpiochip")
            return chip

        lgpio = SimpleNamespace(
            error=LgpioError,
            gpiochip_open=gpiochip_open,
            gpiochip_close=lambda handle: None,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
            **dict.fromkeys(("SET_PULL_NONE", "BOTH_EDGES", "RISING_EDGE", "FALLING_EDGE"), 0),
        )
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        (tmp_path / "dev").mkdir()
        for chip in labels:
            (tmp_path / f"dev/gpiochip{chip}").touch()
        return tmp_path

    yield build
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({4: None, 11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label_whatever_its_number(board, labels, header):
    assert open_header(board(labels)).chip == header


@pytest.mark.parametrize(
    ("labels", "reason"),
    [({}, "no GPIO pins"), ({0: None}, "group 'gpio'"), ({0: "INT34C5:00"}, "no Raspberry Pi GPIO header")],
)
def test_a_missing_header_gives_its_reason(board, labels, reason):
    with pytest.raises(PinError, match=reason):
        open_header(board(labels))


def test_missing_lgpio_is_named(board, monkeypatch):
    system = board({0: "pinctrl-rp1"})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(PinError, match="needs lgpio"):
        open_header(system)
