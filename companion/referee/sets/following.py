"""Follows each set from its first card until it leaves the table, and logs it when it is worth a reading."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.places import OWN_GROUND, distances, middle, nearest_first
from companion.referee.search import MARGIN
from companion.referee.sets import costs, groups
from companion.referee.sets.evidence import PARTS_OF_A_SET, SetLaid, Swept, UnclearSet
from companion.referee.sets.game import SetGame
from companion.referee.sets.groups import TOUCHING
from companion.rules.game import S
from vision.view import Lying

RIVAL_S = 1.0
"""The longest that a set waits for another part of the table to be read, which may hold a second set."""
STILL_S = 5.0
"""Fewer cards than a set that lie this long are not a set being laid: they may be a set squared up."""
COVERED_S = 15.0
"""They are asked about by now, even if a hand still hides the rest, or the last hand is being gathered."""
AWAY_S = 3.0
"""A set that has been off the table this long was taken up, not pushed along."""
STRAIGHT_BACK_S = 2.5
"""A set that leaves by itself within this time, and is not turned over, was taken back."""
GATHERING_S = 10.0
"""After a sweep, cards are still being thrown in for this long. Nobody shuffles and deals so fast."""
A_SPILT_HAND = 3
"""Odd cards of so many different sets, face up at once, are a hand that has been thrown in."""


@dataclass
class Followed:
    name: str
    begun_at: float
    changed_at: float
    cards: list[Lying] = field(default_factory=list)
    """The best sight of it so far."""
    lying: list[Lying] = field(default_factory=list)
    left_at: float | None = None
    evidence: int | None = None
    """The id of its evidence, or 0 if it was scored with none."""
    second: bool = False
    left_over: bool = False
    thrown_in: bool = False
    """It is a hand's first set, and came while the last hand was still being gathered."""


