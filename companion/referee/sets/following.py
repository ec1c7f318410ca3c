"""Follows each set from its first card until it leaves the table, and logs it once it has lain a while."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from companion.referee.context import RefereeContext
from companion.referee.evidence import Answered, BySeat, Sight
from companion.referee.places import OWN_GROUND, distances, middle, nearest_first
from companion.referee.sets import groups
from companion.referee.sets.evidence import PARTS_OF_A_SET, SetLaid, Swept, UnclearSet
from companion.referee.sets.game import SetGame
from companion.referee.sets.groups import TOGETHER, TOUCHING
from companion.rules.game import S
from vision.view import TableCard

RIVAL_S = 1.0
"""The longest that a set waits for another part of the table to be read, which may hold a second set."""
TOGETHER_S = 0.5
"""Sets that are read this close in time came together, as parts of the table settle frames apart."""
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
DEALING_S = 25.0
"""Few players have dealt again and made up a set so soon after a sweep."""
ELSEWHERE = 0.12
"""Table heights. A set that is this much nearer to another seat than to its own lies before that one."""
MOVED_S = 1.0
"""A set that has been pushed along counts as lying in its new place after this long."""
A_SPILT_HAND = 3
"""Odd cards of so many different sets, face up at once, are a hand that has been thrown in."""


@dataclass
class FollowedSet:
    name: str
    begun_at: float
    changed_at: float
    cards: list[TableCard] = field(default_factory=list)
    """The best sight of it so far."""
    lying: list[TableCard] = field(default_factory=list)
    left_at: float | None = None
    evidence: int | None = None
    """The id of its evidence."""
    second: bool = False
    left_over: bool = False
    thrown_in: bool = False
    """It is a hand's first set, and came while the last hand was still being gathered."""


