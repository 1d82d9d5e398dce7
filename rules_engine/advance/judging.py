"""Which order a plan comes to, once its night has begun."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.advance.facts import Facts, who_fits
from rules_engine.advance.plans import Choice, Condition, Plan
from rules_engine.game.commands import Act
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.offers import night_offers, refuse_act


@dataclass(frozen=True, slots=True)
class Tried:
    # Counted from 1. The default has no number and no condition.
    number: int | None
    condition: Condition | None
    choice: Choice
    # Why the line was passed over, or None for the one that was sent.
    fault: Literal["untrue"] | Refusal | None


@dataclass(frozen=True, slots=True)
class Verdict:
    act: Act | None
    tried: tuple[Tried, ...] = ()
    # Why no line was tried.
    bar: Literal["", "not_tonight", "one_action"] = ""


def judge(state: State, seat: int, ability: str, plan: Plan, facts: Facts) -> Verdict:
    """The first line that holds and whose order is legal, or else the default."""
    if not any(o.ability == ability and o.timing == "night" for o in night_offers(state, seat)):
        return Verdict(None, bar="not_tonight")
    if _has_acted(state, seat, ability):
        return Verdict(None, bar="one_action")
    rows: list[tuple[int | None, Condition | None, Choice]] = [
        (number, line.condition, line.choice) for number, line in enumerate(plan.lines, 1)
    ]
    if plan.default:
        rows.append((None, None, plan.default))

    tried = []
    for number, condition, choice in rows:
        fitting = who_fits(condition, facts) if condition else []
        if condition and bool(fitting) == condition.unless:
            tried.append(Tried(number, condition, choice, "untrue"))
            continue
        act, refusal = _first_legal(state, seat, ability, choice, fitting)
        tried.append(Tried(number, condition, choice, refusal))
        if act:
            return Verdict(act, tuple(tried))
    return Verdict(None, tuple(tried))


def as_act(seat: int, ability: str, choice: Choice, them: int = -1) -> Act:
    targets = tuple(them if target == "them" else target for target in choice.targets)
    return Act(seat, ability, targets, choice.carrier, text=choice.text, advance=True)


def _first_legal(
    state: State, seat: int, ability: str, choice: Choice, fitting: list[int]
) -> tuple[Act | None, Refusal | None]:
    refusal = None
    for them in fitting or [-1]:
        act = as_act(seat, ability, choice, them)
        if (refusal := refuse_act(state, act)) is None:
            return act, None
    return None, refusal


def _has_acted(state: State, seat: int, ability: str) -> bool:
    """A second order from a role with one action a night would silently replace the first."""
    if ability == GANG_KILL or not state.role(seat).one_action:
        return False
    own = (o for o in state.orders if o.seat == seat and o.ability != GANG_KILL and o.targets)
    return any(not ABILITIES[order.ability].aside for order in own)