class Sets(Generic[S]):
    def __init__(self, context: RefereeContext[S], game: SetGame[S]) -> None:
        self._context, self.game = context, game
        self.followed: dict[tuple[str, bool], Followed] = {}
        """By name, and whether it is a second copy. Only those since the last sweep."""
        self._swept_at = -GATHERING_S
        self._swept: set[str] = set()
        """The sets that went with the last sweep, if it is still in question."""
        self._ungathered: set[int] = set()
        """The ids of the cards that it left lying. The gathering goes on while they go."""
        self.expect_scored()

    def expect_scored(self) -> None:
        """Start afresh from the record and the log, as after a restart."""
        context, now = self._context, self._context.table.now
        scored, self._swept = self.game.scored_by_camera(context.match.course), set()
        self.followed = {(name, False): Followed(name, now, now, evidence=0) for name in scored}
        for each in context.log.entries:
            if isinstance(each, Swept):
                self.close(())
            elif isinstance(each, SetLaid) and each.gaps:
                followed = Followed(each.name, now, now, evidence=each.id, second=each.second)
                self.followed[each.name, each.second] = followed

    def close(self, left_over: Iterable[str]) -> None:
        """The table has been swept: what lies there from now on is new."""
        now = self._context.table.now
        self._swept, self._swept_at = {each.name for each in self.of_this_hand()}, now
        self._ungathered = self._lying_ids()
        self.followed = {(name, False): Followed(name, now, now, left_over=True) for name in left_over}

    def of_this_hand(self) -> list[Followed]:
        """The sets that have been scored, or have been seen whole."""
        odd = {each.id for each in self._context.log.waiting(SetLaid) if each.unclear}
        return [
            each for each in self.followed.values() if each.evidence is not None and each.evidence not in odd
        ]

    @property
    def all_are_back(self) -> bool:
        return bool(self._swept) and self._swept <= {
            each.name for each in self.followed.values() if self.is_whole(each)
        }

    def is_whole(self, followed: Followed) -> bool:
        return len(followed.cards) >= self.game.size

    def grouped(self, cards: Sequence[Lying]) -> dict[str, list[Lying]]:
        return groups.grouped(self._context.table, cards, self.game)

    def sure_of(self, cards: Sequence[Lying]) -> bool:
        return groups.sure_of(cards, self.game.size)

    def of(self, laid: SetLaid) -> Followed | None:
        return next((each for each in self.followed.values() if each.evidence == laid.id), None)

    def forget(self, name: str, second: bool = False) -> None:
        self.followed.pop((name, second), None)

    def rename(self, followed: Followed, name: str) -> None:
        self.forget(followed.name, followed.second)
        followed.name, followed.second = name, (name, False) in self.followed
        self.followed[name, followed.second] = followed

    def _lying_ids(self) -> set[int]:
        return {card.id for card in (*self._context.table.everything, *self._context.table.backs)}

    def look_for_leavers(self) -> None:
        if self._ungathered - (lying := self._lying_ids()):
            self._ungathered, self._swept_at = self._ungathered & lying, self._context.table.now
        found = self._find()
        for key, followed in list(self.followed.items()):
            if key not in found:
                self._miss(followed)

    def look(self, sight: Sight) -> None:
        found = self._find()
        for key, cards in found.items():
            self._see(self._follow(key, cards, found), cards)
        fresh = [each for each in self.followed.values() if each.evidence is None]
        whole = [each for each in fresh if self._unclear(each) is None and self._is_ripe(each)]
        # A last set ends the hand, so whatever lay there before it must be asked about now or never.
        ending = any(
            self.game.next_set_ends_play(self._context.state, nearest_first(self._gaps(each))[0])
            for each in whole
        )
        for each in fresh:
            earlier = ending and each.changed_at < whole[0].changed_at and self.sure_of(each.cards)
            if earlier or self._is_ripe(each):
                self._log(each, sight)

    def _find(self) -> dict[tuple[str, bool], list[Lying]]:
        table, found = self._context.table, {}
        loose = [card for card in table.ignored if (mark := table.marks.of(card)) and mark.loose]
        # Cards that were said not to be a set count again once the rest of it has come.
        for cards in self.grouped(table.cards + loose).values() if loose else ():
            if len(cards) >= self.game.size:
                table.heed(card for card in cards if card in loose)
        for name, cards in self.grouped(table.cards).items():
            first = self.followed.get((name, False))
            known = first.cards if first and first.evidence is not None else []
            apart = [card for card in cards if not table.near(card, known, TOUCHING)]
            if known and self.game.size <= len(apart) < len(cards):
                found[name, True], cards = apart, [card for card in cards if card not in apart]
            found[name, False] = groups.best_of(cards, self.game.size)
        for followed in list(self.followed.values()):
            if (followed.name, followed.second) not in found and not self.sure_of(followed.lying):
                same = next(filter(None, map(table.in_place_of, followed.lying)), None)
                key = next((key for key in found if same in found[key] and key not in self.followed), None)
                if key and followed.evidence not in self._context.log.stored:
                    self.rename(followed, key[0])
        return found

    def _follow(self, key: tuple[str, bool], cards: list[Lying], found: dict[Any, list[Lying]]) -> Followed:
        context, (name, second) = self._context, key
        now = context.table.handled_at(context.table.now)
        followed = self.followed.get(key)
        if followed and not self._is_another(followed, cards):
            return followed
        new = self.followed[key] = Followed(name, now, now, second=second)
        laid = self.game.holder(context.state, name) is not None
        if laid and not (followed or second or name in self._swept):
            new.evidence = None if context.log.waiting(Swept) else 0
        elif context.table.fresh and name in self.game.sets_of_last_deal(context.match.course):
            new.left_over = True
        elif not context.table.lasted(self._swept_at, GATHERING_S) and not self.of_this_hand():
            odd = sum(len(each) < self.game.size for each in found.values())
            new.thrown_in, new.left_over = True, odd >= A_SPILT_HAND
        return new

    def _is_another(self, followed: Followed, cards: list[Lying]) -> bool:
        """Whether a set that had been taken up has come down before somebody else."""
        table = self._context.table
        if (
            followed.left_at is None
            or not self.is_whole(followed)
            or not table.lasted(followed.left_at, AWAY_S)
        ):
            return False
        seat = nearest_first(distances(middle(cards), table.seats, table.aspect))[0]
        return len(cards) >= self.game.size and costs.place(self._gaps(followed)[seat]) > MARGIN

    def _see(self, followed: Followed, cards: list[Lying]) -> None:
        table, log = self._context.table, self._context.log
        was_away = followed.left_at is not None and table.lasted(followed.left_at, AWAY_S)
        if {card.id for card in cards} != {card.id for card in followed.lying}:
            followed.changed_at = table.handled_at(table.now)
        followed.lying, followed.left_at = cards, None
        laid = next((each for each in log.waiting(SetLaid) if each.id == followed.evidence), None)
        if laid and groups.worth(cards, self.game.size) < groups.worth(followed.cards, self.game.size):
            return
        followed.cards = cards
        if laid and laid.seat is None:
            seen = self._describe(followed)
            if not laid.unclear and sorted(costs.place(gap) for gap in laid.gaps)[1] > MARGIN:
                del seen["gaps"], seen["arm"]  # It is plainly one player's, wherever it is pushed now.
            amended = log.amend(laid, **seen)
            if was_away and laid.unclear:
                log.move(log.amend(amended, at=followed.changed_at, took=followed.changed_at - laid.at))

    def _miss(self, followed: Followed) -> None:
        context, table = self._context, self._context.table
        followed.lying = []
        if followed.evidence is None:
            self.forget(followed.name, followed.second)
            return
        hidden = any(card.face == followed.name for card in table.everything) and not followed.second
        just_left = followed.left_at is None or not table.lasted(followed.left_at, AWAY_S)
        backs = (back for back in table.backs if table.time(back.since) > followed.begun_at)
        turned_down = just_left and any(table.near(back, followed.cards, TOUCHING) for back in backs)
        if hidden or turned_down:
            followed.left_at = None
            return
        followed.left_at = table.now if followed.left_at is None else followed.left_at
        laid = next((each for each in context.log.of(SetLaid) if each.id == followed.evidence), None)
        if laid and laid.seat is None and self._was_taken_back(followed, laid, followed.left_at):
            context.log.remove([laid])
            self.forget(followed.name, followed.second)

    def _was_taken_back(self, followed: Followed, laid: SetLaid, left_at: float) -> bool:
        context = self._context
        if followed.second and self.followed.get((followed.name, False), followed).lying:
            return True
        if self.is_whole(followed) and not self.game.can_be_taken_back:
            return False
        others = [each for each in self.of_this_hand() if each is not followed]
        alone = all(each.left_at is None or abs(each.left_at - left_at) > STRAIGHT_BACK_S for each in others)
        straight_back = left_at - laid.at <= STRAIGHT_BACK_S and laid.id not in context.asked
        gathered = followed.thrown_in and not others and left_at - laid.at <= GATHERING_S
        return ((straight_back and alone) or gathered) and context.table.stays_away(left_at)

    def _is_ripe(self, followed: Followed) -> bool:
        table, unclear = self._context.table, self._unclear(followed)
        if unclear is None:
            hands_at_work = followed.thrown_in and bool(table.view and table.view.visits)
            return not hands_at_work or table.lasted(followed.changed_at, STILL_S)
        covered = followed.thrown_in or followed.left_over or table.stirring_at(followed.lying)
        return table.lasted(
            followed.changed_at, COVERED_S if covered else AWAY_S if self.is_whole(followed) else STILL_S
        )

    def _log(self, followed: Followed, sight: Sight) -> None:
        table, log = self._context.table, self._context.log
        began = followed.begun_at
        at = followed.changed_at if self.is_whole(followed) else began
        rivals = (each.at for each in log.waiting(SetLaid) if at - RIVAL_S < each.at <= at)
        laid = SetLaid(
            **self._describe(followed), took=at - min(began, *rivals, at), ms=table.ms, at=at, sight=sight
        )
        followed.evidence = log.add(laid).id

    def _describe(self, followed: Followed) -> dict[str, Any]:
        cards, sure = followed.cards, self.sure_of(followed.cards)
        return {
            "name": followed.name,
            "second": followed.second,
            "gaps": self._gaps(followed),
            "arm": self._context.table.whose_arm(max(cards, key=lambda card: card.since).reach),
            "sure": sure,
            "guesses": () if sure else groups.likely_sets(cards),
            "unclear": self._unclear(followed),
        }

    def _gaps(self, followed: Followed) -> tuple[float, ...]:
        table = self._context.table
        gaps = distances(middle(followed.cards), table.seats, table.aspect)
        return tuple(round((gap - min(gaps)) / max(1.0, min(gaps) / OWN_GROUND), 2) for gap in gaps)

    def _unclear(self, followed: Followed) -> UnclearSet | None:
        if not self.is_whole(followed):
            return PARTS_OF_A_SET[: len(followed.cards)][-1]
        if followed.left_over:
            return UnclearSet.LEFT_OVER
        return UnclearSet.SCATTERED if groups.scattered(self._context.table, followed.cards) else None
