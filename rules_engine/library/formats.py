"""What a setup's format means for its roles, and when it can move on to today's."""

from collections.abc import Iterator

from rules_engine.library.own_sides import by_id
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import SETUP_FORMAT, Setup


def brought_up(setup: Setup) -> Setup:
    """In today's format, if that changes none of its roles. Call it before adding to a setup."""
    if setup.format == SETUP_FORMAT or _changed_names(setup):
        return setup
    return setup.model_copy(update={"format": SETUP_FORMAT})


def format_warnings(setup: Setup) -> Iterator[str]:
    if setup.format < SETUP_FORMAT:
        for name in _changed_names(setup):
            yield (
                f'"{name}" keeps the meaning that it had in an earlier release, since this setup is'
                " in format 1. A new setup may read it differently, so go by its card here."
            )
    elif "format" not in setup.model_fields_set:
        for name in _changed_names(setup):
            yield (
                f'"{name}" had another meaning in an earlier release. Set format to 1 to keep that'
                f" one, or to {SETUP_FORMAT} to keep today's."
            )


def _changed_names(setup: Setup) -> list[str]:
    try:
        first, today = (
            RoleBook(ruleset(setup.ruleset), own=setup.model_copy(update={"format": number}))
            for number in (1, SETUP_FORMAT)
        )
    except UnplayableError:
        return []
    named = first.readable([*setup.named_roles(), *by_id(setup.custom_roles)])
    return [name for name in named if _meaning(first, name) != _meaning(today, name)]


def _meaning(book: RoleBook, name: str) -> object:
    doubts = len(list(book.doubts()))
    if not book.readable([name]):
        return None
    id_, role = book.find(name)
    return id_, role, book.sides[role.side], len(list(book.doubts())) - doubts
