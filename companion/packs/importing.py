"""Reads a pack from a zip, or from a folder of scans and photos. Nothing is stored until all is read."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from companion.home import Home
from companion.leftovers import scratch_folder
from companion.packs.adding_pictures import KEPT_SIZE, MOST_OF_A_KIND, encoded
from companion.packs.changes import new_folder, store, writing
from companion.packs.file_names import face_named, nearest_face
from companion.packs.finding import find_folder, read_pack
from companion.packs.games import DESCRIPTIONS
from companion.packs.manifest import (
    LONGEST_NAME,
    MANIFEST,
    Manifest,
    PackError,
    PictureEntry,
    decode,
    slug,
    tidy,
)
from companion.packs.pack import Pack
from companion.packs.picture_files import file_name
from companion.packs.zips import MOST_FILES, unpack
from vision.errors import VisionError
from vision.outlines import crop_to_card
from vision.outlines.quality import Flaw, flaw_of
from vision.pictures import is_stray, load_reduced

PHOTO_SIZE = 3000
"""Pixels along a photo. A card that spans a third of it is still kept at full size."""

MOST_MANIFEST_BYTES = 1_000_000

Progress = Callable[[int, int], None]
"""Told how many pictures have been read, and of how many."""


@dataclass(slots=True)
class ImportedPack:
    """A pack that has been read and not yet stored."""

    manifest: Manifest
    files: dict[str, bytes] = field(default_factory=dict)
    cropped: int = 0
    not_understood: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Each of these three lists holds sentences that name a file."""


def read_source(
    source: Path, home: Home, game: str | None = None, progress: Progress | None = None
) -> ImportedPack:
    if game is not None and game not in DESCRIPTIONS:
        raise PackError(f"There is no game called {game!r}; the games are {', '.join(DESCRIPTIONS)}.")
    if not os.path.exists(source):  # noqa: PTH110 - Path.exists raises in a folder that may not be read
        raise PackError(f"{source} does not exist.")
    if source.is_dir():
        return _read_folder(source, source, game, progress)
    with writing(home.cache), scratch_folder(home) as folder:
        unpack(source, folder)
        return _read_folder(folder, source, game, progress)


def store_reading(
    reading: ImportedPack, home: Home, label: str | None = None, *, replacing: bool = False
) -> Pack:
    label = label_for(reading, home) if label is None else label
    folder = find_folder(label, home) if replacing else None
    if folder is None:
        folder = new_folder(label, home)
    elif folder.name in DESCRIPTIONS:
        raise PackError(f"The pack {folder.name!r} comes with Companion and cannot be replaced.")
    elif read_pack(folder).game != reading.manifest.game:
        raise PackError(f"The pack {label!r} is for another game, so it is not replaced.")
    elif reading.unusable:
        raise PackError(f"The pack {label!r} is not replaced, because {reading.unusable[0]}")
    return store(folder, replace(reading.manifest, name=tidy(label)), reading.files)


def label_for(reading: ImportedPack, home: Home) -> str:
    """The source's own name, unless that is one of our packs'."""
    folder = find_folder(reading.manifest.name, home)
    ours = folder is not None and folder.name in DESCRIPTIONS
    if ours or not slug(reading.manifest.name):
        return f"My {reading.manifest.game.title()}"
    return reading.manifest.name


def _read_folder(folder: Path, source: Path, game: str | None, progress: Progress | None) -> ImportedPack:
    paths = _files_in(folder, source)
    manifests = [path for path in paths if path.name == MANIFEST]
    if len(manifests) > 1:
        raise PackError(f"{source} holds {len(manifests)} packs; import one at a time.")
    if not manifests:
        return _read_photos(folder, paths, source, game, progress or (lambda done, due: None))
    reading = _read_export(folder / manifests[0], source)
    if game not in (None, reading.manifest.game):
        raise PackError(f"{source} is a pack for {reading.manifest.game}, not {game}.")
    return reading


