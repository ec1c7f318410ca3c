"""Follows each logged card while it lies there: it may be read better, or be taken back."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.referee.context import RefereeContext
from companion.referee.evidence import Sight
from companion.referee.misfitz import arrivals
from companion.referee.misfitz.evidence import AtPool, Gone, Laid, UnclearCard
from companion.referee.misfitz.explain_cards import CardDoubt
from companion.referee.misfitz.figures import CARRIED_OFF
from companion.rules.misfitz.model import State, cards_of, figure_of, part_of
from vision.view import Lying

SECOND_LOOK_S = 1.1
"""From when a card is put down: time for the camera to become sure, or for one that was only shown to go."""
STRAIGHT_BACK_S = 4.0
"""A card that leaves by itself within this time was taken back."""


class Cards:
    def __init__(self, context: RefereeContext[State], on_wrong_card_back: Callable[[Laid], None]) -> None:
        self._context, self._on_wrong_card_back = context, on_wrong_card_back
        self._known: set[tuple[int, str]] = set()
        """The id and face of each card in the last view."""
        self._lying: dict[int, Lying] = {}
        self._left_at: dict[int, float] = {}
        """Both by the evidence's id."""
        self._taken_back: tuple[Laid, float] | None = None

    def lying(self, laid: Laid) -> list[Lying]:
        """Its card, as it was last seen."""
        card = self._lying.get(laid.id, laid.card)
        return [card] if card else []

    def has_left(self, laid: Laid) -> bool:
        return laid.id in self._left_at

    def look(self, sight: Sight) -> list[Laid]:
        """Returns the evidence for the cards that are new."""
        table, logged = self._context.table, [each for each in self._context.log.of(Laid) if each.card]
        if table.fresh:
            self._known = set()
        claimed: set[int] = set()
        for laid in logged:
            if card := self._find(laid, claimed):
                claimed.add(card.id)
                self._see(laid, card)
            else:
                self._miss(laid, laid is logged[-1])
        ids = {each.id for each in logged}
        self._lying = {key: card for key, card in self._lying.items() if key in ids}
        self._left_at = {key: at for key, at in self._left_at.items() if key in ids}
        new = [
            card for card in table.cards if (card.id, card.face) not in self._known and card.id not in claimed
        ]
        self._known = {(card.id, card.face) for card in table.cards}
        return (
            [self._as_before(laid) for laid in arrivals.evidence_of(self._context, new, sight)] if new else []
        )

    def _as_before(self, laid: Laid) -> Laid:
        """A card that seemed to be taken back, and is soon down again, was only moved, by whichever hand."""
        back, left_at = self._taken_back or (None, 0.0)
        if back is None or back.face != laid.face or self._context.table.lasted(left_at, STRAIGHT_BACK_S):
            return laid
        return replace(laid, arm=back.arm, at=back.at)

    def _find(self, laid: Laid, claimed: set[int]) -> Lying | None:
        table, [was] = self._context.table, self.lying(laid)
        free = [each for each in table.cards if each.id not in claimed]
        stored = laid.id in self._context.log.stored
        same = next((each for each in free if each.id == was.id and not (table.fresh or stored)), None)
        if same is None and not laid.repeat:
            same = next((each for each in free if each.face == laid.face), None)
        if same is None and not self.has_left(laid) and (laid.repeat or not laid.sure):
            placed = table.in_place_of(was)
            same = (
                placed if placed and placed in free and (placed.id, placed.face) not in self._known else None
            )
        return same

    def _see(self, laid: Laid, card: Lying) -> None:
        context = self._context
        self._lying[laid.id] = card
        self._left_at.pop(laid.id, None)
        if laid.id in context.log.stored:
            return
        if card.face != laid.face and (card.sure or not laid.sure):
            unclear = None if laid.unclear is UnclearCard.MISFITTED else laid.unclear
            context.log.amend(laid, face=card.face, sure=card.sure, card=card, repeat=False, unclear=unclear)
        elif card.sure and not laid.sure:
            context.log.amend(laid, sure=True)
        elif laid.repeat and card.sure and not arrivals.is_news(context, card, {card.face}):
            context.log.remove([laid])
        elif laid.id in context.asked and context.doubts.get(laid.id) is CardDoubt.MISFIT:
            context.log.amend(laid, unclear=laid.unclear or UnclearCard.MISFITTED)

    def _miss(self, laid: Laid, last: bool) -> None:
        """One card that leaves by itself was taken back. If others left with it, it was swept up."""
        context, table = self._context, self._context.table
        just_left, asked = not self.has_left(laid), laid.id in context.asked
        left_at = self._left_at.setdefault(laid.id, table.now)
        alone, stayed = len(table.taken) == 1 and not table.fresh, left_at - laid.at
        glimpsed, misfit = (
            stayed <= SECOND_LOOK_S and not asked,
            context.doubts.get(laid.id) is CardDoubt.MISFIT,
        )
        if misfit or not laid.sure:
            # Unsure legs that go with their figure are better explained as a scoop.
            scooped = last and not (misfit or asked or table.fresh) and laid.sight.hands_free
            if just_left and (alone or glimpsed or scooped):
                context.log.remove([laid])
                if misfit and not glimpsed:
                    self._on_wrong_card_back(laid)
        elif last and laid.seat is None and table.stays_away(left_at) and self._went_alone(laid, stayed):
            gone = [each for each in context.log.of(Gone) if each.figure == figure_of(laid.face)]
            context.log.remove([laid, *gone])
            self._taken_back = laid, left_at

    def _went_alone(self, laid: Laid, stayed: float) -> bool:
        """Whether a card that fitted went back to the hand, leaving the rest of its figure where it was."""
        context, table, part = self._context, self._context.table, part_of(laid.face)
        if part == "legs" and any(isinstance(each, AtPool) for each in context.log.after(laid)):
            return False
        soon = stayed <= STRAIGHT_BACK_S or (laid.id not in context.log.stored and part != "head")
        down = {*context.state.played, *(each.face for each in context.log.of(Laid))} - {laid.face}
        beside = {card.face for card in table.everything if table.near(card, self.lying(laid), CARRIED_OFF)}
        return soon and beside.issuperset(down.intersection(cards_of(figure_of(laid.face))))
