"""Brings what an older release stored up to today's format. Nothing here changes its input."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def _from_format_1(old: Json) -> Json:
    """A seat's side and powers were its role's, and variants had fields of their own."""
    state, house = dict(old), old["rules"]["options"]
    roles = {id_: _role_of_format_1(role) for id_, role in old["rules"]["roles"].items()}
    state["rules"] = old["rules"] | {"roles": roles}
    seats = state["seats"] = [_seat_of_format_1(seat, roles) for seat in old["seats"]]
    kept = {name: state.pop(name, None) for name in ("mayor", "mouthpiece")}
    victims, written = state.pop("victims", []), state.pop("blood", [])
    if house.get("name_in_blood"):
        unwritten = [[seat, None] for seat in victims if seat not in dict(written)]
        kept["name_in_blood"] = [*unwritten, *written] or None
    last_posts = [[n, day] for n, seat in enumerate(seats) if (day := seat.pop("spoke_on", 0))]
    kept["autokill_days"] = last_posts or None
    state["kept"] = {name: value for name, value in kept.items() if value is not None}
    return state


def _role_of_format_1(role: Json) -> Json:
    """A vengeful player who named nobody had a voter drawn, and goes on doing so."""
    powers = [
        power | {"draws_a_voter": True} if power["ability"] == "take_along" else power
        for power in role["powers"]
    ]
    return role | {"powers": powers}


def _seat_of_format_1(seat: Json, roles: Json) -> Json:
    role, conditions = roles[seat["role"]], seat.get("conditions", [])
    gifts = [held for held in conditions if held["kind"] == "gift"]
    others = [held for held in conditions if held not in gifts]
    return seat | {
        "side": role["side"],
        "powers": role["powers"],
        "items": [{"ability": g["what"], "by": [g["by"]], "since": g["since"]} for g in gifts],
        "conditions": [{key: held[key] for key in ("kind", "by", "since")} for held in others],
    }


# For each older format, what makes its state one of the next format.
STATE_UPGRADES: dict[int, Callable[[Json], Json]] = {1: _from_format_1}


def upgrade_event(old: Json) -> Json:
    """Events carry no format number, so each change is known by the fields that it had."""
    if old["type"] != "VotingClosed" or old.get("mayor") is None:
        return old
    weights = dict(old.get("weights", ()))
    weights[old["mayor"]] = weights.get(old["mayor"], 1) + 1
    return old | {"weights": sorted(pair for pair in weights.items() if pair[1] != 1)}
