"""A script that keeps one Piper voice loaded, and turns each line of its input into a WAV file.

It is run by the Python of Piper's own environment, so it may import nothing of ours. Its argument is the
voice's `.onnx` file. Each answer is one line of JSON: `{"wav": <base64>}`, or `{"error": <why>}` as its last.
"""

import base64
import io
import json
import os
import sys
import wave
from collections.abc import Iterable, Iterator


def wav_files(voice_file: str, lines: Iterable[str]) -> Iterator[bytes]:
    # Imported here, so that a broken installation is reported like any other failure.
    from piper import PiperVoice

    voice = PiperVoice.load(voice_file)
    for line in lines:
        with wave.open(sound := io.BytesIO(), "wb") as file:
            # Set first, or closing the file after a failure would raise an error that hides the cause.
            file.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            voice.synthesize_wav(line.strip(), file)
        yield sound.getvalue()


def main() -> None:
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1) as answers:
        # Whatever Piper's libraries print must not get among the answers.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        try:
            for sound in wav_files(sys.argv[1], sys.stdin):
                print(json.dumps({"wav": base64.b64encode(sound).decode()}), file=answers)
        except Exception as error:
            print(json.dumps({"error": " ".join(str(error).split()) or repr(error)}), file=answers)


if __name__ == "__main__":
    main()
