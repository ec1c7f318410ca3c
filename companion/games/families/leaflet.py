"""The rule sheet of Families."""

from companion.games.families.rules import RULES, clauses
from companion.printing.leaflet import Leaflet, Section

LEAFLET = Leaflet(
    title=RULES.title,
    aim="For 2 to 8 players. Ask for cards, and collect whole sets.",
    pictures=(),
    stack=1,
    columns=(
        (
            Section("The deal", ("Use only the cards that make whole sets.", clauses.DEAL)),
            Section("Your turn", (clauses.ASKING,)),
        ),
        (Section("A set", (clauses.SET,)), Section("Winning", (clauses.WINNER,))),
    ),
)
