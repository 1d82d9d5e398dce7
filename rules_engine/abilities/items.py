"""What holding an item lets a seat do: use its power, and pass it on."""

from rules_engine.abilities.base import ABILITIES, MAKERS, Ability
from rules_engine.abilities.own import digest
from rules_engine.rules.ruleset import Ruleset


def item_ability_id(item_name: str, ability: str) -> str:
    """An id of its own, so that an item's shots are not counted with those of a role's power."""
    return f"item_{digest(item_name)}_{ability}"


def pass_ability_id(item_name: str) -> str:
    return f"pass_{digest(item_name)}"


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


MAKERS["item"] = _lent
MAKERS["pass"] = lambda id_: PassItem().but(id=id_)