class Sets(Generic[S]):
    def __init__(self, context: RefereeContext[S], game: SetGame[S]) -> None:
        self._context, self.game = context, game
        self.followed: dict[tuple[str, bool], FollowedSet] = {}
        """By name, and whether it is a second copy. Only those since the last sweep."""
        self._swept_at = -GATHERING_S
        self._swept: set[str] = set()
        """The sets that went with the last sweep, if it is still in question."""
        self._stayed: dict[str, float] = {}
        """When each set that outlasted it was last seen. One that then turns up elsewhere may be new."""
        self._ungathered: set[int] = set()
        """The ids of the cards that it left lying. The gathering goes on while they go."""
        self.expect_scored()

    def expect_scored(self) -> None:
        """Start afresh from the log, as after a restart."""
        now = self._context.table.now
        self.followed, self._swept = {}, set()
        for each in self._context.log.entries:
            if isinstance(each, Swept):
                self.close(())
            elif isinstance(each, SetLaid) and each.gaps:
                followed = FollowedSet(each.name, now, now, evidence=each.id, second=each.second)
                self.followed[each.name, each.second] = followed

    def close(self, left_over: Iterable[str], stayed: Iterable[str] = ()) -> None:
        """The table has been swept: what lies there from now on is new."""
        now, self._stayed = self._context.table.now, dict.fromkeys(stayed, self._context.table.now)
        self._swept, self._swept_at = {each.name for each in self.of_this_hand()}, now
        self._ungathered = self._lying_ids()
        self.followed = {(name, False): FollowedSet(name, now, now, left_over=True) for name in left_over}

    def of_this_hand(self) -> list[FollowedSet]:
        """The sets that have been scored, or have been seen whole."""
        log, state = self._context.log, self._context.state
        return [
            each
            for each in self.followed.values()
            if (laid := log.get(each.evidence, SetLaid))
            if not laid.unclear
            or (self._is_answered(laid) and self.game.holder(state, laid.name) is not None)
        ]

    @property
    def all_are_back(self) -> bool:
        return bool(self._swept) and self._swept <= {
            each.name for each in self.followed.values() if self.is_whole(each)
        }

    def is_whole(self, followed: FollowedSet) -> bool:
        return len(followed.cards) >= self.game.size

    def grouped(self, cards: Sequence[TableCard]) -> dict[str, list[TableCard]]:
        return groups.grouped(self._context.table, cards, self.game)

    def sure_of(self, cards: Sequence[TableCard]) -> bool:
        return groups.sure_of(cards, self.game.size)

    def of(self, laid: SetLaid) -> FollowedSet | None:
        return next((each for each in self.followed.values() if each.evidence == laid.id), None)

    def forget(self, name: str, second: bool = False) -> None:
        self.followed.pop((name, second), None)

    def rename(self, followed: FollowedSet, name: str) -> None:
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

    def look_closer(self) -> None:
        """After a hand, nothing new counts, but a set that was in doubt may be spread out or read better."""
        for key, cards in self._find().items():
            followed = self.followed.get(key)
            laid = self._context.log.get(followed.evidence, SetLaid) if followed else None
            if followed and laid and (laid.unclear or not laid.sure):
                self._see(followed, cards)

    def look(self, sight: Sight) -> None:
        table = self._context.table
        self._stayed |= {card.face: table.now for card in table.ignored if card.face in self._stayed}
        found = self._find()
        for key, cards in found.items():
            self._see(self._follow(key, cards, found), cards)
        fresh = [each for each in self.followed.values() if each.evidence is None]
        whole = [each for each in fresh if self._unclear(each) is None and self._has_lain_long_enough(each)]
        # A last set ends the hand, so whatever lay there before it must be asked about now or never.
        ending = any(
            self.game.next_set_ends_play(self._context.state, nearest_first(self._gaps(each))[0])
            for each in whole
        )
        for each in (each for each in fresh if not self._is_spilt(each, fresh)):
            earlier = ending and each.changed_at < whole[0].changed_at and self.sure_of(each.cards)
            if earlier or self._has_lain_long_enough(each):
                self._log(each, sight)

    def _is_spilt(self, followed: FollowedSet, fresh: Sequence[FollowedSet]) -> bool:
        odd = [each for each in fresh if not self.is_whole(each)]
        near = (each for each in odd if self._context.table.near(followed.cards[0], each.cards, TOGETHER))
        return followed in odd and len(list(near)) >= A_SPILT_HAND

    def _find(self) -> dict[tuple[str, bool], list[TableCard]]:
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
                if key and not self.sure_of(followed.cards):
                    self.rename(followed, key[0])
        return found

    def _follow(
        self, key: tuple[str, bool], cards: list[TableCard], found: dict[Any, list[TableCard]]
    ) -> FollowedSet:
        context, (name, second) = self._context, key
        now = context.table.handled_at(context.table.now)
        followed = self.followed.get(key)
        if followed and not self._is_another(followed, cards):
            return followed
        new = self.followed[key] = FollowedSet(name, now, now, second=second)
        of_last_deal = context.table.fresh and name in self.game.sets_of_last_deal(context.odds.leader.trail)
        if of_last_deal or self._has_just_gone(name):
            new.left_over = True
        elif not context.table.lasted(self._swept_at, GATHERING_S) and not self.of_this_hand():
            odd = sum(len(each) < self.game.size for each in found.values())
            new.thrown_in, new.left_over = True, odd >= A_SPILT_HAND
        return new

    def _has_just_gone(self, name: str) -> bool:
        table = self._context.table
        return name in self._stayed and 0 < table.now - self._stayed[name] < AWAY_S

    def _is_another(self, followed: FollowedSet, cards: list[TableCard]) -> bool:
        """Whether a set that had been taken up has come down before somebody else."""
        table = self._context.table
        if (
            followed.left_at is None
            or not self.is_whole(followed)
            or not table.lasted(followed.left_at, AWAY_S)
        ):
            return False
        seat = nearest_first(distances(middle(cards), table.seats, table.aspect))[0]
        return len(cards) >= self.game.size and self._gaps(followed)[seat] > ELSEWHERE

    def _see(self, followed: FollowedSet, cards: list[TableCard]) -> None:
        table, log = self._context.table, self._context.log
        was_away = followed.left_at is not None and table.lasted(followed.left_at, AWAY_S)
        if {card.id for card in cards} != {card.id for card in followed.lying}:
            followed.changed_at = table.handled_at(table.now)
        followed.lying, followed.left_at = cards, None
        laid = log.get(followed.evidence, SetLaid)
        if laid and groups.worth(cards, self.game.size) < groups.worth(followed.cards, self.game.size):
            return
        followed.cards = cards
        if laid and (laid.unclear or not laid.sure) and len(cards) >= laid.cards:
            log.amend(laid, **self._describe(followed, laid))
            if was_away and laid.unclear and not self._is_answered(laid):
                log.amend(laid, took=followed.changed_at - laid.at)
                log.postpone(log.get(laid.id, SetLaid) or laid, followed.changed_at)
        elif laid and self.is_whole(followed) and table.lasted(followed.changed_at, MOVED_S):
            self._follow_move(followed, laid)

    def _follow_move(self, followed: FollowedSet, laid: SetLaid) -> None:
        """Where a set comes to stay says more than where it first stopped."""
        gaps, log = self._gaps(followed), self._context.log
        log.amend(laid, left_alone=False)
        if max(abs(now - was) for now, was in zip(gaps, laid.moved_to or laid.gaps, strict=True)) > ELSEWHERE:
            log.amend(laid, moved_to=gaps, moved_by=self._arm(followed))

    def _is_answered(self, laid: SetLaid) -> bool:
        return any(each.about == laid.id and each.says for each in self._context.log.since(laid.at, Answered))

    def _miss(self, followed: FollowedSet) -> None:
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
        laid = context.log.get(followed.evidence, SetLaid)
        if laid and not self._is_answered(laid) and self._was_taken_back(followed, laid, followed.left_at):
            context.log.remove([laid])
            self.forget(followed.name, followed.second)
        elif laid and self.game.can_be_taken_back and table.lasted(followed.left_at, GATHERING_S):
            others = [each for each in self.of_this_hand() if each is not followed]
            context.log.amend(laid, left_alone=bool(others) and all(each.lying for each in others))

    def _was_taken_back(self, followed: FollowedSet, laid: SetLaid, left_at: float) -> bool:
        context = self._context
        if followed.second and self.followed.get((followed.name, False), followed).lying:
            return not self.is_scored(laid)
        if self.is_whole(followed) and not self.game.can_be_taken_back:
            return False
        others = [each for each in self.of_this_hand() if each is not followed]
        alone = all(each.left_at is None or abs(each.left_at - left_at) > STRAIGHT_BACK_S for each in others)
        straight_back = left_at - laid.at <= STRAIGHT_BACK_S
        gathered = followed.thrown_in and not others and left_at - laid.at <= GATHERING_S
        return ((straight_back and alone) or gathered) and context.table.stays_away(left_at)

    def is_scored(self, laid: SetLaid) -> bool:
        return any(each.evidence.id == laid.id for each in self._context.odds.leader.trail.back())

    def _has_lain_long_enough(self, followed: FollowedSet) -> bool:
        table, unclear = self._context.table, self._unclear(followed)
        if unclear is None:
            hands_at_work = followed.thrown_in and bool(table.view and table.view.visits)
            return not hands_at_work or table.lasted(followed.changed_at, STILL_S)
        covered = followed.thrown_in or followed.left_over or table.stirring_at(followed.lying)
        return table.lasted(
            followed.changed_at, COVERED_S if covered else AWAY_S if self.is_whole(followed) else STILL_S
        )

    def _log(self, followed: FollowedSet, sight: Sight) -> None:
        table, log = self._context.table, self._context.log
        began = followed.begun_at
        at = followed.changed_at if self.is_whole(followed) else began
        # The reach that showed a sweep may have brought this set, which still belongs after it.
        at = max([at, *(each.at + 0.01 for each in log.of(Swept)[-1:])])
        rivals = (
            each.at for each in log.since(at - TOGETHER_S - RIVAL_S * table.busy, SetLaid) if each.at <= at
        )
        laid = self.game.evidence(
            **self._describe(followed),
            took=round(at - min(began, *rivals, at), 3),
            soon=any(not each.between_hands for each in log.since(at - DEALING_S, Swept)),
            ms=table.ms,
            at=at,
            sight=sight,
        )
        followed.evidence = log.add(laid).id

    def _describe(self, followed: FollowedSet, earlier: SetLaid | None = None) -> dict[str, Any]:
        cards, sure = followed.cards, self.sure_of(followed.cards)
        return {
            "name": followed.name,
            "second": followed.second,
            "cards": len(cards),
            "gaps": self._gaps(followed),
            "arm": self._arm(followed) or (earlier.arm if earlier else ()),
            "sure": sure,
            "guesses": () if sure else groups.likely_sets(cards),
            "unclear": self._unclear(followed),
        }

    def _arm(self, followed: FollowedSet) -> BySeat:
        return self._context.table.whose_arm(max(followed.cards, key=lambda card: card.since).reach)

    def _gaps(self, followed: FollowedSet) -> tuple[float, ...]:
        table = self._context.table
        gaps = distances(middle(followed.cards), table.seats, table.aspect)
        return tuple(round((gap - min(gaps)) / max(1.0, min(gaps) / OWN_GROUND), 2) for gap in gaps)

    def _unclear(self, followed: FollowedSet) -> UnclearSet | None:
        if not self.is_whole(followed):
            return PARTS_OF_A_SET[: len(followed.cards)][-1]
        if followed.left_over:
            return UnclearSet.LEFT_OVER
        return UnclearSet.SCATTERED if groups.scattered(self._context.table, followed.cards) else None
