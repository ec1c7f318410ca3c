"""Cameras, turn lights, seat buttons and sound. Knows no game."""

import os

# OpenCV and FFmpeg print their own complaints, which our errors already say in one sentence.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
