"""What a check has found, before it is kept."""

from functools import partial

from companion.packs.checking import PackCheck
from companion.rules.words import counted
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.kit import Art, Ask, Button, FittedGrid, Stepper, fill, load_layout
from companion.ui.packs.base import PackCardTile, PackScreen

ON_A_LEAF = 12


class FindingsPage(PackScreen):
    def __init__(self, shell: Host, pack_check: PackCheck) -> None:
        super().__init__(shell, pack_check.pack)
        self.pack_check = pack_check

    def draw(self) -> None:
        pack_check, outcome = self.pack_check, self.pack_check.outcome
        remarks = [(face, f"{count} missing", theme.BERRY) for face, count in pack_check.missing.items()]
        remarks += [(face, f"{count} extra", theme.NIGHT) for face, count in pack_check.extra.items()]
        remarks += [(face, "Take out", theme.TEAL) for face in outcome.take_out]
        cards = self.pack.description.cards
        self.title = (
            f"{pack_check.present} of {cards} cards are here"
            if pack_check.missing
            else f"All {cards} cards are here"
        )
        advice = "Tap a card if the count is wrong." if remarks else ""
        if outcome.without:
            left_out = counted(len(outcome.without), outcome.description.group_word)
            advice = f"New games will leave out {left_out}. {advice}"
        self.ids.advice.text = advice

        def page(number: int) -> FittedGrid:
            spread = FittedGrid(aspect=self.pack.aspect * 0.7 + 0.25, tallest=230)
            tiles = [self._tile(*remark) for remark in remarks[number * ON_A_LEAF :][:ON_A_LEAF]]
            fill(spread, tiles or [Art(source=theme.picture("crown"))])
            return spread

        self.ids.cards.show(
            -(-len(remarks) // ON_A_LEAF) or 1, lambda numbers: [page(each) for each in numbers]
        )

    def _tile(self, face: str, ribbon: str, colour: theme.Colour) -> PackCardTile:
        def correct(count: int) -> None:
            self.pack_check.by_hand[face] = count
            self.draw()

        def ask() -> None:
            seen = self.pack_check.seen[face]
            self.shell.pop_up(Stepper(f"How many of {title}?", seen, range(max(seen, 9) + 1), correct))

        title = self.pack.title(face)
        return PackCardTile(
            picture=self.pack.picture(face), text=title, ribbon=ribbon, ribbon_colour=colour, act=ask
        )

    def keep(self) -> None:
        if self.shell.screen is not self:
            return
        shell, pack = self.shell, self.pack_check.save()
        shell.back(to=shell.screens[-3])
        if pack.missing and pack.takes_replacements:
            from companion.ui.packs.printing import ReplacementsPage

            show = partial(ReplacementsPage, shell, pack, pack.missing)
            buttons = [
                Button(text="Not now"),
                Button(text="Print them", kind="main", act=lambda: shell.show(show())),
            ]
            detail = "They are printed at your pack’s size, and the camera knows them beside your own cards."
            if pack.to_replace(pack.missing) != pack.missing:
                detail = (
                    f"A whole {pack.description.group_word} of ours takes the place of each that is spoilt."
                )
            shell.pop_up(Ask("Print replacements for the missing cards?", detail, buttons))


load_layout(__file__)
