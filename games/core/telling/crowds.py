"""Keeping lists short at a large table."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from games.models import Game

Row = TypeVar("Row")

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


def search(
    query: str,
    rows: Sequence[Row],
    names_of: Callable[[Row], Iterable[str]],
    facts_of: Callable[[Row], Iterable[str]],
) -> list[Row]:
    """Those that fit every word, as a part of a name or the start of a word of a fact.

    A whole word of anyone's facts means only that, so "mafia" does not find the town's MafiaFan.
    """
    facts = [set(re.split(r"[\s(),]+", " ".join(facts_of(row)).casefold())) for row in rows]
    of_facts = set[str]().union(*facts)

    def fits(word: str, row: Row, known: set[str]) -> bool:
        if word in of_facts:
            return word in known
        called = " ".join(names_of(row)).casefold()
        return word in called or any(each.startswith(word) for each in known)

    words = query.casefold().split()
    pairs = zip(rows, facts, strict=True)
    return [row for row, known in pairs if all(fits(word, row, known) for word in words)]
