"""A page's list of seats. At a large table it has a search, and comes a part at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from games.access import Viewer
from games.core.telling.crowds import WHOLE_LISTS, Row, query_from, search
from games.core.telling.tally import seat_rows
from games.pages.frame.base import number_in


@dataclass(frozen=True, slots=True)
class SeatsFound:
    query: str
    page: "Page[Any]"


def find_seats(
    viewer: Viewer,
    asked: Mapping[str, Any],
    rows: Sequence[Row],
    seat_of: Callable[[Row], int],
    facts_of: Callable[[Row], Iterable[str]],
) -> SeatsFound:
    """`asked` is the page's query string. `facts_of` must give only what the page shows."""
    query, seats = query_from(asked.get("q", "")), seat_rows(viewer) if rows else []

    def names(row: Row) -> list[str]:
        return seats[seat_of(row)].names

    def facts(row: Row) -> list[str]:
        return ["alive" if seats[seat_of(row)].alive else "dead", *facts_of(row)]

    pages = Paginator(search(query, rows, names, facts), WHOLE_LISTS)
    return SeatsFound(query, pages.get_page(number_in(asked.get("page")) or 1))
