"""The ways of playing Misfitz that New game offers, and the figures that each leaves out."""

from collections.abc import Collection, Mapping
from typing import Any

from companion.games.misfitz.rules.dealing import IN_TALES
from companion.games.misfitz.rules.model import FIGURES, cards_of, figures_of, tale_of, tales_without
from companion.packs import Pack
from companion.rules.options import Option
from companion.ui.game_ui import Style

TALES = Option(
    "tales",
    "Tales",
    {"all": "All of them", "four": "Only four"},
    ("The whole pack", "Twelve figures, for a shorter game"),
)
FEW_TALES = 4
GENTLEST_FIRST = (
    "queen-of-hearts",
    "aladdin",
    "sleeping-beauty",
    "jack-and-the-beanstalk",
    "song-of-sixpence",
    "beauty-and-the-beast",
    "forty-thieves",
    "blue-beard",
)

STYLES = (
    Style("As printed", "Take turns, and pay when you pass.", cards_of("queen-of-hearts-1"), {}),
    Style("Quick", "Whoever has the next card plays it.", cards_of("aladdin-2"), {"order": "holder"}),
    Style(
        "For little ones",
        "Four tales, all dealt. No turns, and no counters.",
        cards_of("sleeping-beauty-1"),
        {"tales": "four", "deal": "all", "order": "holder", "counters": "none"},
    ),
)


def header_options(answers: Mapping[str, Any], pack: Pack) -> dict[str, Any]:
    """A record has no option for the tales: it lists their figures with those that the pack lacks."""
    options, edition = dict(answers), pack.description.sets
    lacking = [figure for figure in FIGURES if figure in pack.without or figure not in edition]
    options.pop(IN_TALES.name, None)
    if not pack.description.section_word:
        options[IN_TALES.name] = "apart"
    if options.pop(TALES.name, None) == "four":
        tales = _fullest_tales(lacking)
    else:
        # At a rematch. An edition may have gained figures since.
        before = tales_without(options.get("without", ()))
        tales = before if len(before) == FEW_TALES or not pack.manifest.edition else tales_without(())
    without = [figure for figure in FIGURES if figure in lacking or tale_of(figure) not in tales]
    return options | {"without": without}


def _fullest_tales(spoilt: Collection[str]) -> tuple[str, ...]:
    ranked = sorted(GENTLEST_FIRST, key=lambda tale: sum(figure in spoilt for figure in figures_of(tale)))
    return tuple(ranked[:FEW_TALES])
