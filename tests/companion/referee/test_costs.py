import re
from pathlib import Path

from companion.referee.cinderella import costs as cinderella
from companion.referee.misfitz import costs as misfitz
from companion.referee.sets import costs as sets

PAGE = Path(__file__).parents[3] / "docs" / "refereeing.md"


def test_the_manual_gives_every_cost_as_it_is():
    rows = re.findall(r"\| `([A-Z_]+)` \| ([\d.]+) \|", PAGE.read_text(encoding="utf-8"))
    costs = [
        (name, cost)
        for game in (misfitz, sets, cinderella)
        for name, cost in vars(game).items()
        if name.isupper()
    ]
    assert [(name, float(cost)) for name, cost in rows] == costs
