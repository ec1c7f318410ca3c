"""Deleting a pack, and the list of deleted packs that keeps a backup from bringing one back."""

from pathlib import Path

import msgspec

from companion.home import Home
from companion.packs.changes import forget_cached, store, stored_pack, writing
from companion.packs.finding import as_shipped, list_packs
from companion.packs.games import our_packs
from companion.packs.identity import Ids, is_same_pack
from companion.packs.manifest import NewerPack
from disk import remove_folder, write_whole

DELETED = "deleted.json"


class _Version(msgspec.Struct):
    format: int


class _Deleted(msgspec.Struct):
    packs: list[Ids]
    format: int = 1


def delete_pack(folder: Path) -> None:
    """Games played with it stay readable, and are shown with our pictures. Ours lose only what was added."""
    pack = stored_pack(folder)
    if folder.name in our_packs():
        store(folder, as_shipped(folder.name).manifest)
        return
    with writing(folder):
        if pack:
            note_deleted(Home(folder.parent.parent), [pack.manifest.ids])
            forget_cached(pack, None)
        remove_folder(folder)


def deleted_packs(home: Home) -> list[Ids]:
    """But for any that is here after all: its deletion was cut short, or it has been put back by hand."""
    present = [pack.manifest.ids for pack in list_packs(home)]
    return [ids for ids in _listed(home) if not any(is_same_pack(ids, each) for each in present)]


def note_deleted(home: Home, packs: list[Ids]) -> None:
    """Raises OSError."""
    listed = _listed(home)
    if new := [ids for place, ids in enumerate(packs) if ids not in listed and ids not in packs[:place]]:
        home.packs.mkdir(parents=True, exist_ok=True)
        write_whole(home.packs / DELETED, msgspec.json.encode(_Deleted(listed + new)) + b"\n")


def _listed(home: Home) -> list[Ids]:
    """A damaged list is begun again, and the next restore fills it from the backups."""
    path = home.packs / DELETED
    try:
        if msgspec.json.decode(saved := path.read_bytes(), type=_Version).format > 1:
            raise NewerPack(f"{path} is from a newer Companion.")
        return msgspec.json.decode(saved, type=_Deleted).packs
    except (OSError, msgspec.MsgspecError, UnicodeError):
        return []