def _files_in(folder: Path, source: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise PackError(f"{source} cannot be read: {str(error.strerror).lower()}.")

    paths: list[Path] = []
    looked_at = 0
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not is_stray(Path(name))]
        kept = [name for name in names if name == MANIFEST or not is_stray(Path(name))]
        paths += [Path(parent, name).relative_to(folder) for name in kept]
        if (looked_at := looked_at + len(kept) + len(folders)) > MOST_FILES:
            raise PackError(f"{source} holds more than the limit of {MOST_FILES} files.")
    # By stem, so that "Clock" comes before "Clock (2)" and is the one that screens show.
    return sorted(paths, key=lambda path: (path.parent, path.stem.casefold(), path.name))


def _read_export(path: Path, source: Path) -> ImportedPack:
    try:
        with path.open("rb") as file:
            manifest = decode(file.read(MOST_MANIFEST_BYTES), source)
    except OSError as error:
        raise PackError(f"{path} cannot be read: {str(error.strerror).lower()}.") from None
    entries, files = [], {}
    for entry in manifest.pictures:
        picture = path.parent / entry.file
        try:
            card, scale = load_reduced(picture, KEPT_SIZE)
        except VisionError as error:
            raise PackError(f"{source} is damaged: {str(error).replace(str(picture), entry.file)}") from None
        content = picture.read_bytes()
        # What Companion wrote goes through untouched, so that passing a pack round never wears it.
        if scale > 1 or file_name(entry.face, content) != entry.file:
            content = encoded(card)
        files[name := file_name(entry.face, content)] = content
        entries.append(replace(entry, file=name))
    return ImportedPack(replace(manifest, pictures=tuple(entries)), files)


def _read_photos(
    folder: Path, paths: list[Path], source: Path, game: str | None, progress: Progress
) -> ImportedPack:
    game = game or max(DESCRIPTIONS, key=lambda each: sum(bool(face_named(path, each)) for path in paths))
    label = tidy(source.resolve().name if source.is_dir() else source.stem)[:LONGEST_NAME].strip()
    reading = ImportedPack(Manifest(name=label, game=game))
    entries: list[PictureEntry] = []
    for done, path in enumerate(paths):
        progress(done, len(paths))
        face = face_named(path, game)
        if face is None:
            near = nearest_face(path, game)
            reading.not_understood.append(f"{path} names no card" + (f"; is it {near}?" if near else "."))
        elif Counter(entry.face for entry in entries)[face] >= MOST_OF_A_KIND["taught"]:
            reading.doubts.append(f"{path} is left out: a card may have {MOST_OF_A_KIND['taught']} pictures.")
        elif content := _read_photo(folder, path, reading):
            if (name := file_name(face, content)) not in reading.files:
                entries.append(PictureEntry(face, name))
            reading.files[name] = content
    if not entries:
        example = DESCRIPTIONS[game].faces[0].id
        cause = (
            reading.unusable[0] if reading.unusable else f"name each after its card, such as {example}.jpg."
        )
        raise PackError(f"{source} holds no usable picture of a card: {cause}")
    reading.manifest = replace(reading.manifest, pictures=tuple(entries))
    for sentences in (reading.not_understood, reading.unusable, reading.doubts):
        # A file's name need not be Unicode, and then cannot be printed as it is.
        sentences[:] = map(tidy, sentences)
    return reading


def _read_photo(folder: Path, path: Path, reading: ImportedPack) -> bytes | None:
    try:
        card, cropped = crop_to_card(load_reduced(folder / path, PHOTO_SIZE)[0], KEPT_SIZE)
    except VisionError as error:
        reading.unusable.append(str(error).replace(str(folder / path), str(path)))
        return None
    flaw = flaw_of(card)
    if flaw is Flaw.TINY:
        reading.unusable.append(f"{path} shows the card too small to learn from.")
        return None
    if flaw:
        reading.doubts.append(f"{path} may read poorly: {flaw}.")
    reading.cropped += cropped
    return encoded(card)
