"""The players. Games hold only their ids, so that a name is in one place, to be changed or erased."""

import re
import secrets
from collections.abc import Iterable
from itertools import count

import msgspec

from companion.rules.moves import player_of
from disk.stamps import stamp_after

ID_DIGITS = 20
UNKNOWN = "Somebody"
"""Stands for a name that damage has taken."""


class Player(msgspec.Struct, frozen=True):
    """One person: the ids that games know them by, and their name and picture."""

    ids: tuple[str, ...]
    """More than one if players have been merged."""
    facts: dict[str, tuple[int, str]]
    """The name, and each field of the profile that has been set, as a stamp and a value."""

    @classmethod
    def new(cls, name: str) -> "Player":
        return cls((secrets.token_hex(ID_DIGITS // 2),), {}).changed(name=name)

    def fact(self, field: str) -> str:
        return self.facts.get(field, (0, ""))[1]

    def changed(self, **facts: str) -> "Player":
        stamp = stamp_after(*(stamp for stamp, _ in self.facts.values()))
        return Player(self.ids, self.facts | {field: (stamp, value) for field, value in facts.items()})

    def joined(self, other: "Player") -> "Player":
        """One player with the ids of both, and the later of each fact."""
        facts = sorted([*self.facts.items(), *other.facts.items()])
        return Player(tuple(sorted({*self.ids, *other.ids})), dict(facts))


class Roster:
    """Everybody who has played, looked up by id or by name.

    Copies that share an id become one player, in whatever order they are given.

    Of two players who came by one name on different Companions, the later is shown with a number.
    """

    def __init__(self, copies: Iterable[Player] = ()) -> None:
        self.by_id: dict[str, Player] = {}
        for player in copies:
            for known in [self.by_id[each] for each in player.ids if each in self.by_id]:
                player = player.joined(known)
            self.by_id |= dict.fromkeys(player.ids, player)
        distinct = {player.ids: player for player in self.by_id.values()}.values()
        self.players = sorted(distinct, key=lambda player: (player.facts["name"], player.ids))
        self.namesakes: dict[str, str] = {}
        """For each name that has been given a number, the name of the player who has it without."""
        self._by_name = {player_of(player.fact("name")): player for player in reversed(self.players)}
        self._names: dict[str, str] = {}
        for player in self.players:
            name = player.fact("name")
            if (first := self._by_name[player_of(name)]) is not player:
                name = next(each for number in count(2) if not self.named(each := f"{name} {number}"))
                self._by_name[player_of(name)], self.namesakes[name] = player, first.fact("name")
            self._names |= dict.fromkeys(player.ids, name)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(player_of(name))

    def name(self, seated: str) -> str:
        """A damaged game that could not be upgraded still has names where the others have ids."""
        return self._names.get(seated, UNKNOWN if is_id(seated) else seated)

    def lacking(self, seated: Iterable[str]) -> list[str]:
        return [each for each in seated if is_id(each) and each not in self.by_id]

    def among(self, ids: Iterable[str]) -> list[Player]:
        wanted = set(ids)
        return [player for player in self.players if not wanted.isdisjoint(player.ids)]


def is_id(text: str) -> bool:
    return bool(re.fullmatch(f"[0-9a-f]{{{ID_DIGITS}}}", text))
