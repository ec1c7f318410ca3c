"""What is kept of each player besides their games, and renaming and merging them."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.data.store.database import StoreError
from companion.data.store.games import Store
from companion.data.store.roster import Player


@dataclass(frozen=True, slots=True)
class Profile:
    picture: str = ""
    """One of our cards, as `game/face`."""
    said: str = ""
    """How the name is to be said, if not as it is written."""
    removed: bool = False


def profile(store: Store, name: str) -> Profile:
    player = store.roster().named(name)
    return (
        Profile(player.fact("picture"), player.fact("said"), bool(player.fact("removed")))
        if player
        else Profile()
    )


def keep_profile(store: Store, name: str, **fields: str | bool) -> None:
    player = store.roster().named(name) or Player.new(name)
    store.keep_player(player.changed(**{field: str(value or "") for field, value in fields.items()}))


def spellings(store: Store, names: Iterable[str]) -> dict[str, str]:
    return {name: said for name in names if (said := profile(store, name).said)}


def listed_players(store: Store, names: Iterable[str]) -> list[str]:
    """Without those who have been removed."""
    roster = store.roster()
    return [name for name in names if not ((player := roster.named(name)) and player.fact("removed"))]


def rename_everywhere(store: Store, old: str, new: str) -> None:
    """All in one transaction. If `new` is another player's name, the two become one."""
    roster = store.roster()
    player, other = roster.named(old) or Player.new(old), roster.named(new)
    if other is None or other is player:
        # A respelling is of the old name.
        store.keep_player(player.changed(name=new, said="", removed=""))
    elif have_met(store, old, new):
        raise StoreError(f"{old} and {new} played against each other, so they cannot be one player.")
    else:
        name, said, picture = map(other.fact, ("name", "said", "picture"))
        picture = picture or player.fact("picture")
        store.keep_player(player.joined(other).changed(name=name, said=said, picture=picture, removed=""))


def have_met(store: Store, one: str, other: str) -> bool:
    return not set(store.games_of(one)).isdisjoint(store.games_of(other))
