"""A card, or a whole figure, that seems to have been played, and all that may have to be asked about it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.referee.matters import Entry, Matter, Outcome, Scene, Verdict, drop_all
from companion.referee.misfitz import laying
from companion.referee.misfitz.naming import CardPicker, likely_cards
from companion.referee.misfitz.wrong_card import WRONG_OR_MISREAD, fine_choice
from companion.referee.passes import passes_to, who_passes
from companion.referee.places import reachers
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import (
    FIGURES,
    Play,
    State,
    WrongCard,
    cards_of,
    figure_of,
    part_of,
)
from companion.rules.moves import Move, Pass, Seat
from companion.rules.words import sentence
from vision.view import Lying

SECOND_LOOK_S = 1.0
"""Time for the camera to become sure of a card, or for a card that was only shown to leave."""
REST_OF_FIGURE_S = 2.5
"""The longest that the first cards of what may be a whole figure wait for the rest."""
MOST_GUESSES = 3


class Offer(Matter[State]):
    def __init__(self, scene: Scene[State], laid: str, cards: Sequence[Lying] = ()) -> None:
        super().__init__(scene)
        self.laid, self.cards = laid, list(cards)
        self.like = Move(by="camera", ms=scene.table.ms) if cards else Move(by="touch")
        self.since = scene.table.now
        self.gone_at: float | None = None
        self.suspects = reachers(next((card.reach for card in cards if card.reach), None), scene.seats)
        """Whose arm may have brought it."""
        self.seat: Seat | None = None
        """Who a player said played it."""
        self.drawn = False
        self.doubt = ""
        """Why the seat on turn cannot be credited unasked."""
        self.company: list[Offer] = [self]
        """The cards that came with it."""
        self.repeat = False
        """Its face has been played, and this is another card."""
        self.misfitted = False
        self.picking: Callable[[], Question] | None = None
        self._instead: Move | None = None
        """The last stored move, when this takes its place."""
        self._left: int | None = None
        self._fined: Seat | None = None

    @property
    def faces(self) -> tuple[str, ...]:
        return laying.faces_of(self.laid)

    @property
    def unsure(self) -> bool:
        return any(not card.sure for card in self.cards)

    @property
    def early_mover(self) -> Seat | None:
        """After a trick the same seat passes, so there its press says nothing of who played."""
        wins = self.laid in FIGURES or part_of(self.laid) == "legs"
        return None if wins or self.misfitted or self.suspect == self.scene.state.turn else self.suspect

    @property
    def suspect(self) -> Seat:
        turn = self.scene.state.turn
        return self.suspects[0] if self.suspects and turn not in self.suspects else turn

    def drop(self) -> None:
        super().drop()
        self.scene.table.ignore(self.cards)

    def credit(self, seat: Seat, instead: Move | None = None, drawn: bool = False) -> None:
        self.seat, self._instead, self.picking = seat, instead, None
        self.drawn |= drawn
        self.cards = [replace(card, sure=True) for card in self.cards]

    def take_as_drawn(self, seat: Seat) -> None:
        """This seat has said that it drew a card that fits."""
        self.suspects = [seat] if seat in self.suspects else self.suspects or [seat]
        self.drawn = seat in (self.suspect, self.scene.state.turn)
        if self.suspect == seat and (last := self._pass_by(seat)) and self._drew_at(last):
            self.seat, self._instead = seat, last

    def judge(self) -> Verdict:
        state, table = self.scene.state, self.scene.table
        if self._fined is not None and not state.over:
            return Entry((WrongCard(self._fined, by="touch"),))
        if self._instead and self.scene.match.course.moves[-1:] != (self._instead,):
            self.seat = self._instead = None
        before = self.scene.match.course.states[-2 if self._instead else -1]
        if state.over or (before.played.intersection(self.faces) and not self.repeat):
            return Outcome.DONE
        if self.picking:
            return self.picking()
        refusal = laying.misfit(before, self.laid)
        if not refusal and self.seat is None and self.suspects == [before.turn]:
            refusal = laying.refusal(before, laying.move_for(self.laid, before.turn))
        if self.cards and not self.asked:
            if self._may_grow() and not table.lasted(self.since, REST_OF_FIGURE_S):
                return Outcome.WAIT
            if self.unsure or refusal:
                if self.gone_at is not None and self.gone_at - self.since <= SECOND_LOOK_S:
                    return Outcome.DONE
                if not table.lasted(self.since, SECOND_LOOK_S):
                    return Outcome.WAIT
        if self.unsure and self.laid not in FIGURES:
            return self._ask_name()
        if refusal:
            self.misfitted, self.doubt = True, self.doubt or "It did not fit when it was put down."
            return self._ask_about_misfit(sentence(refusal.sentence(self.scene.title)))
        if self.seat is not None:
            return self._judge_play(self.seat)
        if laying.refusal(state, laying.move_for(self.laid, self.suspect)) or self.doubt or self.unsure:
            return self._ask_whether()
        return self._judge_play(self.suspect)

    def _fellows(self) -> list["Offer"]:
        """The queued cards of its figure, itself among them."""
        offers = (each for each in self.scene.queue if isinstance(each, Offer) and each.laid not in FIGURES)
        return [each for each in offers if figure_of(each.laid) == figure_of(self.laid)]

    def _may_grow(self) -> bool:
        """Whether this may be the start of a whole figure that is still being put down."""
        table, fellows = self.scene.table, self._fellows()
        begun = self.scene.state.played.intersection(cards_of(figure_of(self.laid)))
        if self.laid in FIGURES or self.gone_at is not None or begun:
            return False
        if len(fellows) > 1:
            return len(fellows) == 2 and fellows[0].suspects[:1] == fellows[1].suspects[:1]
        return self.scene.queue[-1] is self and table.busy and table.stirring_at(self.cards)

    def _judge_play(self, seat: Seat) -> Verdict:
        course, like, span = self.scene.match.course, self.like, None
        if self._instead:
            span = len(course.moves) - 1, len(course.moves)
            course, like = course.until(span[0]), Move(by=like.by, at=self._instead.at, ms=like.ms)
        plan = laying.Plan.make(course, self.laid, seat, self.drawn, like)
        if plan.empties_hand and self._left is None:
            return plan.ask_last_card(self._say_left, self._dismissal())
        return Entry(plan.moves(self._left), span)

    def _ask_name(self) -> Question:
        guesses = likely_cards(self.scene, self.cards[0])[:MOST_GUESSES]
        choices = (*self._name_choices(guesses), self._another_card(), self._dismissal("Not a card"))
        return Question("Which card is this?", choices, "I cannot read it for sure.")

    def _ask_about_misfit(self, reason: str) -> Question:
        state, seat = self.scene.state, self.suspect
        choices = [fine_choice(state, seat, partial(self._fine, seat))]
        if len(self.cards) == 1:
            guesses = [
                face for face in likely_cards(self.scene, self.cards[0]) if face in laying.fitting(state)
            ]
            choices += [*self._name_choices(guesses[:1], "It is "), self._another_card("Misread")]
            if skipped := self._skipped():
                label = f"You missed the {part_of(skipped)}"
                choices.append(Choice(label, partial(self._put_first, skipped)))
        return Question(WRONG_OR_MISREAD, (*choices, self._dismissal("Ignore it")), reason, self.faces)

    def _ask_whether(self) -> Question:
        state, seat = self.scene.state, self.suspect
        if seat == state.turn and laying.refusal(state, laying.move_for(self.laid, seat)):
            seat = next((each for each in self.suspects if each != seat), self.scene.seats_from_turn()[1])
        name, passes = state.names[seat], passes_to(state, seat)
        detail = who_passes(state, passes)
        choices = [Choice("Yes", partial(self.credit, seat), seat=seat)]
        if (last := self._pass_by(seat)) and seat != state.turn:
            drew = self._drew_at(last)
            label = "Yes, it was drawn" if drew else "Yes, no pass"
            after = f"After {len(passes)} {'pass' if len(passes) == 1 else 'passes'}"
            choices = [
                Choice(label, partial(self.credit, seat, last, drew), seat=seat),
                replace(choices[0], label=after),
            ]
            detail = f"{name} has only just passed. Yes takes that pass back."
        if (head := self._own_head()) and (head.seat == seat or self.doubt):
            choices.append(
                Choice("A whole figure", partial(self._as_whole_figure, head.seat, head), seat=head.seat)
            )
        elif len(self._fellows()) > 1 and not laying.misfit(state, figure_of(self.laid)):
            choices.append(Choice("A whole figure", partial(self._as_whole_figure, seat, None), seat=seat))
        if seat != state.turn and not laying.refusal(state, laying.move_for(self.laid, state.turn)):
            turn = state.turn
            choices.append(Choice(f"No, {state.names[turn]} did", partial(self.credit, turn), seat=turn))
        if self.laid in FIGURES and self.cards and not laying.misfit(state, self.faces[0]):
            choices.append(Choice("Played in turn", self._split))
        choices += [Choice("Someone else", partial(self.pick, self.ask_who)), self._dismissal()]
        text = f"Did {name} lay this whole figure?" if self.laid in FIGURES else f"Did {name} play this?"
        return Question(text, tuple(choices), f"{self.doubt} {detail}".strip(), self.faces)

    def ask_who(self) -> Question:
        choices = (*self.seat_choices(self.scene.seats_from_turn(), self.credit), self._dismissal("Nobody"))
        text = f"Who played {self.scene.title(self.laid)}?"
        return Question(text, choices, "The passes before it are entered too.", self.faces)

    def pick(self, question: Callable[[], Question] | None) -> None:
        self.picking = question

    def _pass_by(self, seat: Seat) -> Pass | None:
        return laying.just_passed(self.scene.match.course, seat, self.laid)

    def _drew_at(self, last: Pass) -> bool:
        before = self.scene.match.course.states[-2]
        return self.laid not in FIGURES and not laying.refusal(before, Play(last.seat, self.laid, drawn=True))

    def _own_head(self) -> Play | None:
        """The last move, if it was this figure's head: one player may be laying it a card at a time."""
        last = next(iter(self.scene.match.course.moves[-1:]), None)
        own = isinstance(last, Play) and not last.aside and last.card == f"{figure_of(self.laid)}-head"
        return last if own and isinstance(last, Play) else None

    def _skipped(self) -> str | None:
        """The one card that the camera would have had to miss for this one to fit."""
        state, parts = self.scene.state, cards_of(figure_of(self.laid))
        if self.laid in parts[1:]:
            earlier = parts[parts.index(self.laid) - 1]
            return earlier if earlier in laying.fitting(state) else None
        return (
            next((card for card in state.wanted if part_of(card) == "legs"), None)
            if not self.repeat
            else None
        )

    def _name_choices(self, faces: Sequence[str], lead: str = "") -> list[Choice]:
        return [Choice(lead + self.scene.title(face), partial(self._rename, face), face) for face in faces]

    def _another_card(self, label: str = "Another card") -> Choice:
        back = Choice("Back", partial(self.pick, None))
        return Choice(label, lambda: self.pick(CardPicker(self.scene, self.cards[0], self._rename, back).ask))

    def _dismissal(self, label: str = "Not played") -> Choice:
        company = [offer for offer in self.company if offer in self.scene.queue]
        if len(company) > 2:
            return Choice(f"Ignore {len(company)} cards", partial(drop_all, company))
        return Choice(label, self.drop)

    def _rename(self, face: str) -> None:
        self.scene.name_cards(self.cards, face)
        self.cards = [replace(card, face=face, sure=True) for card in self.cards]
        self.doubt = "" if self.misfitted and len(self.company) == 1 else self.doubt
        self.laid, self.picking, self.repeat, self.misfitted = face, None, False, False

    def _fine(self, seat: Seat) -> None:
        self._fined = seat
        self.scene.table.ignore(self.cards)

    def _say_left(self, left: int) -> None:
        self._left = left

    def _as_whole_figure(self, seat: Seat, head: Play | None) -> None:
        self.laid = figure_of(self.laid)
        self.credit(seat, head)

    def _put_first(self, card: str) -> None:
        missed, self.doubt, self.misfitted = Offer(self.scene, card), "", False
        missed.pick(missed.ask_who)
        self.scene.queue.insert(self.scene.queue.index(self), missed)

    def _split(self) -> None:
        offers = [Offer(self.scene, card.face, [replace(card, sure=True)]) for card in self.cards]
        for offer in offers:
            offer.pick(offer.ask_who)
        place = self.scene.queue.index(self)
        self.scene.queue[place : place + 1] = offers
