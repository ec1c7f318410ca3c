"""Follows each face-up card of Misfitz from its coming to its going, and logs both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.games.misfitz.referee.evidence import Alone, Laid, Left, Stayed
from companion.games.misfitz.rules.model import CARDS, State, cards_of, figure_of
from companion.referee.context import SECOND_LOOK_S, RefereeContext
from companion.referee.evidence import Sight
from companion.referee.marks import SAME_PLACE
from companion.referee.places import distances
from vision.view import TableCard, Visit

NEXT_TO, NEXT_BUT_ONE = 1.2, 1.7
"""Card lengths between the centres of two parts of a figure, butted or nearly, and of its head and legs."""
OVERLAPPING = 0.55
"""The same for cards that overlap. Butted cards are 0.65 apart."""
AT_A_SEAT = 0.2
"""Table heights from a seat within which a card may well be in that player's hand."""
AT_ONCE_S = 0.8
"""Cards that come to rest within this time of each other were put down together."""
REST_OF_FIGURE_S = 2.5
"""Time enough for one arm to put the rest of a whole figure down."""
STRAIGHT_BACK_S = 4.0
"""A card that is down again within this time was only moved."""
STAYING_S = 4.5
"""Longer than most cards are shown, or wrong ones lie before somebody notices."""
SCOOP_S = 2.0
"""The most between a hand's visit to a figure and the camera's missing it."""
LONGEST_SCOOP_S = 8.0
"""The most between missing the first of a figure's cards and the last, when one hand took them all."""
GONE_S = 0.5
"""Several cards that are missed together for this long have been gathered."""

FACES = frozenset(CARDS)


@dataclass(eq=False, slots=True)
class Stay:
    """One card's time on the table."""

    laid: Laid
    card: TableCard | None = None
    """As it was last seen. After a restart there is none until it is found again."""
    left_at: float | None = None
    left: int | None = None
    """The id of the evidence of its going."""
    has_stayed: bool = False


