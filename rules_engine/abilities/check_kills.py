from collections.abc import Sequence

from rules_engine.abilities.base import ABILITIES, Investigation
from rules_engine.game.state import Finding, Order, as_ordered
from rules_engine.night.scene import Night


def _attacks(ability: str) -> bool:
    """A mark for revenge is no attack until it is carried out, which leaves a condition."""
    return ABILITIES[ability].kind == "killing" and ability != "avenge"


class CheckKills(Investigation):
    id = "check_kills"
    label = "Check for kills"
    verb = "looked for blood on"
    blank = "not_killer"
    reads = "deaths"
    card = (
        "{At_night} you {may} check one player, and learn whether they have made an attack in this"
        " game, that {night} included. An attack counts even if its victim was saved, but not if"
        " it was blocked or never reached them."
    )

    def look(self, night: Night, order: Order) -> Finding:
        held = night.state.seats[order.target]
        made = [use.ability for use in held.uses if use.made]
        made += [as_ordered(o.ability) for o in night.carried_out() if o.seat == order.target]
        return "killer" if held.under("attacker") or any(map(_attacks, made)) else "not_killer"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} has {'made an' if finding == 'killer' else 'made no'} attack."
