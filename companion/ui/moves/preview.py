"""What a correction would do, in sentences."""

from companion.rules.moves import Titles
from companion.rules.playthrough import AnyPlaythrough
from companion.rules.words import counted

NAMED_MISFITS = 2
ROOMY_LINES = 7
"""Beyond this many, the changes of score run on as one paragraph."""


def consequences(old: AnyPlaythrough, new: AnyPlaythrough, later: int, title: Titles) -> list[str]:
    """`later` is the number of moves after the corrected one."""
    lines = []
    shift = len(new.moves) - len(old.moves)
    changed = [
        index
        for index in range(len(new.moves) - later, len(new.moves))
        if new.moves[index].aside != old.moves[index - shift].aside
    ]
    misfits = [index for index in changed if new.moves[index].aside]
    if misfits:
        lines.append(f"No longer fitting, and kept aside: {counted(len(misfits), 'later move')}")
        for index in misfits[:NAMED_MISFITS]:
            refusal = new.until(index).refusal(new.moves[index])
            why = refusal.sentence(title) if refusal else ""
            lines.append(f"{index + 1}. {new.told(index, title).sentence}: {why}")
        if len(misfits) > NAMED_MISFITS:
            lines.append("The list of moves will mark them all")
    if back := len(changed) - len(misfits):
        lines.append(f"Fitting again: {counted(back, 'move')} that had been set aside")
    scores = new.differences(old) or ["The scores stay as they are"]
    return lines + (scores if len(lines) + len(scores) <= ROOMY_LINES else [". ".join(scores)])
