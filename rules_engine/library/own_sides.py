"""The sides and chats open to one game: the shipped ones, as a setup changes and adds to them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from rules_engine.library.files import as_id
from rules_engine.library.shipped import library, rulesets
from rules_engine.rules.additions import Additions, OwnSide
from rules_engine.rules.roles import ChatRoom, Side
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.setup import Setup
from rules_engine.rules.wins import WINS

T = TypeVar("T")
# Ids become parts of addresses.
_ID = re.compile("[a-z][a-z0-9_]{0,23}")
# The library gained these after format 1, where a side of that id is wholly the setup's own.
LATER_SIDES = ("werewolf", "lyncher")
_TEAMS = (
    "red|blue|green|yellow|orange|purple|pink|black|white|grey|gray|gold|silver|fire|ice"
    "|north|south|east|west|italian|russian|sicilian|irish|chinese|japanese|mexican|american"
)
_FURTHER_GANG = re.compile(f"(mafia|werewolf)_(?:team_)?(?:[a-f1-6]|{_TEAMS})|(?:{_TEAMS})_(mafia)")


def further_gang(words: str) -> Side | None:
    """A gang that its name is enough to bring in, such as "Mafia B" or "Red Mafia"."""
    if not (found := _FURTHER_GANG.fullmatch(words)):
        return None
    usual = library().sides.get(found[1] or found[2], Side(name="", kind="gang"))
    return usual.model_copy(update={"name": titled(words)})


def in_first_format(own: Additions) -> Setup | None:
    return own if isinstance(own, Setup) and own.format == 1 else None


def by_id(table: Mapping[str, T]) -> dict[str, T]:
    return {as_id(key): value for key, value in table.items()}


def titled(id_: str) -> str:
    return id_.replace("_", " ").title()


def all_sides(base: Ruleset, own: Additions) -> dict[str, Side]:
    sides = {id_: side for book in rulesets().values() for id_, side in book.sides.items()}
    sides |= library().sides | base.sides
    for id_, changes in by_id(own.sides).items():
        is_new = in_first_format(own) and id_.startswith(LATER_SIDES)
        shipped = None if is_new else sides.get(id_) or further_gang(id_)
        side = shipped or Side(name=titled(id_), kind="gang")
        sides[id_] = side.model_copy(update=_side_changes(side, changes))
    return sides


def _side_changes(side: Side, own: OwnSide) -> dict[str, Any]:
    changes = own.model_dump(exclude_defaults=True)
    if side.kind == "town":
        # It is a fault already, and must not make others of its own.
        changes.pop("win", None)
    elif own.win:
        changes |= {"kind": WINS[own.win].kind, "killer": own.win == "last_standing"}
    return changes


def all_chats(own: Additions) -> dict[str, ChatRoom]:
    chats = dict(library().chats)
    for id_, changes in by_id(own.chats).items():
        chat = chats.get(id_) or ChatRoom(name=titled(id_))
        chats[id_] = chat.model_copy(update=changes.model_dump(exclude_defaults=True))
    return chats


def naming_faults(own: Additions, sides: Mapping[str, Side]) -> Iterator[str]:
    tables: dict[str, Mapping[str, object]] = {
        "role": own.custom_roles,
        "side": own.sides,
        "chat": own.chats,
        "power": own.powers,
        "item": own.items,
    }
    for noun, table in tables.items():
        ids = [as_id(key) for key in table]
        for key, id_ in zip(table, ids, strict=True):
            if not _ID.fullmatch(id_):
                yield (
                    f'the {noun} "{key[:60]}" needs an id of at most 24 plain letters, digits and'
                    " spaces that begins with a letter; its name can be anything"
                )
            elif ids.count(id_) > 1:
                yield f'the {noun} "{id_}" is defined twice'
            elif noun == "role" and id_ in ("mafia", "not_mafia"):
                yield f'"{id_}" is what a flip shows, so a role of your own needs another id'
    for id_, side in by_id(own.sides).items():
        if side.win and sides[id_].kind == "town":
            yield f'side "{id_}": the town always wins by removing its enemies'
        if sides[id_].kind != "gang" and (side.kills or side.concedes_at):
            yield f'side "{id_}": only a gang can share a kill or concede'
