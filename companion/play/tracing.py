"""What the camera sees happen, as events, with no game."""

from collections.abc import Iterator
from typing import Any

from vision.facts import Point
from vision.view import TableCard, TableView

Event = dict[str, Any]


class Tracer:
    def __init__(self) -> None:
        self._cards: dict[int, TableCard] = {}
        self._last_visit = 0

    def events(self, view: TableView) -> Iterator[Event]:
        """What has happened since the last view."""
        for visit in view.visits:
            if visit.id > self._last_visit:
                self._last_visit = visit.id
                yield {
                    "at": round(visit.at, 2),
                    "event": "visit",
                    "until": round(visit.until, 2),
                    "from": _rounded(visit.entry),
                    "reached": _rounded(visit.reached),
                }
        at, before, self._cards = round(view.at, 2), self._cards, {card.id: card for card in view.cards}
        for card in before.values():
            if card.id not in self._cards:
                yield {"at": at, "event": "up", "id": card.id, "face": card.face}
        for card in view.cards:
            if (old := before.get(card.id)) is None or (old.face, old.sure) != (card.face, card.sure):
                yield {
                    "at": at,
                    "event": "down",
                    "id": card.id,
                    "face": card.face,
                    "sure": card.sure,
                    "from": _rounded(card.reach),
                }


def in_words(event: Event) -> str:
    came = f", from {_place(event['from'])}" if event.get("from") else ""
    match event["event"]:
        case "visit":
            said = f"a hand goes to {_place(event['reached'])}{came}, until {event['until']:.1f} s"
        case "down":
            said = (
                f"card {event['id']} is down: {event['face']}{'' if event['sure'] else ' (not sure)'}{came}"
            )
        case _:
            said = f"card {event['id']} is up: {event['face']}"
    return f"{event['at']:7.1f} s  {said}"


def _place(place: list[float]) -> str:
    return f"({place[0]:.2f}, {place[1]:.2f})"


def _rounded(place: Point | None) -> list[float] | None:
    return None if place is None else [round(value, 3) for value in place]
