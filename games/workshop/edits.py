"""Changes to a setup, each of which gives a new one."""

import re
import unicodedata
from collections.abc import Callable, Container, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from games.core.refusals import RefusedError
from games.workshop.draft import Draft
from rules_engine.library.files import as_id
from rules_engine.library.formats import brought_up
from rules_engine.library.shipped import ruleset
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.setup import Roll, Row, Setup

T = TypeVar("T")
_NOUNS = {"custom_roles": "roles of its own", "rolls": "tables"}


def starter(name: str, ruleset_id: str) -> Setup:
    """Seven plain town against two plain mafia, or against one where the rules allow no more."""
    roles = sorted(ruleset(ruleset_id).roles.items(), key=lambda pair: not pair[1].vanilla)
    town, mafia = (next(id_ for id_, r in roles if r.side == side) for side in ("town", "mafia"))
    gang = [mafia] * (2 if ruleset(ruleset_id).roles[mafia].vanilla else 1)
    return Setup(name=name, ruleset=ruleset_id, roles=(*[town] * 7, *gang))


def changed(setup: Setup, **parts: Any) -> Setup:
    try:
        return Setup.model_validate(dict(brought_up(setup)) | parts)
    except ValidationError as error:
        fault = error.errors()[0]
        part = str(fault["loc"][0])
        if fault["type"] == "too_long":
            most = fault["ctx"]["max_length"]
            raise RefusedError(f"A setup can have {most} {_NOUNS.get(part, part)}.") from None
        cause = str(fault["ctx"]["error"]) if fault["type"] == "value_error" else fault["msg"]
        raise RefusedError(f"{cause.capitalize()}.") from None


def recounted(setup: Setup, role: str, more: int) -> Setup:
    """By how many and not to how many, so that two tabs' changes add up."""
    draft = Draft(setup)
    id_ = draft.book.readable([role]).get(role) or draft.id_of(role)
    counts = draft.counts
    if more > 0 and counts.total() + more > MAX_SEATS + draft.book.house.extra_hand:
        raise RefusedError(f"A game has at most {MAX_SEATS} seats.")
    counts[id_] += more
    return changed(setup, roles=tuple(counts.elements()))


def refilled(setup: Setup, role: str, more: int) -> Setup:
    if role not in setup.fill:
        raise RefusedError("That role no longer fills a side.")
    seats = min(MAX_SEATS, max(0, setup.fill[role] + more))
    return changed(setup, fill=setup.fill | {role: seats})


def recast(setup: Setup, new: Callable[[str], str]) -> Setup:
    """With each role that it deals replaced, wherever it is named."""

    def rows(table: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(tuple(map(new, row)) for row in table)

    def roll(old: Roll) -> Roll:
        columns = tuple(c.model_copy(update={"rows": rows(c.rows)}) for c in old.columns)
        lists = {kind: rows(getattr(old, kind)) for kind in ("faces", "one_of", "grid")}
        return old.model_copy(update={**lists, "columns": columns})

    return changed(
        setup,
        roles=tuple(map(new, setup.roles)),
        fill={new(role): seats for role, seats in setup.fill.items()},
        rolls=tuple(map(roll, setup.rolls)),
    )


def under_ruleset(setup: Setup, ruleset_id: str) -> Setup:
    """Roles that the new ruleset lacks are borrowed from the old."""
    old, new = Draft(setup), Draft(changed(setup, ruleset=ruleset_id))

    def carried(typed: str) -> str:
        found = new.book.readable([typed, f"{old.base.id}.{as_id(typed)}"])
        return next(iter(found), typed)

    own = {
        id_: role.model_copy(update={"based_on": role.based_on and carried(role.based_on)})
        for id_, role in setup.custom_roles.items()
    }
    moved = recast(new.setup, lambda r: r if old.id_of(r) in old.own_roles else carried(r))
    return changed(moved, custom_roles=own)


def put(table: Mapping[str, T], id_: str, value: T) -> dict[str, T]:
    """In the place of whatever has that id, however its key is spelt."""
    return {id_ if as_id(key) == id_ else key: old for key, old in table.items()} | {id_: value}


def without(table: Mapping[str, T], id_: str) -> dict[str, T]:
    return {key: value for key, value in table.items() if as_id(key) != id_}


def free_id(name: str, noun: str, taken: Container[str]) -> str:
    """An id outlives any change of name, and may be part of an address."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", plain))
    stem = (stem if stem[:1].isalpha() else f"{noun}_{stem}")[:20].rstrip("_")
    return next(
        id_ for n in range(1, 999) if (id_ := f"{stem}_{n}" if n > 1 else stem) not in taken
    )
