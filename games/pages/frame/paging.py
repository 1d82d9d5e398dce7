"""A page of a list that only ever grows. Django's paginator would count the whole of it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games.pages.frame.base import number_in


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[Any]
    # The rows on earlier pages.
    skipped: int
    # Each is a query string, or empty if there is no such page.
    previous: str
    next: str


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int, key: str = "page") -> Page:
    """A number past the end gives the first page."""

    def link(number: int) -> str:
        query = request.GET.copy()
        query[key] = str(number)
        return f"?{query.urlencode()}"

    number = number_in(request.GET.get(key)) or 1
    found = list(rows[(number - 1) * size : number * size + 1])
    if not found and number > 1:
        number, found = 1, list(rows[: size + 1])
    return Page(
        found[:size],
        skipped=(number - 1) * size,
        previous=link(number - 1) if number > 1 else "",
        next=link(number + 1) if len(found) > size else "",
    )
