"""What holding an item lets a seat do: use its power, and pass it on."""

from rules_engine.abilities.base import ABILITIES, MAKERS, Ability
from rules_engine.abilities.own import digest
from rules_engine.game.effects import Effects
from rules_engine.game.items import Parcel, gain, lose
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset


def item_ability_id(item_name: str, ability: str) -> str:
    """An id of its own, so that an item's shots are not counted with those of a role's power."""
    return f"item_{digest(item_name)}_{ability}"


def pass_ability_id(item_name: str, house: HouseRules) -> str:
    return f"{'hand' if house.nightless else 'pass'}_{digest(item_name)}"


def _name_in(rules: Ruleset, id_: str) -> str:
    names = (item.name for item in rules.items.values())
    return next((name for name in names if digest(name) == id_.split("_")[1]), "an item")


def _lent(id_: str) -> Ability:
    usual = ABILITIES[id_.split("_", 2)[2]]

    def label_in(rules: Ruleset) -> str:
        return f"{usual.label_in(rules)} ({_name_in(rules, id_)})"

    return usual.but(id=id_, lent=True, label_in=label_in)


class PassItem(Ability):
    """A visit like any other. `night.handovers` moves the item at dawn."""

    label = "Pass it on"
    kind = "other"
    lent = True
    optional = True
    note = "If you like. It changes hands at dawn, and they are not told who sent it."

    def label_in(self, rules: Ruleset) -> str:
        return f"Give away: {_name_in(rules, self.id)}"

    def verb_in(self, rules: Ruleset) -> str:
        return f"passed {_name_in(rules, self.id)} to"

    def send_off(self, step: Step, order: Order) -> list[Parcel]:
        """Out of its holder's hands. Nothing, if it has been spent or taken since."""
        state = step.state
        for item in state.seats[order.seat].named_items:
            kind = state.rules.items[item.kind]
            if kind.passable and pass_ability_id(kind.name, state.house) == self.id:
                lose(step, order.seat, item)
                return [Parcel(item, order.seat, order.target)]
        return []


class HandItem(PassItem):
    """In a game with no nights, where there is no dawn to wait for."""

    timing = "day"
    daily = True
    note = "If you like. They are not told who sent it."

    def warning(self, house: HouseRules) -> str:
        return "It changes hands at once, and you cannot take it back."

    def use(self, step: Step, order: Order) -> Effects:
        for parcel in self.send_off(step, order):
            gain(step, parcel)
        return ()


MAKERS["item"] = _lent
MAKERS["pass"] = lambda id_: PassItem().but(id=id_)
MAKERS["hand"] = lambda id_: HandItem().but(id=id_)
