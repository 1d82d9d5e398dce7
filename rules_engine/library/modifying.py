"""What a stack of modifiers makes of a role, and the stacks that would do nothing."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from rules_engine.abilities import ABILITIES, Ability
from rules_engine.abilities.daylight import works_by_day
from rules_engine.abilities.switches import Switch
from rules_engine.backups import backed_up
from rules_engine.library.modifiers import Applied, Modifier
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.passives import COUNTED, PASSIVES, STANDING, switch_of
from rules_engine.rules.roles import Limits, Passive, Power, Role, Side

Limited = TypeVar("Limited", bound=Limits)

_CLASHES = (
    ("odd_night", "even_night"),
    ("odd_day", "even_day"),
    ("odd_day", "even_night"),
    ("odd_night", "even_day"),
    ("loyal", "disloyal"),
    ("simple", "complex"),
    ("roaming", "indecisive"),
    ("loved", "hated"),
    ("votes", "hidden_votes"),
)
_BY_DAY = ("day", "odd_day", "even_day", "days")
# Those that can limit a passive too.
_WHEN = ("shots", "odd_night", "even_night", "night", "novice", "non_consecutive")
_WHY_IDLE = {
    **dict.fromkeys(_BY_DAY, "; it needs a night power that has a meaning at once, as a cop's has"),
    "personal": "; it needs a power that can block, stop, move or see a gang's kill",
}


def modified(role: Role, stack: Sequence[Applied]) -> Role:
    """Limits are for a role's abilities or, if it has none, for its passives.

    Raises `UnplayableError` for modifiers that contradict each other, or would do nothing.
    """
    if not stack:
        return role
    if faults := list(clashes(stack)):
        raise UnplayableError(*faults)
    ids = {applied.modifier.id for applied in stack}
    limits = [applied for applied in stack if applied.modifier.scope != "role"]
    is_passive = not (backed_up(role) or any(role.power(switch_of(t)) for t in PASSIVES))
    had_powers, role = bool(role.powers), _with_traits(role, stack)
    if is_passive and passives_of(role):
        when = [applied for applied in limits if applied.modifier.id in _WHEN]
        limits = [applied for applied in limits if applied not in when]
    else:
        when = []
    role = _with_limits(role, limits)
    if "backup" in ids:
        role = _as_backup(role, had_powers=had_powers)
    role = _activated(role, when) if "activated" in ids else _with_hours(role, when)
    timed: list[Limits] = [*role.powers, *role.passives]
    if any(each.nights and not any(map(each.works_on, each.nights)) for each in timed):
        raise UnplayableError("its modifiers leave it no night on which to act")
    return role


def passives_of(role: Role) -> list[str]:
    return [trait for trait in PASSIVES if getattr(role, trait)]


def clashes(stack: Sequence[Applied]) -> Iterator[str]:
    seen: dict[str, Applied] = {}
    for applied in stack:
        if applied.modifier.id in seen and applied.modifier.id not in ("night", "days"):
            yield f"{applied.modifier.title} is given twice"
        seen[applied.modifier.id] = applied
    for first, second in _CLASHES:
        if first in seen and second in seen:
            yield f"it cannot be both {seen[first]} and {seen[second]}"


def refuse_idle_traits(role: Role, side: Side) -> None:
    """For a whole role, since one of its names may have the kill that another strengthens."""
    gang_kill = side.kind == "gang" and side.kills and not role.ally
    nightly = [ABILITIES[power.ability] for power in role.powers if _is_nightly(power)]
    killing = [ability for ability in nightly if ability.kind == "killing"]
    for trait, uses in (("ninja", nightly), ("strongman", killing)):
        # Switching it on would be the night's one action.
        is_crowded_out = role.one_action and role.power(switch_of(trait))
        if getattr(role, trait) and not (gang_kill or (uses and not is_crowded_out)):
            raise UnplayableError(f"it has no ability that {trait.title()} could apply to")
    if role.ninja and any(power.loud or power.announcing for power in role.powers):
        raise UnplayableError("a Ninja is never noticed, so it cannot be Loud or Announcing")


def _is_nightly(power: Power) -> bool:
    ability = ABILITIES[power.ability]
    return ability.timing == "night" and not (power.by_day or isinstance(ability, Switch))


def _with_traits(role: Role, stack: Sequence[Applied]) -> Role:
    changes: dict[str, Any] = {"vanilla": False}
    for applied in stack:
        if applied.modifier.scope == "role":
            changes |= applied.modifier.changes(applied.number)
        if applied.modifier.id == "vengeful" and not role.power("take_along"):
            changes["powers"] = (*role.powers, Power(ability="take_along"))
    if role.inspects_as and changes.get("inspects_as", role.inspects_as) != role.inspects_as:
        raise UnplayableError("it cannot both read as mafia and be Investigation-Immune")
    return role.model_copy(update=changes)


def _with_limits(role: Role, limits: Sequence[Applied]) -> Role:
    powers, faults = list(role.powers), []
    # Day first, since it decides what the others can apply to.
    for applied in sorted(limits, key=lambda applied: applied.modifier.id not in _BY_DAY):
        modifier = applied.modifier
        fitting = [power for power in powers if _fits(modifier, power)]
        fitting = fitting or [power for power in powers if _fits_a_day_shot(modifier, power)]
        powers = [_limited(power, [applied]) if power in fitting else power for power in powers]
        if not fitting:
            why = _WHY_IDLE.get(modifier.id, "")
            faults.append(f"it has no ability that {applied} could apply to{why}")
    if faults:
        raise UnplayableError(*faults)
    return role.model_copy(update={"powers": tuple(powers)})


def _limited(limited: Limited, stack: Sequence[Applied]) -> Limited:
    for applied in stack:
        changes = applied.modifier.changes(applied.number)
        if "nights" in changes:
            changes = changes | {"nights": tuple(sorted({*limited.nights, *changes["nights"]}))}
        if isinstance(limited, Power) and ABILITIES[limited.ability].timing == "day":
            changes = {name: value for name, value in changes.items() if name != "by_day"}
        limited = limited.model_copy(update=changes)
    return limited


def _fits(modifier: Modifier, power: Power) -> bool:
    ability = ABILITIES[power.ability]
    if ability.standing or ability.timing == "first_night":
        return False
    if isinstance(ability, Switch):
        return modifier.id in _WHEN
    if modifier.id in _BY_DAY:
        return works_by_day(ability) or (ability.timing == "day" and modifier.id != "day")
    if modifier.scope == "ability":
        return True
    if modifier.id == "compulsive":
        return _is_nightly(power) and not ability.text_limit
    if modifier.id == "personal":
        return _is_nightly(power) and not power.ruled and _meets_the_kill(ability)
    return ability.timing == "night" and not ability.on_self


def _fits_a_day_shot(modifier: Modifier, power: Power) -> bool:
    ability = ABILITIES[power.ability]
    on_target = modifier.scope == "night_ability" and modifier.id not in ("compulsive", "personal")
    return on_target and ability.daily and not ability.on_self and ability.picks > 0


def _meets_the_kill(ability: Ability) -> bool:
    if ability.acts_first or ability.steers == "empower":
        return False
    return ability.stage == "block" or ability.protects or ability.reads == "visits"


def _with_hours(role: Role, when: Sequence[Applied]) -> Role:
    """Limits on each passive. Shots alone are those that a ninja, say, counts for itself."""
    if not when:
        return role
    changes: dict[str, Any] = {}
    passives = {passive.trait: passive for passive in role.passives}
    for trait in passives_of(role):
        passive = _limited(passives.get(trait, Passive(trait=trait)), when)
        times = getattr(role, trait)
        if passive.shots and trait in COUNTED and times != "always":
            raise UnplayableError(f"{trait.title()} is given two numbers of shots")
        is_timed = passive != Passive(trait=trait, shots=passive.shots)
        if passive.shots and (trait == "bulletproof" or (trait in COUNTED and not is_timed)):
            changes[trait], passive = passive.shots, passive.model_copy(update={"shots": None})
        elif trait in ("ninja", "strongman") and times != "always":
            # Or its shots would run out on the nights when it does not work.
            changes[trait], passive = "always", passive.model_copy(update={"shots": times})
        if passive != Passive(trait=trait):
            passives[trait] = passive
    return role.model_copy(update=changes | {"passives": tuple(passives.values())})


def _activated(role: Role, when: Sequence[Applied]) -> Role:
    """Each passive gets a switch, and its limits are the switch's."""
    traits = [trait for trait in passives_of(role) if not role.power(switch_of(trait))]
    if not traits:
        raise UnplayableError("it has no passive, such as Bulletproof, for Activated to switch on")
    counts = {t: getattr(role, t) for t in traits if t in COUNTED and getattr(role, t) != "always"}
    switches = [_limited(Power(ability=switch_of(t), shots=counts.get(t)), when) for t in traits]
    passives = {passive.trait: passive for passive in role.passives}
    for trait in traits:
        passive = passives.get(trait, Passive(trait=trait))
        passives[trait] = passive.model_copy(update={"activated": True})
    changes = {"powers": (*role.powers, *switches), "passives": tuple(passives.values())}
    return role.model_copy(update=changes | dict.fromkeys(counts, "always"))


def _as_backup(role: Role, *, had_powers: bool) -> Role:
    standing = [trait for trait in STANDING if getattr(role, trait)]
    waiting = sorted(backed_up(role)) or [*passives_of(role), *standing]
    if not (waiting or had_powers):
        raise UnplayableError("it has no ability that Backup could apply to")
    return role.model_copy(update={"backs_up": tuple(waiting)})
