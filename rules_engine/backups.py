"""Those who step in when a player of their side dies."""

from rules_engine.abilities import ABILITIES
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.rules.roles import Role


def is_dormant(state: State, seat: int) -> bool:
    return state.role(seat).backup and not state.seats[seat].under("awake")


def waits_for_backup(ability_id: str) -> bool:
    """Whether a backup has to wait for this ability."""
    ability = ABILITIES[ability_id]
    return not (ability.lent or ability.standing) and ability.timing in ("night", "day")


def backed_up(role: Role) -> set[str]:
    """Roles with the same are one role to a backup, whatever their names and modifiers."""
    return {power.ability for power in role.powers if waits_for_backup(power.ability)}


def step_in(step: Step, dead: int) -> None:
    state, lost = step.state, step.state.role(dead)
    abilities = backed_up(lost)
    if not abilities or is_dormant(state, dead):
        return
    for seat in state.living:
        role = state.role(seat)
        if state.side(seat) != state.side(dead):
            continue
        if role.inherits:
            step.trace("inherited", seat, dead)
            step.change_role(seat, state.seats[dead].role, state.side(seat))
            if lost.backup:
                step.attach(seat, "awake", dead)
            _inherit_shots(step, seat, dead)
        elif is_dormant(state, seat) and backed_up(role) == abilities:
            step.attach(seat, "awake", dead)
            step.emit(events.Announced(only(seat), "awake", seat))
            _inherit_shots(step, seat, dead)


def _inherit_shots(step: Step, heir: int, dead: int) -> None:
    """By a house rule, an heir has no more shots than the dead player had left."""
    state = step.state
    if state.house.backup_shots == "fresh":
        return
    gone, powers = state.seats[dead], []
    for power in state.seats[heir].powers:
        theirs = gone.power(power.ability)
        if theirs is None or theirs.shots is None:
            powers.append(power)
        elif (left := theirs.shots - sum(use.ability == power.ability for use in gone.uses)) > 0:
            powers.append(power.model_copy(update={"shots": min(left, power.shots or left)}))
    step.change(heir, powers=tuple(powers))
