"""Keeping lists short at a large table."""

import re
from collections.abc import Iterable, Sequence

from games.models import Game

# Up to this many seats, every list is shown whole.
WHOLE_LISTS = 20
LONGEST_QUERY = 80


def is_large(game: Game) -> bool:
    return game.seats > WHOLE_LISTS


def few(names: Sequence[str], most: int = WHOLE_LISTS) -> str:
    if len(names) <= most:
        return ", ".join(names)
    shown = most // 2
    return f"{', '.join(names[:shown])} and {len(names) - shown} more"


def query_from(typed: str) -> str:
    return " ".join(typed[:LONGEST_QUERY].replace("\0", "").split())


def matches(query: str, names: Iterable[str], facts: Iterable[str]) -> bool:
    """Each word must be a part of a name, or begin a word of a fact."""
    called = " ".join(names).casefold()
    known = [word for fact in facts for word in re.split(r"[\s(),]+", fact.casefold())]
    return all(
        word in called or any(each.startswith(word) for each in known)
        for word in query.casefold().split()
    )
