"""The host's names and words for roles and seats."""

from typing import NamedTuple

from games.table import Table
from rules_engine.text.roles import flipped_role


class Flavour(NamedTuple):
    name: str
    text: str


def seat_flavour(table: Table, seat: int) -> Flavour | None:
    place = table.players[seat].flavour
    return None if place is None else Flavour(*table.game.flavour["seats"][place])


def role_flavour(table: Table, role_id: str) -> Flavour | None:
    found = table.game.flavour.get("roles", {}).get(role_id)
    return Flavour(*found) if found else None


def card_flavour(table: Table, seat: int) -> list[Flavour]:
    role = table.state.card(seat)
    return list(filter(None, [seat_flavour(table, seat), role_flavour(table, role)]))


def flip_flavour(table: Table, seat: int, flip: str | None) -> list[Flavour]:
    """A role's only where the role itself is shown: some rulesets have a role called "mafia"."""
    if flip is None:
        return []
    role = flipped_role(table.state.rules, flip) if table.state.house.flip == "role" else None
    of_role = role_flavour(table, role) if role else None
    return list(filter(None, [seat_flavour(table, seat), of_role]))
