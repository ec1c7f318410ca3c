"""One set that seems to have been laid, and all that may have to be asked about it."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from msgspec.structs import replace

from companion.referee.cinderella import groups
from companion.referee.cinderella.clearing import A_SPILT_HAND
from companion.referee.cinderella.groups import IN_A_SET
from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict, drop_all
from companion.referee.passes import passes_to, who_passes
from companion.referee.places import by_nearness, middle, owners_of
from companion.referee.questions import Choice, Question
from companion.rules.cinderella.model import Lay, Redeal, State
from companion.rules.course import Course
from companion.rules.moves import IllegalMove, Move, Pass, Seat
from companion.rules.words import sentence
from vision.view import Lying

TOGETHER_S = 0.5
"""Sets that are read this close in time came together, as parts of the table settle frames apart."""
RIVAL_S = 1.0
"""The longest that a set waits for another part of the table to be read, which may hold a second set."""
SECOND_LOOK_S = 1.0
"""Time for the camera to become sure of a card before anybody is asked."""
PAIR_S = 3.0
"""Time to put the finals down after the last set before anybody is asked."""
MOST_GUESSES = 3


class Doubt(Enum):
    SCATTERED = "Its cards lie far apart."
    LEFT_OVER = "It may be left over from the last hand."


def passes_before(state: State, seat: Seat) -> tuple[Pass, ...]:
    """What strict turns need before this seat may lay."""
    if state.options.turns == "loose":
        return ()
    return passes_to(state, seat, at_least=max(0, len(state.names) - state.hand.turns))


def lay_after_passes(course: Course[State], lay: Lay) -> Course[State]:
    """The game if this set is laid with whatever passes and finals it lacks, or IllegalMove."""
    state = course.state
    passes = passes_before(state, lay.seat) if lay.seat in state.seats else ()
    return course.then(*passes, replace(lay, finals=lay.finals or state.deal.finals[0]))


class Claim(Matter[State]):
    def __init__(self, scene: Scene[State], name: str, touched: Lay | None = None) -> None:
        super().__init__(scene)
        self.name, self.touched = name, touched
        self.cards: list[Lying] = []
        """The best sight of it so far, which is kept when the cards are swept up."""
        self.lying: list[Lying] = []
        self.seats: list[Seat] = [touched.seat] if touched else []
        """Whose it may be, the nearest first."""
        self.begun_at = self.changed_at = self.gone_at = scene.table.now
        self.doubt: Doubt | None = None
        self.repeat = False
        """A set of this name has been scored, and these are not its cards."""
        self.rivals: list[Claim] = []
        """Sets that came with it, itself among them."""
        self.overtaken_by: Lay | None = None
        """The first set that was scored while this one lay squared up or half laid."""
        self.deal = scene.state.deals
        self._finals: list[Lying] = []
        self._ms: float | None = None
        self._pair = touched.finals if touched else None
        self._confirmed = touched is not None
        self._passes_agreed = self._redeal = False
        self._goes_back: bool | None = None
        self._picking: Callable[[], Question] | None = None

    @property
    def whole(self) -> bool:
        return len(self.cards) >= IN_A_SET

    @property
    def unsure(self) -> bool:
        return not self._confirmed and _sure(self.cards) < min(IN_A_SET, len(self.cards))

    @property
    def early_mover(self) -> Seat | None:
        early = len(self.seats) == 1 and passes_before(self.scene.state, self.seats[0])
        return self.seats[0] if early else None

    def see(self, cards: list[Lying]) -> None:
        table = self.scene.table
        cards = [card for card in cards if card.sure] if _sure(cards) >= IN_A_SET else cards
        if cards and {card.id for card in cards} != {card.id for card in self.lying}:
            self.changed_at = table.now
        self.lying, self.gone_at = cards, table.now if cards or self.lying else self.gone_at
        if cards and (_sure(cards), len(cards)) >= (_sure(self.cards), len(self.cards)):
            if not self._confirmed and not (self.whole and len(self.seats) == 1 and not self.doubt):
                self.seats = owners_of(cards, self.scene.seats)
            if (_sure(cards), len(cards)) > (_sure(self.cards), len(self.cards)):
                self._ms = table.ms
            self.cards = cards
            if self.doubt in (None, Doubt.SCATTERED):
                self.doubt = Doubt.SCATTERED if self.whole and groups.scattered(table, cards) else None
        if (cards or self.touched) and not groups.pair_among(self._finals, self.scene.state):
            self._finals = groups.finals_beside(table, cards, self.seats[0], self.scene.seats)

    def drop(self) -> None:
        super().drop()
        self.scene.table.ignore(self.lying, loose=not self.whole)

    def judge(self) -> Verdict:
        state, table = self.scene.state, self.scene.table
        if state.over or state.deals != self.deal or (self.name in state.hand.laid and not self.repeat):
            return Outcome.DONE
        if self._picking:
            return self._picking()
        if self.lying and not (self._confirmed or self.asked):
            if table.busy and not table.lasted(self.changed_at, RIVAL_S if table.reading else TOGETHER_S):
                return Outcome.WAIT
            if (self.unsure or self.repeat) and not table.lasted(self.changed_at, SECOND_LOOK_S):
                return Outcome.WAIT
        if len(rivals := [claim for claim in self.rivals if claim.pending]) > 1:
            return self._ask_order(rivals)
        course = self.scene.match.course.then(*self._opening())
        lay = self.touched or Lay(self.seats[0], self.name, by="camera", ms=self._ms)
        if self.unsure:
            return self._ask_name()
        try:
            lay_after_passes(course, lay)
        except IllegalMove as refusal:
            return self._ask_about_refusal(refusal)
        if len(self.seats) > 1:
            return self._ask_owner("It lies between two seats.")
        if not self._confirmed and (self.doubt or not self.whole):
            return self._ask_whether(self.doubt.value if self.doubt else self._cards_seen())
        return self._judge_lay(course, lay)

    @property
    def pending(self) -> bool:
        laid = self.name in self.scene.state.hand.laid and not self.repeat
        return self in self.scene.queue and not self.dropped and not laid

    def _judge_lay(self, course: Course[State], lay: Lay) -> Verdict:
        state = course.state
        if earlier := self._judge_earlier(lay):
            return earlier
        passes = passes_before(state, lay.seat)
        if passes and not self._passes_agreed:
            return self._ask_whether(f"The light is on {state.names[state.turn]}.")
        if state.needs_finals(lay.seat):
            pair = self._pair or groups.pair_among(self._finals, state)
            if pair is None:
                in_time = not self.scene.table.lasted(self.changed_at, PAIR_S)
                return Outcome.WAIT if in_time and self.lying and not self.asked else self._ask_pair()
            lay = replace(lay, finals=pair)
        return Entry((*self._opening(), *passes, lay))

    def _judge_earlier(self, lay: Lay) -> Verdict | None:
        """Whether it belongs before the set that overtook it, where that changes the scores."""
        course, other = self.scene.match.course, self.overtaken_by
        if other is None or other not in course.moves or self._goes_back is False or self._redeal:
            return None
        place = course.moves.index(other)
        if course.until(place).refusal(lay):
            return None
        first = course.corrected(place, place, [lay])
        if sum(move.aside for move in first.moves) > sum(move.aside for move in course.moves):
            return None
        if first.state.scores == lay_after_passes(course, lay).state.scores:
            return None
        if self._goes_back or (self._confirmed and not self.whole):
            return Entry((replace(lay, at=other.at),), (place, place))
        choices = (
            self._set_choice(self.name, lay.seat, partial(self._go_back, True)),
            self._set_choice(other.set, other.seat, partial(self._go_back, False)),
            Choice("Not laid", self.drop),
        )
        return Question("Which set came first?", choices, "The order decides the prizes.", (self.name,))

    def _ask_order(self, rivals: Sequence["Claim"]) -> Question:
        choices = [self._set_choice(claim.name, claim.seats[0], claim._go_first) for claim in rivals]
        choices.append(Choice("Neither" if len(rivals) == 2 else "None of these", partial(drop_all, rivals)))
        detail = "They appeared together, and the order decides the prizes."
        return Question("Which set came first?", tuple(dict.fromkeys(choices)), detail)

    def _ask_name(self) -> Question:
        guesses = groups.likely_sets(self.cards, self.scene.state)[:MOST_GUESSES]
        choices = (*self._name_choices(guesses), self._another_set(), Choice("Not a set", self.drop))
        who = f"did {self._who()} lay" if len(self.seats) == 1 else "is this"
        return Question(f"Which set {who}?", choices, "I cannot read every card for sure.")

    def _ask_about_refusal(self, refusal: IllegalMove) -> Question:
        choices = [self._another_set("Misread"), Choice("Ignore it", self.drop)]
        if self.name in self.scene.state.deal.sets:
            choices.insert(0, Choice("It is a new deal", self._after_redeal))
        detail = sentence(refusal.sentence(self.scene.title))
        return Question(f"{self._title()} cannot be laid", tuple(choices), detail, (self.name,))

    def _ask_owner(self, detail: str = "") -> Question:
        order = by_nearness(middle(self.cards), self.scene.seats)
        choices = (*self.seat_choices(order, self._credit), Choice("Nobody", self.drop))
        return Question(f"Who laid {self._title()}?", choices, detail, (self.name,))

    def _ask_whether(self, reason: str) -> Question:
        state, seat = self.scene.state, self.seats[0]
        choices = [Choice("Yes", partial(self._credit, seat), seat=seat)]
        if not self.touched:
            choices += [Choice("Someone else", partial(self._pick, self._ask_owner)), self._another_set()]
        detail = f"{reason} {who_passes(state, passes_before(state, seat))}".strip()
        text = f"Did {self._who()} lay {self._title()}?"
        return Question(text, (*choices, *self._ways_to_say_no()), detail, (self.name,))

    def _ways_to_say_no(self) -> list[Choice]:
        odd = [
            claim
            for claim in self.scene.queue
            if isinstance(claim, Claim) and claim.cards and not claim.whole
        ]
        spilt = [Choice("Ignore all odd cards", partial(drop_all, odd))] if len(odd) >= A_SPILT_HAND else []
        return [Choice("No", self.drop), *(spilt if self in odd else [])]

    def _ask_pair(self) -> Question:
        state, seen = self.scene.state, [card.face for card in self._finals]
        choices = [
            Choice(self.scene.title(face), partial(self._show_pair, face), face)
            for face in sorted(state.deal.finals, key=lambda face: -seen.count(face))
        ]
        pair = "any two finals" if state.options.finals == "any" else "a matching pair of finals"
        detail = f"With no prize, the last set needs {pair}. Lay them beside it, or tap them here."
        text = f"Which finals does {self._who()} show?"
        return Question(text, (*choices, Choice("No pair", self.drop)), detail, (self.name,))

    def _ask_any_set(self) -> Question:
        state = self.scene.state
        names = dict.fromkeys([*groups.likely_sets(self.cards, state), *groups.open_sets(state)])
        back, dismiss = Choice("Back", partial(self._pick, None)), Choice("Not a set", self.drop)
        return Question("Which set is it?", (*self._name_choices(list(names)), back, dismiss))

    def _name_choices(self, names: Sequence[str]) -> list[Choice]:
        return [Choice(self.scene.title(name), partial(self._rename, name), name) for name in names]

    def _set_choice(self, name: str, seat: Seat, act: Callable[[], None]) -> Choice:
        return Choice(f"{self.scene.state.names[seat]}: {self.scene.title(name)}", act, name, seat)

    def _another_set(self, label: str = "Another set") -> Choice:
        return Choice(label, partial(self._pick, self._ask_any_set))

    def _cards_seen(self) -> str:
        return (
            f"I see only {'one card' if len(self.cards) == 1 else 'two cards'}. Spread the set out, or tap."
        )

    def _opening(self) -> tuple[Move, ...]:
        return (Redeal(by="touch"),) if self._redeal else ()

    def _who(self) -> str:
        return self.scene.state.names[self.seats[0]]

    def _title(self) -> str:
        return self.scene.title(self.name)

    def _pick(self, question: Callable[[], Question] | None) -> None:
        self._picking = question

    def _credit(self, seat: Seat) -> None:
        self.seats, self._picking = [seat], None
        self._confirmed = self._passes_agreed = True

    def _rename(self, name: str) -> None:
        self.name, self._picking, self._confirmed, self.repeat = name, None, True, False
        self.scene.name_cards(self.lying, name)

    def _after_redeal(self) -> None:
        self._redeal = self._confirmed = self._passes_agreed = True

    def _show_pair(self, face: str) -> None:
        self._pair = face

    def _go_back(self, first: bool) -> None:
        self._goes_back = first

    def _go_first(self) -> None:
        queue = self.scene.queue
        place = min(queue.index(claim) for claim in self.rivals if claim in queue)
        queue.insert(place, queue.pop(queue.index(self)))
        self.rivals.remove(self)
        self.rivals, self.asked = [], True


def _sure(cards: Sequence[Lying]) -> int:
    return sum(card.sure for card in cards)
