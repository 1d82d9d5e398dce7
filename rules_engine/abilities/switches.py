"""What the holder of an Activated passive sends. `State.works` looks for the order."""

from rules_engine.abilities.base import ABILITIES, Ability
from rules_engine.rules.passives import PASSIVES, switch_of


class Switch(Ability):
    """It is no action: `night.preparing` settles it before anything can stop or see it."""

    on_self = True
    card = "{At_night} you {may} switch on: %s. Nothing can block that, and nobody sees it."

    @property
    def for_roles(self) -> bool:
        return False


for _trait, _title in PASSIVES.items():
    ABILITIES[switch_of(_trait)] = Switch().but(
        id=switch_of(_trait),
        label=f"Switch on: {_title}",
        verb=f"switched on: {_title}",
        card=Switch.card % _title,
        good_for={"macho": "burden", "inspects_as": "disguise"}.get(_trait, "shelter"),
    )
