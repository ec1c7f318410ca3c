"""The words for each doubt about a set, and what each answer says of the evidence."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic

from companion.referee.context import RefereeContext
from companion.referee.places import nearest_first
from companion.referee.questions import Choice, Question
from companion.referee.search import Explanation
from companion.referee.sets.evidence import PARTS_OF_A_SET, SetDoubt, SetLaid, SetVerdict
from companion.referee.sets.explain import owner_of
from companion.referee.sets.following import A_SPILT_HAND, Sets
from companion.referee.sets.groups import BETWEEN
from companion.rules.game import S
from companion.rules.moves import Seat
from companion.rules.words import sentence

MOST_GUESSES = 3


class SetQuestion(Generic[S]):
    """`state` is the game before the set, and `rivals` what the good readings make of it."""

    def __init__(
        self,
        context: RefereeContext[S],
        sets: Sets[S],
        laid: SetLaid,
        state: S,
        rivals: Sequence[Explanation[S, Any]],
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
        return self._ask_whether() if self._doubt is SetDoubt.WHETHER else self._ask_what_else()

    def _ask_what_else(self) -> Question:
        """About a doubt that only this game has."""
        return self._ask_whether()

    def _excuses(self) -> list[Choice]:
        """What would make a refused set legal."""
        return []

    def _why_ask(self) -> str:
        return self._laid.unclear.value if self._laid.unclear else ""

    def _ask_name(self) -> Question:
        guesses = self._guesses()[:MOST_GUESSES]
        choices = (*self._name_choices(guesses), self._another_set(), self._dismissal("Not a set"))
        who = "is this" if len(self._owners) > 1 else f"did {self._who} lay"
        return Question(f"Which set {who}?", choices, "I cannot read every card for sure.")

    def _ask_about_refusal(self) -> Question:
        laid = self._laid
        choices = [*self._excuses(), self._another_set("Misread"), self._dismissal("Ignore it")]
        refusal = self._sets.game.refusal(self._state, self._seat, laid.name)
        detail = sentence(refusal.sentence(self._context.title)) if refusal else ""
        return Question(f"{self._title} cannot be laid", tuple(choices), detail, (laid.name,))

    def _ask_owner(self, detail: str = "") -> Question:
        order = dict.fromkeys([*self._owners, *nearest_first(self._laid.gaps)])
        choices = (*self._context.seat_choices(order, self._credit), self._dismissal("Nobody"))
        return Question(f"Who laid {self._title}?", choices, detail, (self._laid.name,))

    def _ask_whether(self) -> Question:
        context, laid = self._context, self._laid
        choices = [Choice("Yes", partial(self._credit, self._seat), seat=self._seat, yes=True)]
        if laid.gaps:
            choices += [context.open_page(laid, "Someone else", self._ask_owner), self._another_set()]
        choices.append(self._dismissal("No"))
        odd = [each for each in context.log.waiting(SetLaid) if each.unclear in PARTS_OF_A_SET]
        if len(odd) >= A_SPILT_HAND and laid in odd:
            choices.append(Choice("Ignore all odd cards", partial(self._drop, odd)))
        return Question(f"Did {self._who} lay {self._title}?", tuple(choices), self._why_ask(), (laid.name,))

    def _ask_any_set(self) -> Question:
        names = list(dict.fromkeys([*self._guesses(), *self._sets.game.open_sets(self._state)]))
        choices = (*self._name_choices(names), self._context.go_back(), self._dismissal("Not a set"))
        return Question("Which set is it?", choices)

    def _guesses(self) -> list[str]:
        return [name for name in self._laid.guesses if name in self._sets.game.open_sets(self._state)]

    def _name_choices(self, names: Sequence[str]) -> list[Choice]:
        return [Choice(self._context.title(name), partial(self._rename, name), name) for name in names]

    def _another_set(self, label: str = "Another set") -> Choice:
        return self._context.open_page(self._laid, label, self._ask_any_set)

    def _dismissal(self, label: str) -> Choice:
        """It leaves the record as it is."""
        holder = self._sets.game.holder(self._context.state, self._laid.name)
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

    def _drop(self, unwanted: Sequence[SetLaid]) -> None:
        for followed in filter(None, map(self._sets.of, unwanted)):
            self._context.table.ignore(followed.lying, loose=not self._sets.is_whole(followed))
            self._sets.forget(followed.name, followed.second)
        self._context.log.remove(unwanted)
