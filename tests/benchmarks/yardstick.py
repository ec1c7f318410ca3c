"""The unit of speed, so that figures from different machines compare."""

import time
from pathlib import Path

import cv2

PHOTO = Path("composite/fanned-sets/photos/0-wood.jpg")
RUNS = 3


def one_sift(photos: Path) -> float:
    """Milliseconds of CPU that OpenCV's default SIFT takes over one photo on one thread, at best."""
    cv2.setNumThreads(1)
    grey = cv2.imread(str(photos / PHOTO), cv2.IMREAD_GRAYSCALE)
    if grey is None:
        raise SystemExit(f"{photos / PHOTO} cannot be read.")
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        cv2.SIFT.create().detectAndCompute(grey, None)
        times.append(time.process_time() - start)
    return 1000 * min(times)
