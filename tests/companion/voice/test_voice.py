"""The programs that speak, as stand-ins on the path, and the pieces that are kept."""

import sys
import wave
from contextlib import closing

import pytest

from companion.voice import engines
from companion.voice.voice import Voice
from tests.companion.voice.fakes import SpellingEngine
from tests.places import EXAMPLES

EXAMPLE = EXAMPLES / "misfitz-first-trick.jsonl"
SPEAKING = f"""#!{sys.executable}
import io, os, pathlib, sys, wave
def speech(words):
    with open(pathlib.Path(sys.argv[0]).with_name("asked"), "a") as asked:
        print(pathlib.Path(sys.argv[0]).name, repr(words), file=asked)
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(b"\\0\\x40" * 800)
    return sound.getvalue()
"""
ESPEAK = "sys.stdout.buffer.write(speech(sys.stdin.read()))"
PIPER = """
if os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
    pathlib.Path(sys.argv[0]).with_name("deviceid").touch()
if pathlib.Path(sys.argv[1].partition("=")[2]).read_text() != "whole":
    sys.exit("not a model")
for line in sys.stdin:
    (path := pathlib.Path(sys.argv[2].partition("=")[2], "1.wav")).write_bytes(speech(line.strip()))
    print("INFO:__main__:Wrote", path, file=sys.stderr, flush=True)
"""


@pytest.fixture
def install(tmp_path, home, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(engines, "INSTALLED", tmp_path / "nowhere")

    def put(espeak=True, model=None):
        for name, wanted, body in ("espeak-ng", espeak, ESPEAK), ("piper", model, PIPER):
            if wanted:
                (tmp_path / name).write_text(SPEAKING + body)
                (tmp_path / name).chmod(0o755)
        if model:
            home.voice.mkdir(parents=True)
            (home.voice / engines.OUR_VOICE).write_text(model)
        return tmp_path / "asked"

    return put


@pytest.mark.parametrize(
    ("model", "program"), [("whole", "piper"), ("cut off", "espeak-ng"), (None, "espeak-ng")]
)
def test_piper_speaks_if_it_can_and_a_name_is_only_ever_words(install, home, model, program):
    asked = install(model=model)
    with closing(Voice.find(home)) as voice:
        voice.speak(["--help [[h@l'oU]]\n<b>Zoë</b> $(reboot)\x01", "🎉"])
        assert ("not a model" in (voice.problem or "")) == (model == "cut off")
    assert asked.read_text() == f"{program} \"--help h l'oU b Zoë b reboot\"\n{program} 'somebody'\n"


def test_piper_is_started_without_telemetry_whatever_the_surroundings_say(install, home, monkeypatch):
    asked = install(model="whole")
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    with closing(Voice.find(home)) as voice:
        voice.speak(["Ann"])
    assert asked.read_text() == "piper 'Ann'\n" and not asked.with_name("deviceid").exists()


def test_an_owners_voice_is_used_and_a_missing_one_is_named(install, home, tmp_path):
    install(model="whole")
    (own := tmp_path / "gran.onnx").write_text("whole")
    assert Voice.find(home, str(own)).engines[0].description == "Piper, as gran"
    lost = Voice.find(home, "/lost.onnx")
    assert (lost.engines[0].description, lost.problem) == (
        "Piper, as en_US-ljspeech-medium",
        "There is no voice file /lost.onnx.",
    )


def test_a_piece_is_made_once_for_all_evenings_unless_it_is_damaged(tmp_path):
    def made():
        with closing(Voice([engine := SpellingEngine()], tmp_path)) as voice:
            voice.speak(["Ann lays", "the Palace."])
        return engine.made

    assert (made(), made()) == (["Ann lays", "the Palace."], [])
    next(tmp_path.glob("*.wav")).write_bytes(b"RIFF")
    assert len(made()) == 1


def test_it_speaks_with_nowhere_to_keep_a_piece(tmp_path):
    (tmp_path / "full").touch()
    with closing(Voice([SpellingEngine()], tmp_path / "full")) as voice:
        assert voice.speak(["Hello."]).startswith(b"RIFF")


def test_replay_writes_the_calls_as_sound_or_says_that_there_is_no_voice(install, companion, tmp_path):
    refused = companion("replay", "--calls", "--wav", tmp_path / "calls.wav", EXAMPLE)
    assert (refused.returncode, refused.stderr) == (1, "No voice is installed: run deploy/get_voice.sh.\n")
    install(model="whole")
    assert companion("replay", "--calls", "--wav", tmp_path / "calls.wav", EXAMPLE).stdout == refused.stdout
    with wave.open(str(tmp_path / "calls.wav")) as sound:
        assert sound.getnframes() > 800 * len(refused.stdout.splitlines())
