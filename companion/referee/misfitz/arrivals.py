"""Works out what is new on a Misfitz table, and in which order it was played."""

from collections.abc import Sequence
from itertools import groupby

from companion.referee.matters import Matter, Scene
from companion.referee.misfitz import laying
from companion.referee.misfitz.naming import NEXT_TO
from companion.referee.misfitz.offer import Offer
from companion.referee.passes import Passing
from companion.rules.misfitz.model import CARDS, FIGURES, PARTS, State, cards_of, figure_of, part_of
from companion.rules.moves import Pass
from vision.view import Lying

MISSED = "I did not see these cards arrive one by one."
UNWATCHED = "It was there when the camera started."
ONE_VISIT_S = 2.5
"""Time enough for one arm to put a figure down, and too little for three players' turns."""
OVERLAPPING = 0.55
"""Card lengths between centres. Butted cards are 0.65 apart."""


def is_news(scene: Scene[State], card: Lying) -> bool:
    """Whether a card that has just appeared may be a play. A played card that is moved about is none."""
    state, table = scene.state, scene.table
    if card.face not in state.played:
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


def is_echo(scene: Scene[State], card: Lying, new: Sequence[Lying]) -> bool:
    """Whether it is only a poor second reading of a sure card that came with it, and looks like no play."""
    under = [other for other in new if other.sure and scene.table.apart(other, card) <= OVERLAPPING]
    figures = {figure_of(other.face) for other in under}
    plausible = card.face in laying.fitting(scene.state) or figure_of(card.face) in figures
    return not card.sure and bool(under) and not plausible


def offers_for(scene: Scene[State], cards: Sequence[Lying]) -> list[Offer]:
    """One offer for each new card, in the likeliest order of play."""
    state = scene.state
    offers = [
        Offer(scene, card.face, [card]) for card in sorted(cards, key=lambda card: CARDS.index(card.face))
    ]
    figures = [list(parts) for _, parts in groupby(offers, key=lambda offer: figure_of(offer.laid))]

    def earliness(parts: list[Offer]) -> tuple[bool, int, bool]:
        first = parts[0]
        steps = scene.seats_from_turn().index(first.suspect)
        return laying.misfit(state, first.laid) is not None, steps, part_of(first.laid) != "legs"

    offers = [offer for parts in sorted(figures, key=earliness) for offer in parts]
    moves = scene.match.course.moves
    for offer in offers:
        offer.repeat, offer.company = offer.laid in state.played, offers
        fellows = [
            each for each in offers if figure_of(each.laid) == figure_of(offer.laid) and each is not offer
        ]
        if len(offers) > 1 and (
            not offer.suspects or any(each.suspects == offer.suspects for each in fellows)
        ):
            offer.doubt = MISSED
        elif scene.table.fresh and (not moves or isinstance(moves[-1], Pass)):
            offer.doubt = UNWATCHED
    return offers


def join_whole_figure(scene: Scene[State], figure: str) -> None:
    """Where the queue holds all three parts of a figure, laid by one player, make them one offer."""
    queue, table = scene.queue, scene.table
    parts = [each for each in queue if isinstance(each, Offer) and each.laid in cards_of(figure)]
    spoken_for = any(each.repeat or each.picking or each.seat is not None or not each.cards for each in parts)
    if spoken_for or sorted(each.laid for each in parts) != sorted(cards_of(figure)):
        return
    first, last = queue.index(parts[0]), queue.index(parts[-1])
    arms = [set(each.suspects) for each in parts if each.suspects]
    may_be_one_arm = not arms or bool(set.intersection(*arms))
    one_arm = may_be_one_arm and len(arms) == len(parts)
    at_once = len({each.since for each in parts}) == 1
    passed_between = any(isinstance(each, Passing) for each in queue[first:last])
    if not at_once and (passed_between or not (one_arm or parts[0].misfitted)):
        return
    by_part = sorted(parts, key=lambda each: PARTS.index(part_of(each.laid)))
    whole = Offer(scene, figure, [each.cards[0] for each in by_part])
    just_now = at_once and parts[0].since == table.now and not table.fresh
    one_visit = may_be_one_arm and just_now and table.unsettled_for(whole.cards) <= ONE_VISIT_S
    whole.doubt = "" if one_arm or (one_visit and len(parts[0].company) == len(PARTS)) else MISSED
    queue[first] = whole
    for each in parts[1:]:
        queue.remove(each)
    if len(parts[0].company) > len(PARTS):
        whole.company = parts[0].company
        whole.company.append(whole)


def presses_before(scene: Scene[State], offer: Offer, whole: bool, held: Sequence[Matter[State]]) -> int:
    """How many of the presses that waited for a card were made before it, by their seats and the arm's."""
    presses = [press for press in held if isinstance(press, Passing)]
    if any(matter.blocks and not matter.held for matter in scene.queue):
        return 0
    turn, players = scene.state.turn, len(scene.state.names)
    goes_again = whole or offer.laid in FIGURES or part_of(offer.laid) == "legs"

    def clashes(first: int) -> int:
        due = [turn + step - (goes_again and step >= first) + (step >= first) for step in range(len(presses))]
        wrong = sum(
            press.seat not in (None, seat % players) for press, seat in zip(presses, due, strict=True)
        )
        return 2 * wrong + (bool(offer.suspects) and (turn + first) % players not in offer.suspects)

    first = min(range(len(presses) + 1), key=clashes)
    return held.index(presses[first - 1]) + 1 if first else 0
