"""An ordered list of "if condition, then target", with a default."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from rules_engine.game.state import State
from rules_engine.lengths import coming_night, has_nights
from rules_engine.offers import Offer, night_offers

MAX_LINES = 12

# A seat, whoever is eliminated just before the night, or any player at all.
Who = int | Literal["eliminated", "anyone"]
# A seat, or the player of whom the line's condition holds.
Target = int | Literal["them"]
Fact = Literal["alive", "dead", "eliminated", "flipped_side", "flipped_role", "voted", "claimed"]


@dataclass(frozen=True, slots=True)
class Condition:
    who: Who
    fact: Fact
    # For a vote: a seat, "eliminated" or "nobody". For a side: "mafia" or "not_mafia".
    # For a flipped or claimed role: its name.
    about: int | str = ""
    unless: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """An order to send. Without the targets that its ability needs, it is a pass."""

    targets: tuple[Target, ...] = ()
    carrier: int | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    condition: Condition
    choice: Choice


@dataclass(frozen=True, slots=True)
class Plan:
    lines: tuple[Line, ...] = ()
    # With none, nothing is sent when no line applies.
    default: Choice | None = None

    def __bool__(self) -> bool:
        return bool(self.lines or self.default)


_PLAN = TypeAdapter(Plan)


def save_plan(plan: Plan) -> Any:
    return _PLAN.dump_python(plan, mode="json")


def load_plan(saved: Any) -> Plan:
    return _PLAN.validate_python(saved)


def coming_offers(state: State, seat: int) -> list[Offer]:
    """What the seat would be asked if the coming night fell now.

    A decision that acts at once is left out, since it could not be changed in the night.
    """
    if not (state.house.advance_orders and has_nights(state.house)):
        return []
    night = coming_night(state.house, state.phase)
    then = replace(state, phase=night, clocks={}, orders=[], marks=(), tied=(), wait=None)
    return [offer for offer in night_offers(then, seat) if offer.timing == "night"]
