"""Those who step in when a player of their side dies."""

from rules_engine.abilities import ABILITIES
from rules_engine.abilities.switches import Switch
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.rules.roles import Role


def is_dormant(state: State, seat: int) -> bool:
    return state.role(seat).backup and not state.is_awake(seat)


def waits_for_backup(ability_id: str) -> bool:
    """Whether a backup has to wait for this ability."""
    ability = ABILITIES[ability_id]
    is_action = not (ability.lent or ability.standing or isinstance(ability, Switch))
    return is_action and ability.timing in ("night", "day")


def backed_up(role: Role) -> set[str]:
    """Roles with the same are one role to a backup, whatever their names and modifiers."""
    return {power.ability for power in role.powers if waits_for_backup(power.ability)}


def waiting(backup: Role) -> set[str]:
    """The abilities or the traits that it does not have until it is called on."""
    return set(backup.backs_up) or backed_up(backup)


def stands_in_for(backup: Role, lost: Role) -> bool:
    """For a player who is no backup, or has been called on."""
    wanted, held = waiting(backup), backed_up(lost)
    if wanted and wanted <= Role.model_fields.keys():
        return all(_shares(getattr(backup, trait), getattr(lost, trait)) for trait in wanted)
    return bool(wanted) and (wanted == held or (lost.joined and wanted < held))


def _shares(ours: object, theirs: object) -> bool:
    """A vest is a vest whatever its shots, but a miller is no godfather."""
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return not set(ours).isdisjoint(theirs)
    return ours == theirs if ours in ("mafia", "not_mafia") else bool(theirs)


def step_in(step: Step, dead: int) -> None:
    state, lost = step.state, step.state.role(dead)
    unused = waiting(lost) if is_dormant(state, dead) else set()
    for seat in state.living:
        role = state.role(seat)
        if state.side(seat) != state.side(dead):
            continue
        if role.inherits and backed_up(lost) - unused:
            step.trace("inherited", seat, dead)
            step.change_role(seat, state.seats[dead].role, state.side(seat))
            if lost.backup:
                step.attach(seat, "awake", dead)
            _inherit_shots(step, seat, dead)
        elif is_dormant(state, seat) and stands_in_for(role, lost) and not waiting(role) & unused:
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
