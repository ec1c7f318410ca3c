"""Notices sets as they come and go, and keeps one deal's cards out of the next."""

from collections.abc import Sequence

from companion.match import Change, Clock, Match, Step
from companion.referee.cinderella.claim import RIVAL_S, Claim, Doubt, lay_after_passes
from companion.referee.cinderella.clearing import Clearing
from companion.referee.cinderella.groups import IN_A_SET, TOUCHING, grouped
from companion.referee.cinderella.swept import Swept
from companion.referee.matters import By, Matter, Outcome, Verdict
from companion.referee.passes import Passing, passes_to
from companion.referee.places import middle, owners
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.rules.cinderella.model import Lay, State
from companion.rules.moves import Move, Seat, Titles
from vision.facts import Point
from vision.view import Lying

STILL_S = 5.0
"""One or two cards that lie this long are not a set being laid: they may be a set squared up."""
COVERED_S = 15.0
"""They are asked about by now, even if a hand, or the fan that it holds, still hides the rest."""
SWEEP_S = 20.0
"""Time to gather every set up. Over longer, players are turning their sets down as they go."""
AWAY_S = 3.0
"""A set that has been off the table this long was taken up, not pushed along."""


class _TurnEnded(Passing[State]):
    """A player who lays a set then passes two cards, and may press for that though the turn has moved."""

    def judge(self) -> Verdict:
        course = self.scene.match.course
        last = course.moves[-1] if course.moves else None
        just_laid = isinstance(last, Lay) and last.seat == self.seat != course.state.turn
        return Outcome.DONE if just_laid and course.state.options.turns == "strict" else super().judge()


