"""Follows Misfitz's cards as they come and go, and the buttons that move the turn between them."""

from collections.abc import Sequence

from companion.match import Change, Clock, Match, Step
from companion.referee.matters import By, Matter
from companion.referee.misfitz import arrivals, laying
from companion.referee.misfitz.credit import Recredit, last_card
from companion.referee.misfitz.drawing import Draws, Drew
from companion.referee.misfitz.offer import Offer
from companion.referee.misfitz.pool import PoolCheck
from companion.referee.misfitz.vanished import Vanished
from companion.referee.misfitz.wrong_card import TakenBack
from companion.referee.passes import passes_to
from companion.referee.questions import Choice, Question
from companion.referee.referee import Referee
from companion.rules.misfitz.model import FIGURES, PARTS, Figure, Play, State, WrongCard, cards_of, figure_of
from companion.rules.moves import IllegalMove, Move, Pass, Seat, Titles, check_seat
from companion.rules.words import sentence
from vision.facts import Point
from vision.view import Lying

REMARK_S = 5.0
"""How long the screen says why a press did nothing."""
CARRIED_OFF = 2.0
"""Card lengths. What is left of a figure this far from where it lay is the top of a trick."""


class MisfitzReferee(Referee[State]):
    def __init__(self, match: Match[State], seats: Sequence[Point], title: Titles, clock: Clock) -> None:
        super().__init__(match, seats, title, clock)
        self._draws, self._pool = Draws(self._refuse), PoolCheck()
        self._known: set[tuple[int, str]] = set()
        """The id and face of each card in the last view."""
        seen = (move for move in match.course.moves if isinstance(move, Play) and move.by == "camera")
        self._figures: dict[str, list[Lying]] = {figure_of(move.card): [] for move in seen}
        """Where each figure lay in the last view. At first, only which ones the camera has seen."""
        self._remark: tuple[str, float] | None = None

    @property
    def drawn_armed(self) -> bool:
        return self._draws.armed is not None

    @property
    def pool_agrees(self) -> bool | None:
        return self._checked_pool().agrees

    @property
    def notice(self) -> Question | None:
        if self._remark and self._scene.clock() < self._remark[1]:
            return Question(self._remark[0], (Choice("OK", self._forget_remark),))
        return self._checked_pool().notice

    @property
    def can_credit(self) -> tuple[Seat, ...]:
        last = last_card(self.match.course)
        return tuple(seat for seat in self.match.state.seats if seat != last[1].seat) if last else ()

    def credit(self, seat: Seat) -> None:
        """Move the credit for the last card, and replay what followed it."""
        if seat in self.can_credit:
            self._submit(Recredit(self._scene, seat), 0)

    def _checked_pool(self) -> PoolCheck:
        view, state = self._table.view, self.match.state
        in_play = self.match.manner.real_counters and not state.over
        # While a question holds moves back, the real counters are rightly ahead of the ledger.
        held_up = self.question is not None
        self._pool.compare(
            state.pool, view.pool if view and in_play and not held_up else None, self._table.now
        )
        return self._pool

    def _refuse(self, refusal: IllegalMove) -> None:
        self._remark = sentence(refusal.sentence(self._scene.title)), self._scene.clock() + REMARK_S

    def _forget_remark(self) -> None:
        self._remark = None

    def _press(self, seat: Seat | None, long: bool, by: By) -> None:
        last = self._queue[-1] if self._queue else None
        if not long:
            super()._press(seat, long, by)
        elif isinstance(last, Offer) and seat in (None, last.suspect, last.seat):
            last.take_as_drawn(last.suspect if seat is None else seat)
            self._advance()
        else:
            self._submit(Drew(self._scene, seat, by, self._draws), len(self._queue))

    def _check(self, move: Move) -> Matter[State] | None:
        if not isinstance(move, Play | Figure):
            return None
        state = self.match.state
        check_seat(move.seat, len(state.names))
        if refusal := laying.refusal(self.match.course.then(*passes_to(state, move.seat)).state, move):
            raise refusal
        offer = Offer(self._scene, laying.laid_by(move))
        offer.like, offer.suspects = move, [move.seat]
        if self._draws.armed == move.seat or (isinstance(move, Play) and move.drawn):
            offer.take_as_drawn(move.seat)
        return offer

    def _follow(self, change: Change[State]) -> None:
        before, after = change.before.state, change.after.state
        for face in before.played - after.played:
            self._table.ignore_face(face, 1)
        if before.over:
            self._figures = {}
        if after.played - before.played:
            self._draws.last_card_at = self._scene.clock()
        passed = any(isinstance(move, Pass) and move.seat == self._draws.armed for move in change.added)
        if passed or after.played != before.played or change.step is Step.UNDO:
            self._draws.armed = None
        if not self._storing and change.step is Step.PLAY and isinstance(change.added[-1], WrongCard):
            misfits = (each for each in self._queue if isinstance(each, Offer) and each.misfitted)
            taken_back = (each for each in self._queue if isinstance(each, TakenBack))
            if fined := next(misfits, None) or next(taken_back, None):
                fined.drop()

    def _look(self) -> None:
        table = self._table
        if table.fresh:
            self._known = set()
        claimed = self._follow_offers()
        vanished = self._follow_figures()
        new = [
            card
            for card in table.cards
            if (card.id, card.face) not in self._known
            and card.id not in claimed
            and arrivals.is_news(self._scene, card)
        ]
        self._known = {(card.id, card.face) for card in table.cards}
        new = [card for card in new if not arrivals.is_echo(self._scene, card, new)]
        offers = arrivals.offers_for(self._scene, new)
        if vanished or offers:
            self._enqueue_arrivals(vanished, offers)
        for figure in dict.fromkeys(figure_of(each.laid) for each in self._queue if isinstance(each, Offer)):
            arrivals.join_whole_figure(self._scene, figure)
        self._checked_pool()

    def _enqueue_arrivals(self, vanished: list[Vanished], offers: list[Offer]) -> None:
        held, first = self._held(), 0
        if offers and not vanished:
            first = arrivals.presses_before(self._scene, offers[0], len(offers) == len(PARTS), held)
            if self._draws.armed is not None and not any(isinstance(each, Offer) for each in self._queue):
                offers[0].take_as_drawn(self._draws.armed)
            elif isinstance(drew := next(iter(held[first:]), None), Drew) and self._is_about(drew, offers[0]):
                drew.drop()
                offers[0].drawn = True
        self._enqueue([*vanished, *offers], first)

    def _is_about(self, drew: Drew, offer: Offer) -> bool:
        return drew.seat is None or drew.seat in (offer.suspects or [self.match.state.turn])

    def _follow_offers(self) -> set[int]:
        """Keep each queued offer with its cards. Returns their ids."""
        claimed: set[int] = set()
        for offer in [each for each in self._queue if isinstance(each, Offer) and each.cards]:
            found = [self._find(offer, card, claimed) for card in offer.cards]
            claimed.update(card.id for card in found if card)
            if not any(found):
                if offer.gone_at is None:
                    offer.gone_at = self._table.now
                    self._take_back(offer)
            elif offer.laid in FIGURES or len(found) > 1:
                offer.cards = [new or old for new, old in zip(found, offer.cards, strict=True)]
            elif (card := found[0]) and (card.sure or offer.unsure):
                if card.face != offer.laid:
                    offer.laid, offer.repeat = card.face, False
                    offer.doubt = "" if offer.misfitted else offer.doubt
                offer.cards, offer.gone_at = [card], None
                offer.repeat = offer.repeat and (not card.sure or arrivals.is_news(self._scene, card))
        return claimed

    def _find(self, offer: Offer, card: Lying, claimed: set[int]) -> Lying | None:
        table = self._table
        free = [each for each in table.cards if each.id not in claimed]
        same = next((each for each in free if each.id == card.id and not table.fresh), None)
        if same is None and not offer.repeat:
            same = next((each for each in free if each.face == card.face), None)
        if same is None and offer.gone_at is None and (offer.unsure or offer.repeat):
            placed = table.in_place_of(card)
            same = (
                placed if placed in free and placed and (placed.id, placed.face) not in self._known else None
            )
        return same

    def _take_back(self, offer: Offer) -> None:
        """One card that leaves by itself was taken back. If others left with it, it was swept up."""
        table = self._table
        if not offer.asked or offer.laid in FIGURES or table.fresh or len(table.taken) > 1:
            return
        if offer.misfitted:
            self._queue[self._queue.index(offer)] = TakenBack(self._scene, offer.suspect, offer.laid)
        elif any(figure_of(card.face) == figure_of(offer.laid) for card in table.everything):
            offer.dropped = True
        else:
            offer.doubt = offer.doubt or "It has left the table since."

    def _follow_figures(self) -> list[Vanished]:
        table, state = self._table, self.match.state
        lying: dict[str, list[Lying]] = {}
        for card in table.everything:
            lying.setdefault(figure_of(card.face), []).append(card)

        def still_there(figure: str, was: Sequence[Lying]) -> bool:
            cards = lying.get(figure, [])
            if len(cards) >= max(len(was), 1) or any(card.face == cards_of(figure)[-1] for card in cards):
                return True
            misread = any((other := table.in_place_of(card)) and not other.sure for card in was)
            return misread or any(table.near(card, was, CARRIED_OFF) for card in cards)

        for matter in self._queue:
            if isinstance(matter, Vanished) and still_there(matter.figure, matter.cards):
                matter.drop()
        queued = {figure_of(each.laid) for each in self._queue if isinstance(each, Offer)}
        begun = queued.union(figure_of(card) for card in state.wanted)
        before, self._figures = self._figures, lying
        return [
            Vanished(self._scene, figure, was)
            for figure, was in before.items()
            if figure in begun and not still_there(figure, was)
        ]
