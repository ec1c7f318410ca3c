"""Deleting a pack, and the list of deleted packs that keeps a backup from bringing one back."""

from pathlib import Path

import msgspec

from companion.packs.changes import forget_cached, store, stored_pack
from companion.packs.finding import as_shipped, list_packs
from companion.packs.identity import Ids, is_same_pack
from companion.packs.manifest import NewerPack, PackError
from companion.packs.shelf import Shelf
from disk import remove_folder, write_whole

DELETED = "deleted.json"


class _Version(msgspec.Struct):
    format: int


class _Deleted(msgspec.Struct):
    packs: list[Ids]
    format: int = 1


def delete_pack(folder: Path, shelf: Shelf) -> None:
    """Games played with it stay readable, and are shown with our pictures. Ours lose only what was added."""
    pack = stored_pack(folder, shelf)
    if folder.name in shelf.catalogue.printable:
        store(folder, shelf, as_shipped(folder.name, shelf).manifest)
        return
    with PackError.writing(folder):
        if pack:
            note_deleted(shelf, [pack.manifest.ids])
            forget_cached(pack, None)
        remove_folder(folder)


def deleted_packs(shelf: Shelf) -> list[Ids]:
    """But for any that is here after all: its deletion was cut short, or it has been put back by hand."""
    present = [pack.manifest.ids for pack in list_packs(shelf)]
    return [ids for ids in _listed(shelf) if not any(is_same_pack(ids, each) for each in present)]


def note_deleted(shelf: Shelf, packs: list[Ids]) -> None:
    """Raises OSError."""
    listed = _listed(shelf)
    if new := [ids for place, ids in enumerate(packs) if ids not in listed and ids not in packs[:place]]:
        shelf.packs.mkdir(parents=True, exist_ok=True)
        write_whole(shelf.packs / DELETED, msgspec.json.encode(_Deleted(listed + new)) + b"\n")


def _listed(shelf: Shelf) -> list[Ids]:
    """A damaged list is begun again, and the next restore fills it from the backups."""
    path = shelf.packs / DELETED
    try:
        if msgspec.json.decode(saved := path.read_bytes(), type=_Version).format > 1:
            raise NewerPack(f"{path} is from a newer Companion.")
        return msgspec.json.decode(saved, type=_Deleted).packs
    except (OSError, msgspec.MsgspecError, UnicodeError):
        return []
