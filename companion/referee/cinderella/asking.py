"""The words for each doubt about a set, and what each answer says of the evidence."""

from collections.abc import Sequence
from functools import partial

from companion.referee.cinderella import explain
from companion.referee.cinderella.evidence import SetLaid, UnclearSet
from companion.referee.cinderella.explain import SetDoubt, SetVerdict, Step
from companion.referee.cinderella.groups import BETWEEN, open_sets
from companion.referee.cinderella.sets import A_SPILT_HAND, Sets
from companion.referee.context import RefereeContext
from companion.referee.places import nearest_first
from companion.referee.presses import who_passes
from companion.referee.questions import Choice, Question
from companion.rules.cinderella.model import Lay, State
from companion.rules.moves import Seat
from companion.rules.words import sentence

MOST_GUESSES = 3
ODD_CARDS = (UnclearSet.ONE_CARD, UnclearSet.TWO_CARDS)


class SetQuestion:
    """`state` is the game before the set, and `rivals` what the good readings make of it."""

    def __init__(
        self, context: RefereeContext[State], sets: Sets, laid: SetLaid, state: State, rivals: Sequence[Step]
    ) -> None:
        self._context, self._sets, self._laid, self._state = context, sets, laid, state
        self._doubt, self._rivals = context.doubts.get(laid.id), rivals
        seats = (step.verdict.seat for step in rivals if isinstance(step.verdict, SetVerdict))
        self._owners = list(dict.fromkeys(seats))
        self._seat = self._owners[0] if self._owners else owner_of(laid)
        self._who, self._title = state.names[self._seat], context.title(laid.name)

    def ask(self) -> Question:
        if self._doubt is SetDoubt.UNSURE:
            return self._ask_name()
        if self._doubt is SetDoubt.REFUSED:
            return self._ask_about_refusal()
        if len(self._owners) > 1:
            near = all(self._laid.gaps[seat] <= BETWEEN for seat in self._owners)
            return self._ask_owner(
                "It lies between two seats." if near else "Another player's arm brought it."
            )
        if self._doubt is SetDoubt.WHETHER:
            return self._ask_whether()
        if len(self._rivals) > 1 and len(together := self._together()) > 1:
            return self._ask_order(together)
        return self._ask_pair() if self._doubt is SetDoubt.FINALS else self._ask_whether()

    def _together(self) -> list[SetLaid]:
        sets, laid = self._context.log.of(SetLaid), self._laid
        place = sets.index(laid)
        earlier = [each for each in sets[:place] if explain.came_together(each, laid)]
        return [*earlier, laid, *(each for each in sets[place + 1 :] if explain.came_together(laid, each))]

    def _ask_order(self, together: Sequence[SetLaid]) -> Question:
        context = self._context
        choices = [
            Choice(
                f"{self._state.names[owner_of(each)]}: {context.title(each.name)}",
                partial(self._go_first, each, together[0]),
                each.name,
                owner_of(each),
            )
            for each in together
        ]
        waiting = [each for each in together if each.id not in context.log.stored]
        label = (
            "Not laid"
            if len(waiting) < len(together)
            else "Neither"
            if len(waiting) == 2
            else "None of these"
        )
        dismiss = partial(self._drop, waiting) if waiting else choices[0].act
        detail = "They were laid together, and the order decides the prizes."
        unique = {choice.label: choice for choice in choices}.values()
        return Question("Which set came first?", (*unique, Choice(label, dismiss)), detail)

    def _ask_name(self) -> Question:
        guesses = self._guesses()[:MOST_GUESSES]
        choices = (*self._name_choices(guesses), self._another_set(), self._dismissal("Not a set"))
        who = "is this" if len(self._owners) > 1 else f"did {self._who} lay"
        return Question(f"Which set {who}?", choices, "I cannot read every card for sure.")

    def _ask_about_refusal(self) -> Question:
        laid = self._laid
        choices = [self._another_set("Misread"), self._dismissal("Ignore it")]
        if laid.name in self._state.deal.sets:
            choices.insert(0, Choice("It is a new deal", partial(self._context.settle, laid, new_deal=True)))
        refusal = explain.refusal(self._state, Lay(self._seat, laid.name))
        detail = sentence(refusal.sentence(self._context.title)) if refusal else ""
        return Question(f"{self._title} cannot be laid", tuple(choices), detail, (laid.name,))

    def _ask_owner(self, detail: str = "") -> Question:
        order = dict.fromkeys([*self._owners, *nearest_first(self._laid.gaps)])
        choices = (*self._context.seat_choices(order, self._credit), self._dismissal("Nobody"))
        return Question(f"Who laid {self._title}?", choices, detail, (self._laid.name,))

    def _ask_whether(self) -> Question:
        context, state, laid = self._context, self._state, self._laid
        choices = [Choice("Yes", partial(self._credit, self._seat), seat=self._seat, yes=True)]
        if laid.gaps:
            choices += [context.open_page(laid, "Someone else", self._ask_owner), self._another_set()]
        choices.append(self._dismissal("No"))
        odd = [each for each in context.log.waiting(SetLaid) if each.unclear in ODD_CARDS]
        if len(odd) >= A_SPILT_HAND and laid in odd:
            choices.append(Choice("Ignore all odd cards", partial(self._drop, odd)))
        passes = explain.passes_before(state, self._seat)
        reason = (
            laid.unclear.value
            if laid.unclear
            else f"The light is on {state.names[state.turn]}." * bool(passes)
        )
        detail = f"{reason} {who_passes(state, passes)}".strip()
        return Question(f"Did {self._who} lay {self._title}?", tuple(choices), detail, (laid.name,))

    def _ask_pair(self) -> Question:
        context, state, laid = self._context, self._state, self._laid
        choices = [
            Choice(context.title(face), partial(context.settle, laid, pair=face), face)
            for face in sorted(state.deal.finals, key=lambda face: -laid.finals.count(face))
        ]
        pair = "any two finals" if state.options.finals == "any" else "a matching pair of finals"
        detail = f"With no prize, the last set needs {pair}. Lay them beside it, or tap them here."
        text = f"Which finals does {self._who} show?"
        return Question(text, (*choices, self._dismissal("No pair")), detail, (laid.name,))

    def _ask_any_set(self) -> Question:
        names = list(dict.fromkeys([*self._guesses(), *open_sets(self._state)]))
        choices = (*self._name_choices(names), self._context.go_back(), self._dismissal("Not a set"))
        return Question("Which set is it?", choices)

    def _guesses(self) -> list[str]:
        return [name for name in self._laid.guesses if name in open_sets(self._state)]

    def _name_choices(self, names: Sequence[str]) -> list[Choice]:
        return [Choice(self._context.title(name), partial(self._rename, name), name) for name in names]

    def _another_set(self, label: str = "Another set") -> Choice:
        return self._context.open_page(self._laid, label, self._ask_any_set)

    def _dismissal(self, label: str) -> Choice:
        """It leaves the record as it is."""
        holder = self._context.state.hand.holder(self._laid.name)
        if self._laid.id in self._context.log.stored and holder is not None and self._laid.seat is None:
            return Choice("Leave it", partial(self._credit, holder))
        return Choice(label, partial(self._drop, [self._laid]))

    def _credit(self, seat: Seat) -> None:
        self._context.settle(self._laid, seat=seat)

    def _rename(self, name: str) -> None:
        laid, followed = self._laid, self._sets.of(self._laid)
        if followed:
            self._context.name_cards(followed.lying, name)
            self._sets.rename(followed, name)
        seat = None if len(self._owners) > 1 else self._seat
        self._context.settle(laid, name=name, sure=True, second=False, seat=seat)

    def _go_first(self, laid: SetLaid, front: SetLaid) -> None:
        log = self._context.log
        laid = log.amend(laid, first=True, took=0.0)
        if laid.id != front.id:
            log.move(laid, before=front)

    def _drop(self, unwanted: Sequence[SetLaid]) -> None:
        for followed in filter(None, map(self._sets.of, unwanted)):
            self._context.table.ignore(followed.lying, loose=not followed.whole)
            self._sets.forget(followed.name, followed.second)
        self._context.log.remove(unwanted)


def owner_of(laid: SetLaid) -> Seat:
    """The likeliest."""
    return laid.seat if laid.seat is not None else nearest_first(laid.gaps)[0] if laid.gaps else laid.arm[0]