class Cards:
    def __init__(self, context: RefereeContext[State], mark: Callable[[Laid], Laid]) -> None:
        """`mark` gives a new card any press of "Drew a card" that was made for it."""
        self._context, self._mark = context, mark
        self.stays: dict[str, Stay] = {}
        """The latest for each face, and for each unsure card by its evidence's id."""
        self._first_seen: dict[int, tuple[float, bool]] = {}
        """When each card that has no stay yet was first listed, and whether that was after a gap."""
        self.gatherings: dict[int, Visit] = {}
        """The visit that took cards away, by the id of the evidence of their going."""
        for each in context.log.entries:
            if isinstance(each, Laid):
                self.stays[_key(each)] = Stay(each, has_stayed=True)
            elif isinstance(each, Left):
                for stay in self.lying:
                    if stay.laid.face in each.faces:
                        stay.left_at, stay.left = each.at, each.id

    @property
    def is_unsure(self) -> bool:
        played = self._context.match.state.played
        return any(not each.laid.sure and each.laid.face not in played for each in self.lying)

    @property
    def lying(self) -> list[Stay]:
        return [each for each in self.stays.values() if each.left_at is None]

    def of(self, laid: Laid) -> Stay | None:
        return next((each for each in self.stays.values() if each.laid.id == laid.id), None)

    def forget(self, face: str) -> None:
        """It has been undone. It is ignored while it lies there, and is news when it is next laid."""
        self._context.table.ignore_face(face, 1)
        self.stays.pop(face, None)

    def lately_there(self) -> list[TableCard]:
        """The cards that lie there, and those that a hand may be taking away."""
        table = self._context.table
        recent = (
            each
            for each in self.stays.values()
            if each.left_at is None or not table.lasted(each.left_at, SCOOP_S)
        )
        return [each.card for each in recent if each.card]

    def look(self, sight: Sight) -> list[Laid]:
        """Returns the evidence for the cards that are new."""
        table = self._context.table
        free = {card.id: card for card in table.cards if card.face in FACES}
        for stay in self.lying:
            if card := None if table.fresh or not stay.card else free.pop(stay.card.id, None):
                self._see(stay, card, sight)
            else:
                stay.left_at = table.now
        self._first_seen = {each: self._first_seen.get(each, (table.now, table.fresh)) for each in free}
        new = [
            card
            for card in sorted(free.values(), key=lambda card: CARDS.index(card.face))
            if self._is_new(card)
        ]
        logged = [self._log(card, sight) for card in new]
        self._log_leavers(sight)
        self._log_lone_card(sight)
        return logged

    def _see(self, stay: Stay, card: TableCard, sight: Sight) -> None:
        log, laid, stay.card = self._context.log, stay.laid, card
        if card.sure and (card.face != laid.face or not laid.sure):
            del self.stays[_key(laid)]
            log.amend(laid, face=card.face, sure=True, others=())
            stay.laid = laid = log.get(laid.id, Laid) or laid
            self.stays[_key(laid)] = stay
        if not stay.has_stayed and self._context.table.lasted(laid.at, STAYING_S):
            stay.has_stayed = True
            log.add(Stayed(laid.face, laid.id, laid.at_a_seat, at=self._context.table.now, sight=sight))

    def _is_new(self, card: TableCard) -> bool:
        """A card that turns out to be an old one is given back to its stay."""
        context, table = self._context, self._context.table
        twin = self.stays.get(card.face)
        gone = (each for each in self.stays.values() if each.left_at is not None)
        if old := next((each for each in gone if self._is_back(each, card)), None):
            self._put_back(old, card)
            return False
        if twin and twin.left_at is None and twin.card and table.apart(card, twin.card) <= OVERLAPPING:
            return False  # One card that was knocked, and is listed both where it was and where it is.
        doubtful = not card.sure or (twin is not None and twin.left_at is None)
        if doubtful and card.face in context.state.played and not self._wants_a_card(self._beside(card)):
            return False
        return not doubtful or table.lasted(self._first_seen[card.id][0], SECOND_LOOK_S)

    def _is_back(self, stay: Stay, card: TableCard) -> bool:
        context, table = self._context, self._context.table
        in_place = stay.card is None or table.apart(card, stay.card) <= SAME_PLACE
        quick = stay.left_at is not None and not table.lasted(stay.left_at, STRAIGHT_BACK_S)
        if stay.laid.face != card.face:
            left = context.log.get(stay.left, Left)
            by_itself = stay.card is not None and not (left and len(left.faces) > 1)
            return by_itself and in_place and quick and not (card.sure and stay.laid.sure) and not card.reach
        if not card.sure and self._beside(card) != figure_of(card.face) and not in_place:
            return False
        return quick or card.face in context.state.played or (in_place and not card.reach)

    def _put_back(self, stay: Stay, card: TableCard) -> None:
        """An open figure that is all there again was only moved or hidden. A trick may be kept face up."""
        log = self._context.log
        left, stay.card, stay.left_at, stay.left = log.get(stay.left, Left), card, None, None
        if left and cards_of(figure_of(card.face))[-1] not in self.stays:
            if all(each.left != left.id for each in self.stays.values()):
                log.remove([left])
        elif left:
            stay.left = left.id

    def _wants_a_card(self, figure: str | None) -> bool:
        return any(figure_of(face) == figure for face in self._context.state.wanted)

    def _beside(self, card: TableCard) -> str | None:
        """Its own figure, even across the gap of a missing body; or else the one that it touches."""
        table, figure = self._context.table, figure_of(card.face)
        others = [each for each in table.cards if each.id != card.id]
        if table.near(card, (each for each in others if figure_of(each.face) == figure), NEXT_BUT_ONE):
            return figure
        nearest = min(others, key=lambda each: table.apart(card, each), default=None)
        return figure_of(nearest.face) if nearest and table.apart(card, nearest) <= NEXT_TO else None

    def _log(self, card: TableCard, sight: Sight) -> Laid:
        table, figure = self._context.table, figure_of(card.face)
        first_seen, unwatched = self._first_seen[card.id]
        at, visit = table.handled_at(table.time(card.since)), table.visit_with(card)
        at = first_seen if unwatched else min(at, table.time_of(visit)) if visit else at
        fellows = [each for each in self.lying if figure_of(each.laid.face) == figure and each.card]
        came_with = [
            each.laid.at for each in fellows if each.card and abs(each.card.since - card.since) <= AT_ONCE_S
        ]
        strangers = (each for each in table.cards if figure_of(each.face) != figure and each.sure)
        sure = card.sure and all(each.laid.face != card.face for each in fellows)
        laid = Laid(
            card.face,
            () if unwatched else table.arm_at(card),
            sure,
            () if sure else tuple(face for face in card.others[:3] if face in FACES),
            self._beside(card),
            together=bool(came_with),
            fanned=table.near(card, strangers, OVERLAPPING),
            at_a_seat=min(distances(card.centre, table.seats, table.aspect)) <= AT_A_SEAT,
            unwatched=unwatched,
            ms=table.ms,
            at=max([at, *came_with]),
            sight=sight & ~(Sight.RESERVE | Sight.POOL) if unwatched else sight,
        )
        laid = self._context.log.add(self._mark(laid))
        self.stays[_key(laid)] = Stay(laid, card)
        return laid

    def _log_lone_card(self, sight: Sight) -> None:
        """Any other evidence says as much, so it is logged only when there is none."""
        table, log = self._context.table, self._context.log
        for last in log.entries[-1:]:
            if isinstance(last, Laid) and table.lasted(last.at, REST_OF_FIGURE_S):
                log.add(Alone(at=table.now, sight=sight))

    def _log_leavers(self, sight: Sight) -> None:
        table, log = self._context.table, self._context.log
        leavers: dict[str, list[Stay]] = {}
        for stay in self.stays.values():
            if stay.left_at is not None and stay.left is None:
                leavers.setdefault(figure_of(stay.laid.face), []).append(stay)
        for figure, stays in leavers.items():
            began = min(each.left_at or 0.0 for each in stays)
            in_part = any(figure_of(each.laid.face) == figure for each in self.lying)
            earlier = (
                each
                for each in log.since(began - LONGEST_SCOOP_S, Left)
                if figure_of(each.faces[0]) == figure
            )
            faces = tuple(each.laid.face for each in stays)
            if left := next((each for each in earlier if each.in_part), None):
                log.amend(left, faces=(*left.faces, *faces), in_part=in_part)
            elif table.stays_away(began) or (len(stays) > 1 and not in_part and table.lasted(began, GONE_S)):
                left = self._log_going(stays, began, in_part, sight)
            for stay in stays if left else ():
                stay.left = left.id if left else None

    def _log_going(self, stays: Sequence[Stay], began: float, in_part: bool, sight: Sight) -> Left:
        """It is dated by the visit that took the cards, if one was seen."""
        table, laid_at = self._context.table, max(each.laid.at for each in stays)
        visits = table.visits_to([each.card for each in stays if each.card])
        taking = [each for each in visits if abs(table.time(each.until) - began) <= SCOOP_S]
        visit = min(taking, key=lambda each: abs(table.time(each.until) - began), default=None)
        at = min(table.time_of(visit), began) if visit else table.handled_at(began)
        arm = table.whose_arm(visit.entry) if visit else ()
        faces, at = tuple(each.laid.face for each in stays), max(at, laid_at + 0.01)
        left = self._context.log.add(Left(faces, arm, visit is not None, in_part, at=at, sight=sight))
        if visit:
            self.gatherings[left.id] = visit
        return left


def _key(laid: Laid) -> str:
    return laid.face if laid.sure else str(laid.id)
