"""Notices the cards that come to a Misfitz table."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from companion.referee.context import RefereeContext
from companion.referee.evidence import Evidence, Sight
from companion.referee.misfitz import laying
from companion.referee.misfitz.evidence import Laid, UnclearCard
from companion.referee.misfitz.naming import NEXT_TO
from companion.referee.watched_table import HAND_OFF_S
from companion.rules.misfitz.model import CARDS, State, figure_of
from vision.view import Lying

ONE_VISIT_S = 2.5
"""Time enough for one arm to put a figure down, and too little for three players' turns."""
REST_OF_FIGURE_S = HAND_OFF_S + ONE_VISIT_S
"""The longest that the first cards of what may be a whole figure wait for the rest."""
ONE_GO_S = 6.0
"""The longest between two parts of a whole figure that is put down a card at a time."""
OVERLAPPING = 0.55
"""Card lengths between centres. Butted cards are 0.65 apart."""


def spoken_for(context: RefereeContext[State]) -> set[str]:
    """The faces that have been played, or are waiting to be."""
    waiting = context.log.waiting(Laid)
    return {
        *context.state.played,
        *(each.face for each in waiting if each.sure and each.id not in context.doubts),
    }


def is_news(context: RefereeContext[State], card: Lying, played: Collection[str]) -> bool:
    """Whether a card that has just appeared may be a play. A played card that is moved about is none."""
    state, table = context.state, context.table
    if card.face not in played:
        return card.face in CARDS
    twins = [other for other in table.everything if other.face == card.face and other.id != card.id]
    if table.near(card, twins, OVERLAPPING):
        return False  # One card that was knocked, and is listed both where it was and where it is.
    if any((other.sure, -other.id) > (card.sure, -card.id) for other in twins):
        return True
    open_figures = {figure_of(face) for face in state.wanted}
    fellows = [other for other in table.everything if figure_of(other.face) == figure_of(card.face)]
    if table.fresh or figure_of(card.face) in open_figures or len(fellows) > 1:
        return False
    growing = [other for other in table.everything if figure_of(other.face) in open_figures]
    return table.near(card, growing, NEXT_TO * (0.75 if card.sure else 1))


def evidence_of(context: RefereeContext[State], cards: Sequence[Lying], sight: Sight) -> list[Laid]:
    """For cards that are listed for the first time, head first."""
    table, played = context.table, spoken_for(context)
    cards = [card for card in cards if is_news(context, card, played)]
    cards = [card for card in cards if not _is_echo(context, card, cards)]
    cards.sort(key=lambda card: CARDS.index(card.face))
    arms = [table.arm_at(card) for card in cards]
    evidence = []
    for card, arm in zip(cards, arms, strict=True):
        at, visit = table.handled_at(table.time(card.since)), table.visit_with(card)
        if visit:
            at = min(at, table.time_of(visit))
        at = table.now if table.fresh else at
        alike = [a for a, b in zip(arms, cards, strict=True) if figure_of(b.face) == figure_of(card.face)]
        unclear = UnclearCard.TOGETHER if len(cards) > 1 and (not arm or alike.count(arm) > 1) else None
        if table.fresh or (unclear and not arm and table.unsettled_for(cards) > ONE_VISIT_S):
            unclear = UnclearCard.UNWATCHED
        evidence.append(
            Laid(
                card.face, arm, card, card.sure, card.face in played, unclear, ms=table.ms, at=at, sight=sight
            )
        )
    return evidence


def join_figures(context: RefereeContext[State]) -> None:
    """Tell the first of a run of one figure's parts about the others, if one hand may have laid them all."""
    for figure, run in groupby(context.log.entries, key=_figure):
        parts = [each for each in run if isinstance(each, Laid)]
        if figure:
            first, *rest = parts
            fellows = rest if _from_one_hand(parts) else []
            context.log.amend(first, fellows=tuple(replace(each, card=None, fellows=()) for each in fellows))


def _figure(evidence: Evidence) -> str | None:
    return figure_of(evidence.face) if isinstance(evidence, Laid) and not evidence.repeat else None


def _from_one_hand(parts: Sequence[Laid]) -> bool:
    if len({each.face for each in parts if each.card}) < len(parts):
        return False
    at_once = len({each.card and each.card.since for each in parts}) == 1
    one_arm = bool(set.intersection(*(set(each.arm) for each in parts)))
    one_go = all(b.at - a.at <= ONE_GO_S for a, b in pairwise(parts))
    return at_once or (one_go and (one_arm or parts[0].unclear is UnclearCard.MISFITTED))


def _is_echo(context: RefereeContext[State], card: Lying, new: Sequence[Lying]) -> bool:
    """Whether it is only a poor second reading of a sure card that came with it, and looks like no play."""
    under = [other for other in new if other.sure and context.table.apart(other, card) <= OVERLAPPING]
    figures = {figure_of(other.face) for other in under}
    plausible = card.face in laying.fitting(context.state) or figure_of(card.face) in figures
    return not card.sure and bool(under) and not plausible
