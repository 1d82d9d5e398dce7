"""Before any stage: the switches of passives, and what the orders of a false card really are."""

from dataclasses import replace

from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.abilities.switches import Switch
from rules_engine.night.provisos import really
from rules_engine.night.scene import Night
from rules_engine.resolver import apply


def prepare(night: Night) -> None:
    if not (night.state.rules.has_masks or night.state.rules.has_switches):
        return
    for order in [order for order in night.orders if order not in night.outcomes]:
        shown, true = ABILITIES[order.ability], really(night.state, order)
        if true is None:
            night.settle(order, "failed")
            night.step.trace("false_card", order.seat)
            apply(night.step, shown.fail(night, order), night)
        elif isinstance(shown, Switch):
            night.settle(order, "made")
            night.seen_as[order] = None
        elif true != order.ability:
            if isinstance(shown, Investigation):
                apply(night.step, shown.fail(night, order), night)
            night.reroute(order, replace(order, ability=true))
