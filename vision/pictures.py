"""Reads pictures as people save them. A file is known by its content, never by its extension."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image, UnidentifiedImageError

from vision.errors import VisionError
from vision.facts import Picture

MOST_PIXELS = 120_000_000
"""Above any phone's usual photo, and a third of a gigabyte once decoded."""

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF", "PPM", "JPEG2000")
"""Pillow knows more, but some of those run other programs or take any bytes for a picture."""

_STRAY_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "@eadir", "icon\r", "picasa.ini"}
_STRAY_ENDINGS = {".aae", ".xmp", ".txt", ".md", ".json", ".ini", ".db", ".csv", ".lnk", ".url"}

_ORIENTATION = 0x0112
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False)
Image.init()


def is_stray(path: Path) -> bool:
    """Whether this is something that computers leave beside pictures, judged by its name alone."""
    name = path.name.lower()
    return name.startswith((".", "~$")) or name in _STRAY_NAMES or path.suffix.lower() in _STRAY_ENDINGS


def load(path: Path) -> Picture:
    """The picture, upright and at its full size. What is transparent becomes white."""
    return load_reduced(path, None)[0]


def load_reduced(path: Path, longest: int | None) -> tuple[Picture, float]:
    """The picture at no more than `longest` pixels a side, and how many times larger the file's is.

    A large JPEG is decoded small, which is several times quicker than shrinking it afterwards.
    """
    try:
        with warnings.catch_warnings(action="ignore"), _open(path) as image:
            full = max(image.size)
            if longest and full > longest:
                image.draft(None, (image.width * longest // full or 1, image.height * longest // full or 1))
            image.load()
            picture = _as_picture(image, longest)
    except MemoryError:
        raise VisionError(f"{path} is too large for this computer's memory.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise VisionError(f"{path} {_cause(error)}.") from None
    picture = shrink(picture, longest) if longest else picture
    return picture, full / max(picture.shape[:2])


def shrink(picture: Picture, longest: int) -> Picture:
    """The picture at no more than `longest` pixels a side."""
    height, width = picture.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _open(path: Path) -> Image.Image:
    if path.is_dir():
        raise VisionError(f"{path} is a folder, not a picture.")
    if path.stat().st_size == 0:
        raise VisionError(f"{path} is empty.")
    too_large = VisionError(f"{path} is over the limit of {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        image = Image.open(path, formats=[name for name in FORMATS if name in Image.OPEN])
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise VisionError(f"{path} is not a picture, or its start is damaged.") from None
    if image.width * image.height > MOST_PIXELS:
        image.close()
        raise too_large
    return image


def _cause(error: Exception) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "does not exist"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    return "is cut off or damaged"


def _turn_of(image: Image.Image) -> Image.Transpose | None:
    try:
        return _UPRIGHT.get(image.getexif().get(_ORIENTATION, 1))
    except (SyntaxError, ValueError, TypeError, OSError):
        # Spoilt notes about a picture do not spoil the picture.
        return None


def _as_picture(image: Image.Image, longest: int | None) -> Picture:
    turn, image = _turn_of(image), _in_colour(image)
    # Each step below makes a copy, so shrink first.
    if longest and (times := max(image.size) // longest) > 1:
        image = image.reduce(times)
    pixels = np.array(image if turn is None else image.transpose(turn), np.uint8)
    cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR, pixels)
    return pixels


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow clips deep greys to 255 rather than scaling them.
        deep = np.nan_to_num(np.asarray(image, np.float32))
        top = float(deep.max())
        white = 65535 if image.mode.startswith("I;16") or top > 255 else 255 if top > 1 else 1
        image = Image.fromarray(np.rint(np.clip(deep / white, 0, 1) * 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    elif image.mode == "CMYK":
        image = _from_inks(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _from_inks(image: Image.Image) -> Image.Image:
    """Inks mean little without their profile, so use it where the file has a good one."""
    from io import BytesIO

    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        try:
            screen = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode="RGB") or image
        except ImageCms.PyCMSError:
            pass
    return image
