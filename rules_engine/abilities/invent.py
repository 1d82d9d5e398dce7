from collections.abc import Sequence
from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.abilities.heal import Heal
from rules_engine.abilities.inspect import Inspect
from rules_engine.abilities.shoot import Shoot
from rules_engine.game.effects import Effects, Give, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Invention(Ability):
    """Gives its target one use of another ability."""

    kind = "other"
    good_for = "help"
    thing: ClassVar[str]
    # Completes "with which they can ...".
    lets: ClassVar[str]

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "{At_night} you {may} give one player"
            f" {self.thing}, with which they can {self.lets}"
            " {on} one later {night}. They are not told who gave it."
        )

    def act(self, night: Night, order: Order) -> Effects:
        yield Give(order.target, self.gives, (order.seat,))
        yield Notify(order.target, self.id, self.gives)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"Someone left you {self.thing}. You can {self.lets} with it, once."


class GiveLens(Invention):
    id = "give_lens"
    label = "Give a lens to"
    verb = "gave a lens to"
    thing, gives, lets = "a lens", "use_lens", "inspect a player"


class GiveKit(Invention):
    id = "give_kit"
    label = "Give a first-aid kit to"
    verb = "gave a first-aid kit to"
    thing, gives, lets = "a first-aid kit", "use_kit", "protect a player"


class GiveGun(Invention):
    id = "give_gun"
    label = "Give a gun to"
    verb = "gave a gun to"
    thing, gives, lets = "a gun", "use_gun", "shoot a player"


class UseLens(Inspect):
    id = "use_lens"
    label = "Inspect with the lens"
    lent = True


class UseKit(Heal):
    id = "use_kit"
    label = "Protect with the kit"
    lent = True


class UseGun(Shoot):
    id = "use_gun"
    label = "Shoot with the gun"
    lent = True
