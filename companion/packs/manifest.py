"""`pack.json`: what a pack holds, in its folder and in its zip alike."""

import re
import unicodedata
from collections import Counter
from typing import Annotated, Literal

import msgspec

from companion.errors import CompanionError
from companion.packs.games import DESCRIPTIONS
from companion.text import NotText, decode_text

FORMAT = 1
MANIFEST = "pack.json"

LONGEST_NAME = 40
"""Characters. More does not fit a line of the small screen."""

MOST_PICTURES = 12
"""Of one face. Each more makes the recogniser slower to learn and to read."""

Kind = Literal["taught", "view", "replacement"]
Millimetres = Annotated[float, msgspec.Meta(ge=20, le=190)]


class PackError(CompanionError):
    """A pack that cannot be found, read or changed."""


class NewerPack(PackError):
    """It must be left as it is."""


class PictureEntry(msgspec.Struct, frozen=True):
    """One picture of one face."""

    face: str
    file: str
    kind: Kind = "taught"


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str
    game: str
    pictures: tuple[PictureEntry, ...] = ()
    names: dict[str, str] = {}
    """The owner's names for groups and sections."""
    missing: dict[str, Annotated[int, msgspec.Meta(ge=1)]] = {}
    """How many copies of each face the owner lacks."""
    alike: bool = True
    """Whether the copies of a face share one picture. If not, teaching asks for each copy."""
    size_mm: tuple[Millimetres, Millimetres] = (57, 88)
    """The short side and the long side."""


class _Versioned(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


def encode(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"


def decode(saved: bytes, source: object) -> Manifest:
    """Read a manifest, naming `source` in any error."""
    try:
        text = decode_text(saved)
        if (version := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise NewerPack(f"{source} is a pack of format {version}, which needs a newer Companion.")
        manifest = msgspec.json.decode(text, type=Manifest)
    except (msgspec.MsgspecError, NotText, UnicodeError, RecursionError) as error:
        raise PackError(f"{source} is damaged: {error}.") from None
    if fault := _fault(manifest):
        raise PackError(f"{source} {fault}.")
    names = {renamed: tidy(name) for renamed, name in manifest.names.items()}
    return msgspec.structs.replace(manifest, name=tidy(manifest.name), names=names)


def _fault(manifest: Manifest) -> str | None:
    description = DESCRIPTIONS.get(manifest.game)
    if description is None:
        return f"is for an unknown game, {manifest.game!r}"
    for face in (*(entry.face for entry in manifest.pictures), *manifest.missing):
        if face not in description.ids:
            return f"names an unknown card, {face!r}"
    for renamed in manifest.names:
        if renamed not in description.names:
            return f"renames an unknown group of cards, {renamed!r}"
    for name in (manifest.name, *manifest.names.values()):
        if not 0 < len(tidy(name)) <= LONGEST_NAME:
            return f"has a name that is empty or longer than {LONGEST_NAME} characters"
    for face, count in Counter(entry.face for entry in manifest.pictures).items():
        if count > MOST_PICTURES:
            return f"has more than {MOST_PICTURES} pictures of {face}"
    for entry in manifest.pictures:
        if not re.fullmatch(r"\w[\w .()-]{0,99}", entry.file) or entry.file == MANIFEST:
            return f"names a picture that is not a plain file in its own folder, {entry.file!r}"
    return None


def tidy(name: str) -> str:
    """A typed name with single spaces and nothing unprintable."""
    words = unicodedata.normalize("NFC", name).split()
    return " ".join("".join(filter(str.isprintable, word)) for word in words).strip()


def slug(name: str) -> str:
    """A name without its case, accents and punctuation: safe as a file name, and the same however typed."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in plain if not unicodedata.combining(letter) and letter not in "'’")
    return "-".join(re.findall(r"[^\W_]+", bare))
