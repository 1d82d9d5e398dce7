"""What an open game tells everyone about the night."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules_engine.abilities import ABILITIES, Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.moments import Variant
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules

Deed = Literal["attacked", "blocked", "checked", "protected", "visited"]

# A host's effect is told as a role's would be, or its absence here would give it away.
_RULED: dict[str, Deed] = {
    "kill": "attacked",
    "attack": "attacked",
    "protect": "protected",
    "spare": "protected",
    "block": "blocked",
    "mute": "visited",
    "give": "visited",
}


class NightDetails(Variant):
    id = "night_details"

    def cautions(self, house: HouseRules) -> Iterator[str]:
        if house.flip != "role":
            yield "The night's details show which roles are still alive, which the flips do not."

    def before_dawn(self, night: Night) -> None:
        # Sorted by target, since the order of the visits would show where their makers sit.
        deeds = {
            (visit.target, _deed(ABILITIES[visit.ability]))
            for visit in night.visits()
            if ABILITIES[visit.ability].stage != "revenge" and visit.targets
        }
        deeds |= {(r.seat, _RULED[r.kind]) for r in night.rulings if r.kind in _RULED}
        for seat, deed in sorted(deeds):
            night.step.emit(events.NightDetail(PUBLIC, seat, deed))

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        if isinstance(event, events.NightDetail):
            return f"{names[event.seat]} was {event.deed} in the night."
        return ""


def _deed(ability: Ability) -> Deed:
    if ability.stage == "block" and not ability.steers:
        return "blocked"
    if ability.kind == "killing":
        return "attacked"
    if ability.kind == "investigative":
        return "checked"
    return "protected" if ability.protects else "visited"
