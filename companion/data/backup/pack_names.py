"""A game has its pack by name, and another Companion may give that name to another pack.

So on its way from a backup, a game has a tag that is made from the pack's ids. If the pack is not here,
as after an unfinished backup, the game keeps the tag until a later restore brings the pack.
"""

from companion.data.home import Home
from companion.data.store import Store
from companion.data.store.memory import PACK_IDS
from companion.packs import list_packs
from companion.packs.identity import Ids, is_same_pack, tag_of
from companion.packs.manifest import slug


def note_pack_ids(home: Home, games: Store) -> None:
    """With the games, since they may be all of a backup that gets written."""
    games.remember(PACK_IDS, _ids_by_name(home))


class PackNames:
    def __init__(self) -> None:
        self._ids: dict[str, Ids] = {}

    def to_tags(self, backup: Home, games: Store) -> None:
        tags = self._tags(_ids_by_name(backup) | games.recall(PACK_IDS, {}))
        games.rename_packs(lambda name: tags.get(slug(name), name))

    def from_tags(self, home: Home, games: Store) -> None:
        self._tags(_ids_by_name(home))
        packs = list_packs(home)[::-1]
        names = {
            tag: pack.name
            for tag, ids in self._ids.items()
            for pack in packs
            if is_same_pack(ids, pack.manifest.ids)
        }
        games.rename_packs(lambda tag: names.get(tag, tag))

    def _tags(self, packs: dict[str, Ids]) -> dict[str, str]:
        tags = {name: f"pack {tag_of(ids)}" for name, ids in packs.items()}
        self._ids |= {tags[name]: ids for name, ids in packs.items()}
        return tags


def _ids_by_name(home: Home) -> dict[str, Ids]:
    return {slug(pack.name): pack.manifest.ids for pack in list_packs(home) if not pack.ours}
