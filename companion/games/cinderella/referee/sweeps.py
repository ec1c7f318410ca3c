"""Notices that a hand's sets have been gathered up."""

from companion.games.cinderella.referee.game import GAME
from companion.games.cinderella.rules.model import FINALS, State
from companion.referee.context import RefereeContext
from companion.referee.evidence import Answered, Sight
from companion.referee.sets.evidence import Swept
from companion.referee.sets.following import AWAY_S, GATHERING_S, Sets

GATHERED = 2
"""With so many of a hand's sets long gone, the table has been cleared. One may just be picked up."""


class Sweeps:
    def __init__(self, context: RefereeContext[State], sets: Sets[State]) -> None:
        self._context, self._sets = context, sets
        self._last_seen: dict[str, float] = {}
        """When any card of each of the last hand's sets lay there."""
        self._lay_at_the_end: set[str] = set()
        """Those of them that have been seen since that hand ended."""

    @property
    def old_sets_lie_there(self) -> bool:
        """Any that shows as many cards as it did, which is only one if it was squared up."""
        table, old = self._context.table, self._old()
        shown = {each.name: len(each.cards) for each in self._sets.followed.values() if each.cards}
        lying = self._sets.grouped(table.everything).items()
        whole = {name for name, cards in lying if len(cards) >= min(GAME.size, shown.get(name, GAME.size))}
        self._lay_at_the_end |= whole & old
        # Those that long outlast the gathering were forgotten, or are only thought to be under a hand.
        return bool(whole & old) and len(self._lay_at_the_end - old) < GATHERED

    def _old(self) -> set[str]:
        """The last hand's sets, but for those that went so long ago that they may have been dealt again."""
        table, laid = self._context.table, GAME.sets_of_last_deal(self._context.odds.leader.trail)
        lying, seen = self._sets.grouped(table.everything), self._last_seen
        gone = {name for name in seen if table.now - seen[name] > GATHERING_S}
        self._last_seen = {
            name: table.now if name in lying and name not in gone else seen.get(name, table.now)
            for name in laid
        }
        return laid - gone

    def look_in_mid_hand(self) -> None:
        log, table, sets = self._context.log, self._context.table, self._sets.of_this_hand()
        self._last_seen, self._lay_at_the_end = {}, set()
        last = log.of(Swept)[-1:] if self._sets.all_are_back else []
        if last and not last[0].between_hands and not self._was_said_to_end_the_hand(last[0]):
            log.remove(last)
        left = [each.left_at for each in sets if each.left_at is not None]
        back = any(card.face == each.name for each in sets for card in table.cards)
        if (
            sets
            and not back
            and len(left) == len(sets)
            and (table.lasted(max(left), AWAY_S) or self._another_set_came())
        ):
            log.add(Swept(at=max(left), sight=Sight.CARDS))
            self._sets.close(())

    def _was_said_to_end_the_hand(self, sweep: Swept) -> bool:
        """Then the same sets on the table are a new hand's, and have not just been put back."""
        answers = self._context.log.since(sweep.at - 1e-6, Answered)
        return next((fact.hand for each in answers for fact in each.says if fact.hand), "on") != "on"

    def _another_set_came(self) -> bool:
        table = self._context.table
        return any(len(cards) >= GAME.size for cards in self._sets.grouped(table.cards).values())

    def clear(self) -> None:
        """After a hand. What is left of it is ignored, but a new whole set may have been laid early."""
        table, old, newcomers = self._context.table, self._old(), []
        self._last_seen, self._lay_at_the_end = {}, set()
        for name, cards in self._sets.grouped(table.cards).items():
            if name in old or len(cards) < GAME.size:
                table.ignore(cards, loose=name not in old, only_there=name in old)
            else:
                newcomers.append(name)
        table.ignore(card for card in table.cards if card.face in FINALS)
        self._context.log.add(Swept(between_hands=True, at=table.handled_at(table.now), sight=Sight.CARDS))
        self._sets.close(newcomers, stayed=old & self._sets.grouped(table.everything).keys())
