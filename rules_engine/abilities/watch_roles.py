from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.text.words import listed


class WatchRoles(Investigation):
    id = "watch_roles"
    label = "Watch for roles"
    verb = "watched for roles around"
    good_for = "look_out"
    reads = "visits"
    card = (
        "{At_night} you {may} watch one player, and learn the roles of the others who visit them,"
        " without names or sides. Everyone who has no power reads as Vanilla."
    )

    def look(self, night: Night, order: Order) -> Finding:
        state = night.state
        visitors = {visit.seat for visit in night.visits_to(order.target, but=order.seat)}
        # By name, since the order of the seats would hint at who is who.
        return tuple(sorted(state.rules.known_as(state.seats[seat].role) for seat in visitors))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if not finding:
            return f"{target} was visited by nobody else."
        roles = listed(str(role).replace("_", " ").title() for role in finding)
        return f"The roles that visited {target}: {roles}."
