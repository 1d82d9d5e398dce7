"""A paranoid gun owner attacks every visitor."""

from rules_engine.abilities import ABILITIES
from rules_engine.game.effects import Attack, Effects
from rules_engine.night.scene import Night


def shoot_visitors(night: Night) -> Effects:
    """The owner sees a ninja too, since it is no investigation."""
    state, made = night.state, night.carried_out()
    for owner in state.living:
        if not state.role(owner).shoots_visitors:
            continue
        visitors = {o.seat for o in made if owner in ABILITIES[o.ability].visited(o)} - {owner}
        if not (visitors and night.step.rely_on(owner, "shoots_visitors")):
            continue
        night.step.attach(owner, "attacker", owner)
        for visitor in sorted(visitors):
            night.step.trace("shot_visitor", visitor, owner)
            yield Attack(visitor, (owner,))
