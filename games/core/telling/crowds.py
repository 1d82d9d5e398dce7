"""Keeping lists short at a large table."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from games.models import Game
from rules_engine.game.commands import Edge
from rules_engine.spellings import without_accents
from rules_engine.variants.thread_attacks import edge_text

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


def edge_facts(held: Mapping[Edge, int]) -> list[str]:
    """What finds a seat's edges, whatever their amounts."""
    return [
        f"edge edges {edge} {edge.removesuffix('s')} {edge_text(edge, amount)}"
        for edge, amount in held.items()
    ]


def search(
    query: str,
    rows: Sequence[Row],
    names_of: Callable[[Row], Iterable[str]],
    facts_of: Callable[[Row], Iterable[str]],
    *,
    to_act_on: bool = False,
) -> list[Row]:
    """Those that fit every word, as a part of a name or the start of a word of a fact.

    A whole word of anyone's facts means only that, so "mafia" does not find the town's MafiaFan.
    But whoever has that whole name comes first, or a claim of "Mason with Bob" would hide Bob.
    Among seats `to_act_on`, not even a player called Mafia does that.
    """
    if not (words := _words(query)):
        return list(rows)
    facts = [set(_words(" ".join(facts_of(row)))) for row in rows]
    of_facts = set[str]().union(*facts)
    by_name = not (to_act_on and of_facts.issuperset(words))

    def fits(word: str, called: str, known: set[str]) -> bool:
        if word in of_facts:
            return word in known
        return word in called or any(each.startswith(word) for each in known)

    named, others = [], []
    for row, known in zip(rows, facts, strict=True):
        names = [_words(name) for name in names_of(row)]
        called = " ".join(chain(*names))
        if by_name and words in names:
            named.append(row)
        elif all(fits(word, called, known) for word in words):
            others.append(row)
    return named + others


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s(),]+", without_accents(text.casefold()).replace("’", "'"))
