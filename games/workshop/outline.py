"""A setup as its pages show it."""

from dataclasses import dataclass
from typing import Any

from games.play.start.rules_post import differences
from games.workshop.draft import Draft, DraftRole
from games.workshop.own_parts import item_rows, power_rows
from games.workshop.saving import mark
from rules_engine.library.own_sides import by_id
from rules_engine.rules.roles import ChatRoom, Side
from rules_engine.rules.setup import Roll, Setup
from rules_engine.rules.wins import WINS
from rules_engine.text.rolls import kind_of, roll_headings, roll_name, roll_rows, roll_rule
from rules_engine.text.words import listed


@dataclass(frozen=True, slots=True)
class DiceTable:
    id: str
    kind: str
    name: str
    rule: str
    headings: list[str]
    # Each row's label, and the roles in each of its cells.
    rows: list[tuple[str, list[list[DraftRole] | None]]]


def table_id(place: int, roll: Roll) -> str:
    """Tables have no names of their own, so one is known by what it holds."""
    return f"{place}-{mark(roll.model_dump())}"


def table_ids(setup: Setup) -> list[str]:
    """Twins are known by their number too, or deleting one twice would take both."""
    twins = [setup.rolls.count(roll) - 1 for roll in setup.rolls]
    return [table_id(n, roll) + "t" * twins[n] for n, roll in enumerate(setup.rolls)]


def outline(draft: Draft) -> dict[str, Any]:
    setup, book = draft.setup, draft.book
    named = {draft.id_of(role) for role in setup.named_roles()}
    always = [(draft.entry(role), 0) for role in dict.fromkeys(setup.roles)]
    counted_once = {entry.id: (entry, draft.counts[entry.id]) for entry, _ in always}
    sides = {role.side for role in draft.rules.roles.values()} | by_id(setup.sides).keys()
    return {
        "setup": setup,
        "ruleset": draft.base,
        "line_up": sorted(counted_once.values(), key=lambda pair: _by_side(pair[0])),
        "fill": [(role, draft.entry(role), seats) for role, seats in setup.fill.items()],
        "spare": [draft.entry(id_) for id_ in draft.own_roles if id_ not in named],
        "rolled": [
            draft.entry(id_) for id_ in draft.own_roles if id_ in named and id_ not in draft.counts
        ],
        "tables": [_table(draft, place, roll) for place, roll in enumerate(setup.rolls)],
        "sides": [(id_, s.name, _about_side(s)) for id_, s in book.sides.items() if id_ in sides],
        "chats": [
            (id_, chat.name, f"{_about_chat(chat)} {_members(draft, id_)}")
            for id_, chat in book.chats.items()
            if id_ in draft.rules.chats or id_ in by_id(setup.chats)
        ],
        "powers": power_rows(draft),
        "own_items": item_rows(draft),
        "differences": differences(draft.rules, secret=False),
        "rules_playable": draft.house is not None,
    }


def cards(draft: Draft) -> list[DraftRole]:
    """Of every role that can be dealt or turned into, and the setup's own."""
    named = (*draft.setup.named_roles(), *draft.own_roles)
    entries = {entry.id: entry for entry in map(draft.entry, named) if entry.card}
    return sorted(entries.values(), key=_by_side)


def _by_side(entry: DraftRole) -> int:
    return ("town", "mafia", "night", "warning").index(entry.tone)


def _table(draft: Draft, place: int, roll: Roll) -> DiceTable:
    kind, headings = kind_of(roll), roll_headings(roll) if roll.columns else []
    rows = roll_rows(roll, draft.entry)
    return DiceTable(
        table_ids(draft.setup)[place], kind, roll_name(roll), roll_rule(roll), headings, rows
    )


def _about_side(side: Side) -> str:
    if side.kind == "town":
        return "Wins once no gang and no lone killer is left."
    words = WINS[side.win or "takeover"].help if side.win or side.kind == "gang" else ""
    if side.kind == "gang":
        words += "" if side.kills else " It has no shared kill."
        words += f" It loses when down to {side.concedes_at}." if side.concedes_at else ""
    return words or "Wins as its cards say."


def _members(draft: Draft, chat: str) -> str:
    names = [role.name for role in draft.rules.roles.values() if chat in role.chats]
    return f"In it: {listed(names)}." if names else "Nobody is in it: choose it on a role's page."


def _about_chat(chat: ChatRoom) -> str:
    hours = {"always": "Open day and night.", "night": "Open at night."}
    told = " Its members are told each other's side." if chat.confirmed else ""
    return hours.get(chat.open or "", "Open when the mafia's chat is.") + told