class CinderellaReferee(Referee[State]):
    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        super().__init__(match, seats, title, clock)
        self._begun: dict[str, Claim] = {}
        """Sets that are not worth a move or a question yet."""
        self._last_seen: dict[str, float] = {}
        """When each scored set of this hand last lay on the table."""
        self._swept: Swept | None = None
        self._clearing = Clearing(self._scene, self._notes.get("cleared"))

    @property
    def notice(self) -> Question | None:
        swept = self._swept
        if self._table.view is None or self.match.state.over:
            return None
        if self._clearing.showing:
            detail = "I score nothing until the last hand's sets are gone."
            return Question("Clear the table", (Choice("Carry on", self._carry_on),), detail)
        if swept is None or swept.dropped or swept in self._queue or self._claims():
            return None
        return swept.ask() if self._table.lasted(swept.since, AWAY_S) else None

    @property
    def unsure(self) -> bool:
        begun = self._begun.values() if self._table.view else ()
        return super().unsure or any(claim.unsure for claim in begun)

    def _press(self, seat: Seat | None, long: bool, by: By) -> None:
        match = self.match
        turn_is_known = match.manner.press_to_pass or not match.rules.silent_passes(match.state)
        if seat is not None or turn_is_known:
            super()._press(seat, long, by)

    def _passing(self, seat: Seat | None, by: By | None, at: float | None) -> Passing[State]:
        return _TurnEnded(self._scene, seat, by, at)

    def _check(self, move: Move) -> Matter[State] | None:
        if not isinstance(move, Lay) or not self.match.course.refusal(move):
            return None
        lay_after_passes(self.match.course, move)
        claim = Claim(self._scene, move.set, move)
        claim.see([])
        return claim

    def _follow(self, change: Change[State]) -> None:
        before, after = change.before.state, change.after.state
        if change.step is Step.PLAY and isinstance(change.added[-1], Lay):
            for claim in self._begun.values():
                claim.overtaken_by = claim.overtaken_by or change.added[-1]
        if change.step is not Step.PLAY:
            kept = {move.set for move in change.added if isinstance(move, Lay) and not move.aside}
            for name in {move.set for move in change.removed if isinstance(move, Lay)} - kept:
                self._table.ignore_face(name, IN_A_SET)
        if after.deals != before.deals:
            swept = self._swept is not None and not self._swept.dropped
            self._begun, self._last_seen, self._swept = {}, {}, None
            self._clearing.follow_deal(after.deals > before.deals, swept)
            self._note("cleared", self._clearing.cleared)

    def _carry_on(self) -> None:
        self._finish_clearing()
        self._look()

    def _finish_clearing(self) -> list[str]:
        newcomers = self._clearing.finish()
        self._note("cleared", self._clearing.cleared)
        return newcomers

    def _look(self) -> None:
        if self._clearing.due and self._clearing.holds_up_play():
            return
        newcomers = self._finish_clearing() if self._clearing.due else []
        self._heed_loose_cards()
        groups = grouped(self._table, self._table.cards)
        self._follow_claims(groups)
        self._follow_scored_sets(groups)
        self._follow_sweep()
        for name in groups:
            if name not in self._begun:
                self._begun[name] = Claim(self._scene, name)
                if name in newcomers or self._clearing.may_be_left_over(name, groups):
                    self._begun[name].doubt = Doubt.LEFT_OVER
        self._begun = {name: claim for name, claim in self._begun.items() if name in groups}
        for name, claim in self._begun.items():
            if not claim.whole or len(groups[name]) < IN_A_SET:
                claim.cards = []
            claim.see(groups[name])
        self._raise_claims()

    def _heed_loose_cards(self) -> None:
        """Cards that were said not to be a set count again once the rest of it has come."""
        table = self._table
        loose = [card for card in table.ignored if (mark := table.marks.of(card)) and mark.loose]
        for cards in grouped(table, table.cards + loose).values() if loose else ():
            if len(cards) >= IN_A_SET:
                table.heed(card for card in cards if card in loose)

    def _claims(self) -> list[Claim]:
        return [matter for matter in self._queue if isinstance(matter, Claim) and matter.pending]

    def _follow_claims(self, groups: dict[str, list[Lying]]) -> None:
        """Give each queued claim its cards, and take those out of `groups`."""
        table = self._table
        for claim in sorted(self._claims(), key=lambda claim: not claim.lying):
            cards = groups.get(claim.name, [])
            if claim.repeat:
                holder = self.match.state.hand.holder(claim.name)
                claim.dropped |= len(cards) == IN_A_SET and owners(middle(cards), self.seats) == [holder]
                cards = [card for card in cards if table.near(card, claim.cards, TOUCHING)]
            elif cards and not claim.lying and claim.cards and table.lasted(claim.gone_at, AWAY_S):
                elsewhere = owners(middle(cards), self.seats)[0] not in claim.seats
                cards = [] if elsewhere or self._swept else cards
            elif not cards and claim.unsure:
                cards = self._read_anew(claim, groups)
            if cards and not claim.lying and not claim.whole:
                meanwhile = [each for each in self._claims() if each.begun_at > claim.gone_at]
                self._make_rivals([claim, *meanwhile])
            claim.see(cards)
            if cards:
                del groups[claim.name]

    def _read_anew(self, claim: Claim, groups: dict[str, list[Lying]]) -> list[Lying]:
        """If the camera now takes its cards for another set, the claim keeps its place under that name."""
        same = next(filter(None, map(self._table.in_place_of, claim.lying)), None)
        claim.name = next((name for name in groups if same in groups[name]), claim.name)
        claim.dropped |= same is not None and claim.name not in groups
        return groups.get(claim.name, [])

    def _make_rivals(self, claims: list[Claim]) -> None:
        rivals = list(dict.fromkeys(rival for claim in claims for rival in claim.rivals or [claim]))
        for claim in rivals:
            claim.rivals = rivals

    def _follow_scored_sets(self, groups: dict[str, list[Lying]]) -> None:
        """Take the scored sets out of `groups`, but for one that seems to have been laid a second time."""
        table, hand = self._table, self.match.state.hand
        present = {card.face for card in table.everything}.union(groups)
        for name in hand.laid:
            cards = sorted(groups.pop(name, []), key=lambda card: (not card.sure, card.since, card.id))
            away = name in self._last_seen and table.lasted(self._last_seen[name], AWAY_S)
            older, newest = cards[:-IN_A_SET], cards[-IN_A_SET:]
            apart = older and not any(table.near(card, older, TOUCHING) for card in newest)
            back = away and len(cards) >= IN_A_SET
            if self._swept and len(cards) >= IN_A_SET:
                self._ask_about_sweep()
            elif apart or len(older) >= IN_A_SET:
                self._raise_repeat(name, newest)
            elif back and hand.holder(name) not in owners(middle(cards), self.seats):
                self._raise_repeat(name, cards)
            if name in present:
                self._last_seen[name] = table.now

    def _follow_sweep(self) -> None:
        """Whether the sets of several players have all gone, and at much the same time."""
        hand = self.match.state.hand
        seen = {name: at for name, at in self._last_seen.items() if name in hand.laid}
        if self._swept is None:
            gone = len({hand.holder(name) for name in seen}) > 1 and max(seen.values()) < self._table.now
            if gone and max(seen.values()) - min(seen.values()) < SWEEP_S:
                self._swept = Swept(self._scene)
        elif self._swept.dropped:
            self._swept, self._last_seen = None, {}
        elif seen and all(at == self._table.now for at in seen.values()):
            self._swept.drop()

    def _ask_about_sweep(self) -> None:
        """Sets that were queued before the sweep go first: one of them may have ended the hand."""
        if self._swept and not self._swept.dropped and self._swept not in self._queue:
            self._queue.append(self._swept)

    def _raise_repeat(self, name: str, cards: list[Lying]) -> None:
        claim = Claim(self._scene, name)
        claim.repeat = True
        claim.see(cards)
        self._enqueue([claim])

    def _raise_claims(self) -> None:
        table, state = self._table, self.match.state
        whole = [claim for claim in self._begun.values() if claim.whole and not claim.doubt]
        # A last set ends the hand, so whatever lay there before it must be asked about now or never.
        ending = any(state.is_on_last_set(claim.seats[0]) for claim in whole)
        for claim in list(self._begun.values()):
            wait = STILL_S if not claim.whole else AWAY_S
            wait = COVERED_S if table.stirring_at(claim.lying) else wait
            earlier = ending and claim.changed_at < table.now and not claim.unsure
            if claim not in whole and (earlier or table.lasted(claim.changed_at, wait)):
                later = [each for each in self._claims() if each.begun_at > claim.begun_at and not each.asked]
                self._queue.insert(self._queue.index(later[0]) if later else len(self._queue), claim)
                del self._begun[claim.name]
        if whole:
            self._raise_whole(whole)

    def _raise_whole(self, claims: list[Claim]) -> None:
        """A set still in the queue is a rival if it came a moment ago, or while these were being laid."""
        begun_at = min(claim.begun_at for claim in claims)
        rivals = [
            claim
            for claim in self._claims()
            if claim.whole and (claim.begun_at > begun_at or self._table.now - claim.begun_at < RIVAL_S)
        ]
        self._make_rivals(rivals + claims)
        self._ask_about_sweep()
        passes = len(passes_to(self.match.state, claims[0].seats[0]))
        for claim in claims:
            del self._begun[claim.name]
        self._enqueue(claims, passes if passes <= len(self._held()) else 0)
