"""A power of a setup's own, as its player meets it. `ruled.py` has what becomes of an order."""

from hashlib import sha256

from rules_engine.abilities.base import MAKERS, Ability
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Power, Ruled
from rules_engine.rules.ruleset import Ruleset

TEXT_LIMIT = 500
AT_ONCE = "It is used at once, and cannot be taken back."
_TIMES = {"n": "night", "d": "day", "a": "any"}
_WHEN = {"night": "{At_night}", "day": "Once a {day}", "any": "Once in each day and each night"}
_WHOM = ("", " on one player", " on two players", " on three players")


def digest(*words: str) -> str:
    """Forms show an ability's id, so it is made only from words that its holder has read."""
    return sha256("\0".join(words).encode()).hexdigest()[:8]


def own_ability_id(ruled: Ruled, time: str, targets: int) -> str:
    words = digest(ruled.name, ruled.text, ruled.asks, *ruled.choices)
    return f"own_{words}_{time[0]}{targets}{'t' if ruled.asks else ''}"


class OwnAbility(Ability):
    label = "Use your power"
    verb = "used their power on"
    # Its id, even where an item has lent it another.
    own_id: str
    time: str

    def _words(self, rules: Ruleset) -> Ruled:
        held = (power.ruled for power in rules.powers if power.ability.endswith(self.own_id))
        return next(filter(None, held), Ruled(name=self.label))

    def describe(self, power: Power, rules: Ruleset) -> str:
        words = power.ruled or self._words(rules)
        whom = _WHOM[0 if self.on_self else self.picks]
        usual = f"{_WHEN[self.time]} you {{may}} use {_as_written(words.name)}{whom}."
        return _as_written(words.text) or usual

    def label_in(self, rules: Ruleset) -> str:
        return self._words(rules).name

    def verb_in(self, rules: Ruleset) -> str:
        return f"used {self._words(rules).name}{'' if self.on_self else ' on'}"

    def asks(self, rules: Ruleset) -> tuple[str, tuple[str, ...]]:
        words = self._words(rules)
        return words.asks, words.choices

    def warning(self, house: HouseRules) -> str:
        return AT_ONCE if self.timing == "day" else ""


def _as_written(words: str) -> str:
    """A host's words, safe in a sentence that has slots."""
    return words.replace("{", "{{").replace("}", "}}")


def _make(id_: str) -> Ability:
    shape = id_.rpartition("_")[2]
    time, targets = _TIMES[shape[0]], int(shape[1])
    return OwnAbility().but(
        id=id_,
        own_id=id_,
        time=time,
        timing="day" if time == "day" else "night",
        any_time=time == "any",
        daily=time == "day",
        picks=max(targets, 1),
        on_self=not targets,
        text_limit=TEXT_LIMIT if shape.endswith("t") else 0,
    )


MAKERS["own"] = _make
