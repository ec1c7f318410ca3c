"""The real voice: are a game's calls ready in time, and do the names and numbers come through?

    python -m tests.benchmarks.calling [--listener PYTHON]

It uses the voice in the data folder. PYTHON is one with torch, transformers and scipy, which transcribes the
calls with Whisper; without it, that part is left out.
"""

import argparse
import json
import re
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.cli.installed import GAMES
from companion.demo.demo import Demo
from companion.rules.calls import About, Sentence
from companion.rules.moves import Header
from companion.voice import script, waves
from companion.voice.engines import find_engines
from companion.voice.voice import Voice
from hardware.speaker import at_volume

PLAYERS = "Alice", "Henry", "Grandad", "Lucy"
NUMBERS = set(re.findall("[a-z]+", str(Sentence.of(About.SCORE, *map(str, range(100))))))
MOST_HEARD = 30
"""Calls of each game that are transcribed, spread evenly through it."""
LISTEN = """
import json, sys, wave, numpy, scipy.signal, transformers
listen = transformers.pipeline("automatic-speech-recognition", "openai/whisper-base")
for path in sys.argv[1:]:
    with wave.open(path) as file:
        sound = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 32768
        sound = scipy.signal.resample_poly(sound, 16000, file.getframerate())
    print(json.dumps(listen(sound, generate_kwargs={"language": "en"})["text"]))
"""


def names_and_numbers(words):
    words = str(Sentence.of(About.SCORE, words)).lower().replace("granddad", "grandad")
    wanted = NUMBERS | {name.lower() for name in PLAYERS}
    return Counter(word for word in re.findall("[a-z]+", words) if word in wanted)


def play(game, voice, folder):
    with closing(Demo(GAMES[game].players, GAMES.home())) as demo:
        playthrough = GAMES.rules.begin(Header(game, PLAYERS)).then(*demo.due)
    title, started = demo.pack.title, time.monotonic()
    voice.prepare(piece for each in script.likely(playthrough.until(0), title) for piece in each.pieces)
    voice.wait()
    making, delays, ready, spoken = time.monotonic() - started, [], 0, []
    calls = [each for each in script.every_call(playthrough, title) if each]
    for call in calls:
        started = time.monotonic()
        ready += voice.sound_of(call[0].pieces) is not None
        at_volume(voice.speak(call[0].pieces), 0.7)
        delays.append(time.monotonic() - started)
        spoken.append(waves.joined([voice.speak(each.pieces) for each in call], 0.2))
    prompt, ms = sum(delay < 0.3 for delay in delays), 1000 * sorted(delays)[len(delays) // 2]
    print(
        f"{game}: {len(calls)} calls; {ready} needed no synthesis to start, and {prompt} were ready in 0.3 s"
    )
    print(f"  The median took {ms:.0f} ms. Making the pieces ahead took {making:.0f} s by the wall clock.")
    step = max(len(calls) // MOST_HEARD, 1)
    for number, (call, sound) in enumerate(list(zip(calls, spoken, strict=True))[::-step]):
        (path := folder / f"{game}-{number}.wav").write_bytes(sound)
        yield path, " ".join(map(str, call))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listener", type=Path)
    listener, (engines, _) = parser.parse_args().listener, find_engines(GAMES.home())
    if not engines:
        print("Skipped: no voice is installed.")
        return
    with TemporaryDirectory() as name:
        folder = Path(name)
        with closing(Voice(engines[:1], folder / "pieces")) as voice:
            print(engines[0].description)
            said = dict(each for game in ("cinderella", "misfitz") for each in play(game, voice, folder))
            if pid := getattr(engines[0], "pid", None):
                peak = Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]
                print(f"Piper took at most {int(peak) // 1024} MB.", flush=True)
        if listener:
            heard = map(json.loads, subprocess.check_output([listener, "-c", LISTEN, *said]).splitlines())
            due, right = Counter(), Counter()
            for words, transcript in zip(said.values(), heard, strict=True):
                due += (wanted := names_and_numbers(words))
                right += wanted & names_and_numbers(transcript)
                if wanted - names_and_numbers(transcript):
                    print(f"  {words!r} was heard as {transcript!r}")
            for kind, is_number in ("names", False), ("numbers", True):
                found, all_of = (
                    sum(n for word, n in each.items() if (word in NUMBERS) == is_number)
                    for each in (right, due)
                )
                print(f"In {len(said)} calls, Whisper heard {found} of {all_of} {kind}.")
            print(", ".join(f"{name} {right[name.lower()]}/{due[name.lower()]}" for name in PLAYERS))


if __name__ == "__main__":
    main()
