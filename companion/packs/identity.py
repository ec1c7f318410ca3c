"""What makes two copies one pack, and how their changes are merged.

A manifest is taken as a set of facts: each set, picture, name and value is one. `Manifest.changed` has the
stamp of the last change to each, which outlives a fact that is removed. In a merge, the later stamp wins.
"""

import dataclasses
import hashlib
import secrets
from collections import Counter
from typing import Any

from msgspec.structs import replace

from companion.packs.catalogue import Catalogue
from companion.packs.description import BACK, UNNAMED
from companion.packs.manifest import MOST_PICTURES, Manifest, PictureEntry, with_groups
from disk.stamps import stamp_after

Ids = dict[str, str]
Key = tuple[str, ...]
WHOLES = "name", "alike", "size_mm"
TABLES = "names", "missing", "values"


def is_same_pack(one: Ids, other: Ids) -> bool:
    shared = one.keys() & other.keys()
    return bool(shared) and all(one[key] == other[key] for key in shared)


def tag_of(ids: Ids) -> str:
    return _digest(*sorted(ids.values()))


def identified(manifest: Manifest, folder_name: str, catalogue: Catalogue) -> Manifest:
    """A pack from before format 3 is given ids that its older copies will share.

    Those are the copies with its folder's name, and the very same file for each card that both have.
    """
    if manifest.ids:
        return manifest
    ids = {
        _digest(entry.face): _digest(folder_name, entry.file)
        for entry in reversed(manifest.pictures)
        if entry.kind == "taught" and entry.face not in (BACK, UNNAMED)
    }
    if folder_name in catalogue.printable:
        ids = {"pack": folder_name}
    elif not ids:
        ids = {"pack": _digest(folder_name, *(entry.file for entry in manifest.pictures))}
    edition = manifest.edition
    removed = {_digest("group", name): 1 for name in (edition.removed if edition else ())}
    return replace(
        manifest, ids=ids, changed=removed, edition=edition and dataclasses.replace(edition, removed=())
    )


def stamped(manifest: Manifest, before: Manifest | None) -> Manifest:
    """With a stamp on all that differs from `before`. With no `before`, it is a new pack."""
    ids, changed = (before.ids, before.changed) if before else ({"pack": secrets.token_hex(10)}, {})
    new, old = facts(manifest), facts(before) if before else {}
    # Each has a stamp of its own, which keeps sets and pictures in order through a merge.
    differing = (_digest(*key) for key in new | old if new.get(key) != old.get(key))
    stamps = {key: stamp for stamp, key in enumerate(differing, stamp_after(*changed.values()))}
    edition = manifest.edition and dataclasses.replace(manifest.edition, removed=())
    return replace(manifest, ids=ids, changed=changed | stamps, edition=edition)


def merged(own: Manifest, other: Manifest, catalogue: Catalogue) -> Manifest:
    mine, theirs = facts(own), facts(other)
    changed = dict(sorted([*own.changed.items(), *other.changed.items()]))
    later = {}
    for key in sorted(mine | theirs, key=lambda key: changed.get(_digest(*key), 0)):
        ours, others = own.changed.get(_digest(*key), 0), other.changed.get(_digest(*key), 0)
        side = theirs if others > ours or (not ours and key not in mine) else mine
        if key in side:
            later[key] = side[key]

    def of_kind(kind: str) -> dict[str, Any]:
        return {key[1]: value for key, value in later.items() if key[0] == kind}

    edition = later.get(("edition",))
    manifest = replace(
        own,
        ids=other.ids | own.ids,
        changed=changed,
        pictures=_newest([value for key, value in later.items() if key[0] == "picture"]),
        edition=edition and dataclasses.replace(edition, groups=tuple(of_kind("group"))),
        **{field: later[field,] for field in WHOLES},
        **{field: of_kind(field) for field in TABLES},
    )
    return with_groups(manifest, manifest.edition.groups, catalogue) if manifest.edition else manifest


def facts(manifest: Manifest) -> dict[Key, Any]:
    found: dict[Key, Any] = {(field,): getattr(manifest, field) for field in WHOLES}
    if edition := manifest.edition:
        found["edition",] = dataclasses.replace(edition, groups=(), removed=())
        found |= {("group", name): True for name in edition.groups}
    found |= {("picture", entry.face, entry.file, entry.kind): entry for entry in manifest.pictures}
    return found | {
        (field, key): value for field in TABLES for key, value in getattr(manifest, field).items()
    }


def _newest(pictures: list[PictureEntry]) -> tuple[PictureEntry, ...]:
    """Within the limit for each face, which views make way for first."""
    spare = Counter(entry.face for entry in pictures if entry.face != UNNAMED)
    for entry in sorted(pictures, key=lambda entry: entry.kind != "view"):
        if spare[entry.face] > MOST_PICTURES:
            spare[entry.face] -= 1
            pictures.remove(entry)
    return tuple(pictures)


def _digest(*words: str) -> str:
    """So that what has been removed leaves no name behind."""
    return hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()[:12]
