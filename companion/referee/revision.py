"""Says what the referee has changed in the record by itself."""

from companion.referee.search import bare
from companion.rules.course import AnyCourse
from companion.rules.moves import Titles
from companion.rules.words import sentence

MOST_TOLD = 2


def tell_revision(before: AnyCourse, after: AnyCourse, title: Titles) -> tuple[str, str]:
    """A headline, and the last of the moves that are new or, with none, that have gone."""
    old, new = ([bare(move) for move in course.moves] for course in (before, after))
    start = before.shared_with(after)
    while len(old) > start < len(new) and old[-1] == new[-1]:
        del old[-1], new[-1]
    lead, course, stop = (
        ("Put right", after, len(new)) if len(new) > start else ("Taken back", before, len(old))
    )
    told = " ".join(sentence(course.told(index, title).sentence) for index in range(start, stop)[-MOST_TOLD:])
    return lead, told
