"""The questions about a set that only Cinderella has: its order, its finals, and the passes before it."""

from collections.abc import Sequence
from functools import partial

from companion.referee.cinderella import explain
from companion.referee.presses import who_passes
from companion.referee.questions import Choice, Question
from companion.referee.sets.asking import SetQuestion
from companion.referee.sets.evidence import SetDoubt, SetLaid
from companion.referee.sets.explain import owner_of
from companion.rules.cinderella.model import State


class CinderellaQuestion(SetQuestion[State]):
    def _ask_what_else(self) -> Question:
        if len(self._rivals) > 1 and len(together := self._together()) > 1:
            return self._ask_order(together)
        return self._ask_pair() if self._doubt is SetDoubt.FINALS else self._ask_whether()

    def _excuses(self) -> list[Choice]:
        new_deal = Choice("It is a new deal", partial(self._context.settle, self._laid, new_deal=True))
        return [new_deal] * (self._laid.name in self._state.deal.sets)

    def _why_ask(self) -> str:
        state, passes = self._state, explain.passes_before(self._state, self._seat)
        reason = super()._why_ask() or f"The light is on {state.names[state.turn]}." * bool(passes)
        return f"{reason} {who_passes(state, passes)}".strip()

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

    def _go_first(self, laid: SetLaid, front: SetLaid) -> None:
        log = self._context.log
        laid = log.amend(laid, first=True, took=0.0)
        if laid.id != front.id:
            log.move(laid, before=front)
