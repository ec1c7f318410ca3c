"""Drives the devices: cameras, turn lights, seat buttons, sound and the backlight. It knows no game."""

import os

# FFmpeg prints its own complaints about a damaged film, which our errors already say in one sentence.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
