"""Writes what a simulated table shows as a video file."""

import cv2

from companion.demo.scene import FRAMES_A_SECOND


def write_film(path, frames, size):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FRAMES_A_SECOND, size)
    assert writer.isOpened(), f"{path} cannot be written as a film"
    try:
        for frame in frames:
            writer.write(frame.full())
    finally:
        writer.release()


def film_table(table, path):
    write_film(path, table.frames(), table.setting.size)
