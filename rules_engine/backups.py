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
        elif is_dormant(state, seat) and backed_up(role) == abilities:
            step.attach(seat, "awake", dead)
            step.emit(events.Announced(only(seat), "awake", seat))
