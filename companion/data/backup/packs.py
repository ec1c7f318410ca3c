"""The packs' part of a backup."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.data.home import Home
from companion.packs import Pack, PackError, list_packs
from companion.packs.changes import stored_pack, write_files, write_pack
from companion.packs.deleting import delete_pack, deleted_packs, note_deleted
from companion.packs.finding import find_folder, read_pack, unreadable_packs
from companion.packs.identity import Ids, facts, is_same_pack, merged
from companion.packs.manifest import MANIFEST, Manifest, NewerPack, slug
from companion.packs.picture_files import is_whole, portable
from disk import remove_folder


def save_packs(home: Home, backup: Home, problems: list[str]) -> int:
    """Returns how many. Raises OSError."""
    problems += unreadable_packs(home).values()
    note_deleted(backup, deleted_packs(home))
    packs = _owned(home)
    for pack in packs:
        folder = backup.packs / portable(pack.name)
        write_files(folder, pack.manifest, _wanted(pack.manifest, folder, pack))
        problems += filter(None, [pack.damage])
    return len(packs)


def drop_packs_held(backup: Home, home: Home) -> bool:
    """Remove from a backup each pack that has nothing to restore. Returns whether that was all of them."""
    deleted = deleted_packs(home)
    for pack, own in _paired(backup, home):
        manifest = merged(own.manifest, pack.manifest, pack.shelf.catalogue) if own else pack.manifest
        held = own and facts(manifest) == facts(own.manifest) and not _wanted(manifest, own.folder, pack)
        if held or _is_among(pack, deleted):
            remove_folder(pack.folder)
    return not _owned(backup) and all(
        stored_pack(home.packs / name, home) for name in unreadable_packs(backup)
    )


class PackRestorer:
    """Merges the packs of backups into the data folder's.

    Making one deletes here the packs that any of the backups has as deleted.
    """

    def __init__(self, home: Home, backups: list[Home], problems: list[str]) -> None:
        self._home, self._problems, self._restored = home, problems, set[str]()
        self._before = {pack.name: (pack, pack.whole) for pack in list_packs(home)}
        for backup in backups:
            with suppress(NewerPack):
                note_deleted(home, deleted := deleted_packs(backup))
                for pack in _owned(home):
                    if _is_among(pack, deleted):
                        delete_pack(pack.folder, pack.shelf)

    def restore(self, backup: Home) -> None:
        self._problems += unreadable_packs(backup).values()
        deleted = deleted_packs(self._home)
        for pack, own in _paired(backup, self._home):
            if own or not _is_among(pack, deleted):
                try:
                    self._restored.add(self._restore(pack, own))
                except PackError as error:
                    self._problems.append(str(error))

    def damage(self) -> list[str]:
        return [pack.damage for pack in _owned(self._home) if pack.name in self._restored and pack.damage]

    def changes(self) -> tuple[int, int, int, int]:
        """How many packs have been added, brought up to date and deleted, and how many sets removed."""
        kept = updated = sets = 0
        after = list_packs(self._home)
        for pack in after:
            old, whole = self._before.get(pack.name, (None, ()))
            if old and is_same_pack(old.manifest.ids, pack.manifest.ids):
                kept += 1
                updated += (facts(old.manifest), set(whole)) != (facts(pack.manifest), set(pack.whole))
                sets += len(old.description.sets.keys() - pack.description.sets.keys())
        return len(after) - kept, updated, len(self._before) - kept, sets

    def _restore(self, pack: Pack, own: Pack | None) -> str:
        folder = own.folder if own else self._place_for(pack)
        manifest = merged(own.manifest, pack.manifest, pack.shelf.catalogue) if own else pack.manifest
        if not pack.ours and not (own and own.manifest.name == manifest.name):
            numbered = (replace(manifest, number=number) for number in count(pack.manifest.number))
            manifest = next(
                each for each in numbered if find_folder(each.label, self._home) in (None, folder)
            )
        if (files := _wanted(manifest, folder, pack)) or not own or manifest != own.manifest:
            write_pack(folder, self._home, manifest, files)
        return folder.name

    def _place_for(self, pack: Pack) -> Path:
        """A free folder, or one that holds this pack's pictures and has lost its manifest."""
        names = (portable(pack.name) if number == 1 else f"{slug(pack.name)}-{number}" for number in count(1))
        return next(folder for name in names if _is_free(folder := self._home.packs / name, pack))


def _is_free(folder: Path, pack: Pack) -> bool:
    try:
        read_pack(folder, pack.shelf)
    except NewerPack:
        pass
    except PackError:
        pictures = {path.name for path in folder.glob("*")}.intersection(each.file for each in pack.whole)
        return pack.ours or len(pictures) > len(pack.whole) / 2 or not (folder / MANIFEST).exists()
    return False


def _owned(home: Home) -> list[Pack]:
    """With ours, if anything has ever been added to it."""
    return [
        pack
        for pack in list_packs(home)
        if stored_pack(pack.folder, pack.shelf) and (pack.folder / MANIFEST).exists()
    ]


def _paired(backup: Home, home: Home) -> Iterator[tuple[Pack, Pack | None]]:
    """Each of a backup's packs, and its copy here. A folder copied by hand has the same ids as another."""
    unpaired, packs = (
        [pack for pack in list_packs(home) if stored_pack(pack.folder, pack.shelf)],
        _owned(backup),
    )
    for pack in sorted(packs, key=lambda pack: not (home.packs / pack.name).exists()):
        copies = [each for each in unpaired if is_same_pack(each.manifest.ids, pack.manifest.ids)]
        own = min(copies, key=lambda each: each.name != pack.name, default=None)
        unpaired = [each for each in unpaired if each is not own]
        yield pack, own


def _is_among(pack: Pack, packs: list[Ids]) -> bool:
    return any(is_same_pack(pack.manifest.ids, ids) for ids in packs)


def _wanted(manifest: Manifest, folder: Path, source: Pack) -> dict[str, bytes]:
    """The manifest's pictures that are missing or damaged in `folder`, and whole in the source."""
    names = (entry.file for entry in manifest.pictures if not is_whole(folder / entry.file))
    return {name: (source.folder / name).read_bytes() for name in names if is_whole(source.folder / name)}
