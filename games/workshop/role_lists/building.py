"""The questions that a list leaves its host, and the setup that it makes with their answers."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.core.refusals import FieldError
from games.workshop import edits
from games.workshop.role_lists.cells import THIRD_PARTY, cells_of, take_count
from games.workshop.role_lists.naming import Names
from games.workshop.role_lists.reading import ListLine
from rules_engine.library.own_sides import titled
from rules_engine.library.role_book import RoleBook
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.setup import Setup

MOST_QUESTIONS = 30
LEAVE_OUT = "leave out"
# Followed by a side. No role's id has a space in it.
RULED = "ruled "
_USUAL_TEXT = "The host will tell you what this power does, and rules on each use of it."
_LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class Question:
    """Asked once, however many lines have the same words."""

    key: str
    entry: ListLine
    # The ids of roles that may be meant.
    offers: tuple[str, ...]
    # Those that it could be on, as a role that the host rules.
    sides: tuple[str, ...]


def key_of(entry: ListLine) -> str:
    """From its words, so that an answer never lands on a line that was changed meanwhile."""
    words = "\n".join((entry.name.casefold(), entry.heading, entry.named.doubt))
    return f"{zlib.crc32(words.encode()):08x}"


def questions(entries: list[ListLine], book: RoleBook) -> list[Question]:
    open_ = {key_of(e): e for e in entries if not (e.aside or e.named.id)}
    if len(open_) > MOST_QUESTIONS:
        examples = ", ".join(f"“{entry.line[:40]}”" for entry in [*open_.values()][:3])
        raise FieldError(
            "text",
            f"{len(open_)} lines are not understood, such as {examples}. Paste only the part of"
            f" the post that lists the roles, with at most {MOST_QUESTIONS} that are your own.",
        )
    names = Names(book)
    return [_question(key, entry, names) for key, entry in open_.items()]


def _question(key: str, entry: ListLine, names: Names) -> Question:
    offers = entry.named.offers
    if not offers:
        # As in "Doctor - cannot heal themself".
        parts = (take_count(cell)[1] for cell in cells_of(entry.name, brackets=True)[:4])
        within = (names.read(part, entry.heading, red=False).id for part in parts)
        nearest = names.nearest(entry.name, entry.heading)
        offers = tuple(dict.fromkeys(filter(None, (*within, *nearest))))
    side = names.side_in(entry.name) or entry.heading
    return Question(key, entry, offers, (side,) if side else ("town", "mafia", THIRD_PARTY))


def build(
    blank: Setup, entries: list[ListLine], answers: Mapping[str, str], texts: Mapping[str, str]
) -> tuple[Setup, list[str]]:
    """With each entry's role, or "" if it has none yet. `answers` and `texts` are by key."""
    parts: dict[str, dict[str, Any]] = {"custom_roles": {}, "powers": {}, "sides": {}}
    ruled: dict[str, str] = {}
    ids = []
    for entry in entries:
        key = key_of(entry)
        answer = "" if entry.aside else entry.named.id or answers.get(key, "")
        if answer.startswith(RULED):
            if key not in ruled:
                ruled[key] = _add_ruled(parts, entry.name, answer.removeprefix(RULED), texts[key])
            answer = ruled[key]
        ids.append("" if answer == LEAVE_OUT else answer)
    counts = [entry.count if id_ else 0 for entry, id_ in zip(entries, ids, strict=True)]
    if sum(counts) > MAX_SEATS:
        raise FieldError(
            "text", f"That is {sum(counts):,} seats, and a game has at most {MAX_SEATS}."
        )
    roles = tuple(id_ for id_, count in zip(ids, counts, strict=True) for _ in range(count))
    return edits.changed(blank, roles=roles, **parts), ids


def _add_ruled(parts: dict[str, dict[str, Any]], name: str, side: str, text: str) -> str:
    """A plain role of its side, with one night power whose orders go to the host."""
    # No role of the library has such an id, so none is replaced.
    id_ = edits.free_id(f"own {name}", "role", parts["custom_roles"])
    name = name[:_LONGEST_NAME]
    role: dict[str, Any] = {"name": name, "abilities": [id_]}
    if side == THIRD_PARTY:
        parts["sides"][id_] = {"name": name, "win": "survive"}
        role["side"] = id_
    elif side == "serial_killer":
        role["based_on"] = side
    else:
        role["side"] = side
    label = re.sub(rf"(?i)^(?:{re.escape(titled(side))}|3rd party) (?=\S)", "", name)
    parts["custom_roles"][id_] = role
    parts["powers"][id_] = {"name": label, "text": text or _USUAL_TEXT}
    return id_
