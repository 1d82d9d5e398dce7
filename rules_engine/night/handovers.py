"""Items that change hands at dawn: the host's first, then thefts, then passes."""

from rules_engine.abilities import ABILITIES
from rules_engine.abilities.items import PassItem
from rules_engine.abilities.steal import Steal
from rules_engine.game.items import Parcel, gain, lose
from rules_engine.game.state import Result
from rules_engine.host.carrying_out import pick_up, take_up
from rules_engine.host.checks import ITEM_KINDS
from rules_engine.night.scene import Night


def hand_over(night: Night) -> None:
    """After every use, so an item works for whoever held it at dusk. None moves twice."""
    step, state = night.step, night.state
    made = [order for order in night.orders if night.outcomes[order] == "made"]
    moving = [parcel for ruling in take_up(step, ITEM_KINDS) if (parcel := pick_up(step, ruling))]
    for theft in (order for order in made if isinstance(ABILITIES[order.ability], Steal)):
        held = state.seats[theft.target].named_items if theft.target != theft.seat else []
        loot: tuple[str, ...] = ()
        if held:
            item = step.draw(theft.ability, held, theft.seat)
            moving.append(Parcel(item, theft.target, theft.seat))
            loot = (state.rules.items[item.kind].name,)
            lose(step, theft.target, item)
        step.tell(theft.seat, Result(theft.ability, night.as_sent(theft).target, state.phase, loot))
    for order in made:
        if isinstance(ability := ABILITIES[order.ability], PassItem):
            moving += ability.send_off(step, order)
    # By name, since the order of sending would show where the senders sit.
    for parcel in sorted(moving, key=lambda parcel: state.rules.items[parcel.item.kind].name):
        gain(step, parcel)
