"""Turns the evidence that was waiting in notes of format 1 into today's."""

from typing import Any

import msgspec

from companion.data.match import AnyMatch
from companion.referee.explainer import AnyExplainer

UNLIKELY = 0.02
"""Format 1 listed the seats that an arm may have been, and said nothing of the others."""


def waiting(notes: dict[str, Any], match: AnyMatch, explainer: AnyExplainer) -> list[dict[str, Any]]:
    """Only cards, sets and presses: a sign was never stored by itself."""
    players, converted = range(len(match.state.names)), list[dict[str, Any]]()
    for old in msgspec.convert(notes.get("evidence", []), list[dict[str, Any]]):
        said = old.get("seat")
        seats = msgspec.convert(old.get("arm", []) if said is None else [said], list[int])
        arm = [1.0 if seat in seats else UNLIKELY for seat in players] if seats else []
        match old.get("type"):
            case "Laid":
                converted.append({"arm": arm, "unwatched": True} | _kept(old, "type", "face", "sure"))
            case "SetLaid":
                place = _kept(old, "gaps") if said is None else {}
                converted.append(
                    {"arm": arm} | place | _kept(old, "type", "name", "sure", "guesses", "finals")
                )
            case "Gone":
                converted.append({"type": "Left", "faces": [f"{old.get('figure')}-head"], "arm": arm})
            case "Pressed" | "TookTurn" | "Swept":
                converted.append(_kept(old, "type", "seat", "hasty"))
    return [*explainer.first_of_format_1(notes, match.state), *converted]


def _kept(old: dict[str, Any], *fields: str) -> dict[str, Any]:
    return {field: old[field] for field in fields if field in old}
