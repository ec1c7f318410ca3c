import os
import wave

import numpy as np
import pytest

from hardware.speaker import SoundError, Speaker, find_output

JACK = {"id": "Headphones", "pcm0p": ""}
MICROPHONE = {"id": "C920", "usbid": "046d:082d", "pcm0c": ""}
USB = {"id": "Speaker", "usbid": "1908:2070", "pcm0p": ""}
SILENT_HDMI = {"id": "vc4hdmi0", "pcm0p": "", "eld#0": "sad_count\t\t0"}
TELEVISION = {"id": "vc4hdmi1", "pcm0p": "", "eld#0": "monitor_name\t\tTV\nsad_count\t\t2"}


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)

    def cards(*cards):
        for number, files in enumerate(cards):
            card = tmp_path / f"proc/asound/card{number}"
            card.mkdir(parents=True)
            for name, text in files.items():
                (card / name).write_text(f"{text}\n")
        return tmp_path

    return cards


@pytest.fixture
def aplay(tmp_path, monkeypatch):
    path = tmp_path / "aplay"
    path.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked\ncat > {tmp_path}/heard.wav\n')
    path.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return path


@pytest.fixture
def chime(tmp_path):
    with wave.open(str(tmp_path / "chime.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(np.array([20000, -20000], "<i2").tobytes())
    return tmp_path / "chime.wav"


@pytest.mark.parametrize(
    ("cards", "chosen"),
    [((JACK, TELEVISION, MICROPHONE, USB), "Speaker"), ((JACK, SILENT_HDMI, TELEVISION), "vc4hdmi1")],
)
def test_usb_comes_before_hdmi(plug_in, cards, chosen):
    assert find_output(plug_in(*cards)).device == f"sysdefault:CARD={chosen}"


def test_a_jack_a_microphone_and_an_empty_hdmi_port_are_no_speaker(plug_in):
    with pytest.raises(SoundError):
        find_output(plug_in(JACK, MICROPHONE, SILENT_HDMI))


@pytest.mark.parametrize(
    "other", [b"", bytes(128), bytes(128) + b"\2\3\4\xb0".ljust(128)], ids=["unplugged", "DVI", "no speakers"]
)
def test_on_kernel_6_12_the_screen_itself_says_whether_it_has_speakers(plug_in, other):
    system = plug_in(JACK, {"id": "vc4hdmi0", "pcm0p": ""}, {"id": "vc4hdmi1", "pcm0p": ""})
    first, second = (system / f"sys/class/drm/card1-HDMI-A-{port}/edid" for port in (1, 2))
    for edid in first, second:
        edid.parent.mkdir(parents=True)
        edid.write_bytes(other)
    with pytest.raises(SoundError):
        find_output(system)
    second.write_bytes(bytes(128) + b"\2\3\4\xf0".ljust(128))
    assert find_output(system).device == "sysdefault:CARD=vc4hdmi1"


def test_a_speaker_plugged_in_later_plays_at_the_volume(plug_in, aplay, chime, tmp_path):
    speaker, unheard = Speaker(system=tmp_path), []
    speaker.play(chime, 0.5, lambda: unheard.append("first"))
    plug_in(USB)
    speaker.play(chime, 0.5, lambda: unheard.append("second"))
    speaker.wait()
    assert unheard == ["first"]
    assert "--device=sysdefault:CARD=Speaker" in (tmp_path / "asked").read_text()
    with wave.open(str(tmp_path / "heard.wav")) as heard:
        assert list(np.frombuffer(heard.readframes(2), "<i2")) == [5000, -5000]


def test_a_speaker_that_fails_falls_back_and_keeps_the_reason(plug_in, aplay, chime):
    aplay.write_text("#!/bin/sh\nexit 1\n")
    speaker, unheard = Speaker(system=plug_in(USB)), []
    speaker.play(chime, 1, lambda: unheard.append("chime"))
    speaker.wait()
    assert unheard == ["chime"]
    assert "USB audio" in speaker.problem
