"""A gang's shared kill meets the night as if no Personal power had been used."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.game.state import Order
from rules_engine.night.detours import Detours
from rules_engine.night.scene import Night


def detours_for(night: Night, order: Order) -> Detours:
    if not night.personal or order.ability != GANG_KILL:
        return night.detours
    detours = Detours(empowered=night.detours.empowered)
    for other in night.orders:
        ability = ABILITIES[other.ability]
        if other in night.personal or night.outcomes.get(other) != "made":
            continue
        if ability.steers == "hide":
            detours.away.add(other.seat)
        elif ability.steers == "bar" or ability.also_bars:
            detours.barred.setdefault(other.target, other.seat)
    detours.redirects = [o for o in night.detours.redirects if o not in night.personal]
    detours.swaps = [o for o in night.detours.swaps if o not in night.personal]
    return detours


def slips_the_blocks(night: Night, order: Order) -> bool:
    """Whether it is a gang's kill, and every block on its carrier is personal."""
    personal = [
        other
        for other in night.personal
        if ABILITIES[other.ability].stage == "block"
        and not ABILITIES[other.ability].steers
        and other.target == order.seat
    ]
    return order.ability == GANG_KILL and 0 < len(personal) == night.blocks.count(order.seat)


@contextmanager
def kills_unseen(night: Night) -> Iterator[None]:
    """For as long as a personal investigator looks."""
    usual = night.seen_as
    night.seen_as = usual | {order: None for order in night.orders if order.ability == GANG_KILL}
    yield
    night.seen_as = usual
