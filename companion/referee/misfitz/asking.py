"""The words for each doubt about a Misfitz card, and what each answer says of the evidence."""

from collections.abc import Sequence
from functools import partial

from companion.referee.context import RefereeContext
from companion.referee.misfitz import laying
from companion.referee.misfitz.cards import Cards
from companion.referee.misfitz.evidence import Laid, UnclearCard
from companion.referee.misfitz.explain_cards import CardDoubt, CardVerdict
from companion.referee.misfitz.fines import WRONG_OR_MISREAD, fine_choice
from companion.referee.misfitz.naming import CardPicker, likely_cards
from companion.referee.misfitz.turns import Step
from companion.referee.presses import seats_from_turn, who_passes
from companion.referee.questions import Choice, Question
from companion.rules.misfitz.model import Figure, Play, State, WrongCard, cards_of, figure_of, part_of
from companion.rules.moves import Pass, Seat
from companion.rules.words import sentence

MOST_GUESSES = 3
MOST_READINGS = 6


class CardQuestion:
    """`state` is the game before the card, and `rivals` what the good readings make of it."""

    def __init__(
        self, context: RefereeContext[State], cards: Cards, laid: Laid, state: State, rivals: Sequence[Step]
    ) -> None:
        self._context, self._cards, self._laid, self._state = context, cards, laid, state
        self._doubt = context.doubts.get(laid.id) or rivals[0].doubt
        self._rivals = [(step.verdict, step) for step in rivals if isinstance(step.verdict, CardVerdict)]

    def ask(self) -> Question:
        laid = self._laid
        if not laid.sure and not (self._rivals and self._rivals[0][0].whole):
            return self._ask_name()
        if self._doubt is CardDoubt.MISFIT or not self._rivals:
            return self._ask_about_misfit()
        if laid.unclear is UnclearCard.SAID and laid.seat is None:
            return self._ask_who()
        verdict = self._rivals[0][0]
        one_player = len({each._replace(ends=False) for each, _ in self._rivals}) == 1
        who_is_known = laid.seat is not None or (one_player and self._doubt is not CardDoubt.WHO)
        if who_is_known and laid.left is None and any(each.ends for each, _ in self._rivals):
            name, say_left = self._state.names[verdict.seat], partial(self._credit, verdict)
            left = self._rivals[0][1].state.cards[verdict.seat]
            return laying.ask_last_card(name, self._what(verdict), say_left, self._dismissal(), left)
        return self._ask_whether()

    def _ask_name(self) -> Question:
        guesses = self._guesses()[:MOST_GUESSES]
        choices = (*self._name_choices(guesses), self._another_card(), self._dismissal("Not a card"))
        return Question("Which card is this?", choices, "I cannot read it for sure.")

    def _ask_about_misfit(self) -> Question:
        state, laid = self._state, self._laid
        seat = laid.suspect(state.turn)
        fined = state.options.has_counters
        choices = [
            fine_choice(state, seat, partial(self._fine, seat)) if fined else Choice("Wrong card", self._drop)
        ]
        if laid.card:
            guesses = [face for face in self._guesses() if face in laying.fitting(state)]
            choices += [*self._name_choices(guesses[:1], "It is "), self._another_card("Misread")]
            if skipped := self._skipped():
                choices.append(
                    Choice(f"You missed the {part_of(skipped)}", partial(self._put_first, skipped))
                )
            # A whole figure may be laid beside an open one, and its other cards may be out of sight.
            if not laying.misfit(state, figure_of(laid.face)):
                choices.append(self._context.open_page(laid, "A whole figure", partial(self._ask_who, True)))
        refusal = laying.misfit(state, figure_of(laid.face) if laid.whole else laid.face)
        reason = sentence(refusal.sentence(self._context.title)) if refusal else ""
        text = WRONG_OR_MISREAD if fined else "Wrong card, or misread?"
        return Question(text, (*choices, self._dismissal("Ignore it")), reason, (laid.face,))

    def _ask_whether(self) -> Question:
        """The choices are the good readings, the likeliest first."""
        state, laid, (first, step) = self._state, self._laid, self._rivals[0]
        name = state.names[first.seat]
        verdicts = [each for each, _ in self._rivals[:MOST_READINGS]]
        if not first.whole and not laying.refusal(state, Play(state.turn, laid.face)):
            verdicts.append(CardVerdict(state.turn))
        if laid.fellows and not laying.misfit(state, figure_of(laid.face)):
            verdicts.append(CardVerdict(first.seat, whole=True))
        choices: dict[str, Choice] = {}
        for verdict in verdicts:
            label = self._label(verdict, first)
            yes = (verdict.seat, verdict.whole) == (first.seat, first.whole) and (
                verdict.instead_of_pass or not first.instead_of_pass
            )
            choices.setdefault(
                label, Choice(label, partial(self._credit, verdict), seat=verdict.seat, yes=yes)
            )
        if first.whole and laid.fellows:
            choices["Played in turn"] = Choice("Played in turn", self._split)
        others = self._context.open_page(laid, "Someone else", self._ask_who)
        detail = who_passes(state, step.moves)
        if first.instead_of_pass:
            detail = f"{name} has only just passed. Yes takes that pass back."
        text = f"Did {name} lay this whole figure?" if first.whole else f"Did {name} play this?"
        detail = f"{laid.unclear.value if laid.unclear else ''} {detail}".strip()
        return Question(
            text, (*choices.values(), others, self._dismissal()), detail, self._faces(first), no=1
        )

    def _label(self, verdict: CardVerdict, first: CardVerdict) -> str:
        steps = [step for each, step in self._rivals if each[:3] == verdict[:3]]
        if verdict.whole != first.whole:
            return "A whole figure" if verdict.whole else "Played in turn"
        if verdict.seat != first.seat:
            return f"No, {self._state.names[verdict.seat]} did"
        if verdict.instead_of_pass:
            drawn = isinstance(card := steps[0].moves[-1], Play) and card.drawn
            return "Yes, it was drawn" if drawn else "Yes, no pass"
        if first.instead_of_pass and steps:
            passes = sum(isinstance(move, Pass) for move in steps[0].moves)
            return f"After {passes} {'pass' if passes == 1 else 'passes'}"
        return "Yes"

    def _ask_who(self, whole: bool = False) -> Question:
        whole = whole or (bool(self._rivals) and self._rivals[0][0].whole)
        seats = self._context.seat_choices(seats_from_turn(self._state), partial(self._credit_seat, whole))
        text = f"Who played {self._context.title(self._what(CardVerdict(0, whole)))}?"
        faces = self._faces(CardVerdict(0, whole))
        return Question(text, (*seats, self._dismissal("Nobody")), UnclearCard.SAID.value, faces)

    def _what(self, verdict: CardVerdict) -> str:
        return figure_of(self._laid.face) if verdict.whole else self._laid.face

    def _faces(self, verdict: CardVerdict) -> tuple[str, ...]:
        return laying.faces_of(self._what(verdict))

    def _guesses(self) -> list[str]:
        return likely_cards(self._context.table, self._state, self._cards.lying(self._laid)[0])

    def _skipped(self) -> str | None:
        """The one card that the camera would have had to miss for this one to fit."""
        state, face = self._state, self._laid.face
        parts = cards_of(figure_of(face))
        if face in parts[1:]:
            earlier = parts[parts.index(face) - 1]
            return earlier if earlier in laying.fitting(state) else None
        legs = (card for card in state.wanted if part_of(card) == "legs" and not self._laid.repeat)
        return next(legs, None)

    def _name_choices(self, faces: Sequence[str], lead: str = "") -> list[Choice]:
        return [Choice(lead + self._context.title(face), partial(self._rename, face), face) for face in faces]

    def _another_card(self, label: str = "Another card") -> Choice:
        picker = CardPicker(self._context, self._state, self._guesses(), self._rename)
        return self._context.open_page(self._laid, label, picker.ask)

    def _dismissal(self, label: str = "Not played") -> Choice:
        """It leaves the record as it is."""
        context, laid = self._context, self._laid
        stored = [move for move in context.match.course.moves if laid.face in laying.faces_in(move)]
        if laid.id in context.log.stored and stored and isinstance(move := stored[0], Play | Figure):
            left = max(1, self._state.cards[move.seat] - laying.used(move)) if laid.seat is not None else None
            return Choice(
                "Leave it", partial(self._credit, CardVerdict(move.seat, isinstance(move, Figure)), left)
            )
        company = self._company()
        return Choice(f"Ignore {len(company)} cards" if len(company) > 2 else label, self._drop)

    def _company(self) -> list[Laid]:
        """The cards that came with it, if they are too many to dismiss one by one."""
        laid = self._laid
        came = [each for each in self._context.log.waiting(Laid) if each.card and each.at == laid.at]
        return came if len(came) > 2 and laid in came else [laid]

    def _credit(self, verdict: CardVerdict, left: int | None = None) -> None:
        seat, whole, instead, _ = verdict
        left = self._laid.left if left is None else left
        self._context.settle(
            self._laid, sure=True, seat=seat, whole=whole, instead_of_pass=instead, left=left
        )

    def _credit_seat(self, whole: bool, seat: Seat) -> None:
        self._credit(CardVerdict(seat, whole))

    def _rename(self, face: str) -> None:
        laid = self._laid
        self._context.name_cards(self._cards.lying(laid), face)
        unclear = None if laid.unclear is UnclearCard.MISFITTED else laid.unclear
        self._context.settle(laid, face=face, sure=True, repeat=False, unclear=unclear)

    def _fine(self, seat: Seat) -> None:
        self._context.match.play(WrongCard(seat, by="touch"))

    def _put_first(self, face: str) -> None:
        laid = self._laid
        self._context.log.add(Laid(face, unclear=UnclearCard.SAID, by="touch", sight=laid.sight), before=laid)
        self._context.settle(laid, unclear=None)

    def _split(self) -> None:
        ids = {each.id for each in (self._laid, *self._laid.fellows)}
        for each in self._context.log.of(Laid):
            if each.id in ids:
                self._context.settle(each, whole=False, unclear=UnclearCard.SAID)

    def _drop(self) -> None:
        for each in self._company():
            self._context.table.ignore(self._cards.lying(each))
            self._context.log.remove([each])
