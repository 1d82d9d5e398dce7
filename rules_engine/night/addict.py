"""The drug addict, who appears at the first dawn if the mafia's card was the unseen one."""

from rules_engine.night.scene import Night


def make_addict(night: Night) -> None:
    state, rules = night.state, night.state.rules
    if state.phase.number != 1 or not (state.unseen and rules.gangs[state.unseen]):
        return
    addict = next(role_id for role_id, role in rules.roles.items() if role.addict)
    for order in night.orders:
        # Even if it was blocked, or the town would win a game in which nothing had happened.
        if order.ability == "heal" and all(
            state.seats[n].alive for n in (order.seat, order.target)
        ):
            night.step.change_role(order.target, addict)
