"""The modifiers, how they are spelt, and what each changes in a role."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rules_engine.abilities import ABILITIES
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Power, Role

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = rf"(\d{{1,6}}|{'|'.join(_NUMBERS)})"
_SYNONYMS = {
    "voteless": "0_vote",
    "doublevoter": "2_vote",
    "double_voter": "2_vote",
    "double_voting": "2_vote",
}


@dataclass(frozen=True, slots=True)
class Parameter:
    """A modifier's whole number."""

    title: str
    minimum: int = 1
    maximum: int = 99
    required: bool = True
    kind: Literal["whole"] = "whole"


@dataclass(frozen=True, slots=True)
class Modifier:
    id: str
    title: str
    help: str
    # What it changes: the role itself, each of its abilities, or each of its night abilities.
    scope: Literal["role", "ability", "night_ability"]
    changes: Callable[[int | None], dict[str, Any]]
    parameter: Parameter | None = None
    # How it is written with its number.
    numbered: str = ""

    def spell(self, number: int | None = None) -> str:
        """As it is written in a role's name, or in a list of modifiers."""
        return self.title if number is None else self.numbered.format(number)


@dataclass(frozen=True, slots=True)
class Applied:
    modifier: Modifier
    number: int | None = None

    def __str__(self) -> str:
        return self.modifier.spell(self.number)


def _switch(
    title: str, scope: Literal["role", "ability", "night_ability"], help_: str, **changes: Any
) -> Modifier:
    return Modifier(title.lower().replace("-", "_"), title, help_, scope, lambda _: changes)


def _counted(title: str, help_: str, noun: str) -> Modifier:
    trait = title.lower()
    return Modifier(
        trait,
        title,
        help_,
        "role",
        lambda times: {trait: times or "always"},
        Parameter(f"{noun} (empty for all)", required=False),
        f"{{}}-Shot {title}",
    )


MODIFIERS = {
    modifier.id: modifier
    for modifier in (
        Modifier(
            "shots",
            "X-Shot",
            "Each ability can be used only so many times. A use that fails is spent too.",
            "ability",
            lambda shots: {"shots": shots},
            Parameter("Uses"),
            "{}-Shot",
        ),
        _switch("Odd-Night", "ability", "Acts only on odd nights.", parity="odd"),
        _switch("Even-Night", "ability", "Acts only on even nights.", parity="even"),
        Modifier(
            "night",
            "Night X",
            "Acts only on that night. Repeat it to allow several.",
            "ability",
            lambda night: {"nights": (night,)},
            Parameter("Night"),
            "Night {}",
        ),
        _switch("Novice", "ability", "Cannot act on Night 1.", novice=True),
        _switch("Non-Consecutive", "ability", "Cannot act two nights running.", rests=True),
        _switch(
            "Indecisive",
            "night_ability",
            "Cannot choose the same player two nights running.",
            indecisive=True,
        ),
        _switch(
            "Compulsive",
            "night_ability",
            "Cannot pass. With no order, the target is drawn at random.",
            compulsive=True,
        ),
        _switch("Loyal", "night_ability", "Fails on a player of another side.", loyalty="loyal"),
        _switch(
            "Disloyal", "night_ability", "Fails on a player of its own side.", loyalty="disloyal"
        ),
        _switch("Weak", "night_ability", "Dies on visiting an enemy of the town.", weak=True),
        _switch("Self-Targeting", "night_ability", "May choose itself.", self_target=True),
        _counted("Bulletproof", "Survives attacks at night: all, or the first few.", "Attacks"),
        _switch("Macho", "role", "Cannot be protected.", macho=True),
        _switch("Ascetic", "role", "Every night action on it fails, except kills.", ascetic=True),
        _counted("Ninja", "Its actions are never seen, a kill that it carries included.", "Nights"),
        _counted("Strongman", "No block or protection stops a kill that it makes.", "Kills"),
        _switch("Vengeful", "role", "Kills a player of its choice when it is voted out."),
        _switch(
            "Backup",
            "role",
            "Its abilities wait until a player of its side who has the same role dies.",
            backup=True,
        ),
        _switch("Flipless", "role", "Its death shows nothing about it.", flipless=True),
        Modifier(
            "votes",
            "X-Vote",
            "Its vote counts so many times, and everyone knows.",
            "role",
            lambda votes: {"votes": votes, "votes_shown": True},
            Parameter("Votes", 0, 9),
            "{}-Vote",
        ),
        Modifier(
            "hidden_votes",
            "Hidden X-Vote",
            "Its vote counts so many times, but tallies and the majority show it as one.",
            "role",
            lambda votes: {"votes": votes, "votes_shown": False},
            Parameter("Votes", 0, 9),
            "Hidden {}-Vote",
        ),
        _switch("Loved", "role", "Secretly takes one vote more to hammer.", extra_to_hammer=1),
        _switch("Hated", "role", "Secretly takes one vote fewer to hammer.", extra_to_hammer=-1),
        _switch("Treestump", "role", "Goes on posting when dead, without a vote.", treestump=True),
    )
}

_CLASHES = (
    ("odd_night", "even_night"),
    ("loyal", "disloyal"),
    ("loved", "hated"),
    ("votes", "hidden_votes"),
)


def _pattern(spelling: str) -> re.Pattern[str]:
    words = re.sub("[ -]", "_?", spelling.lower()).replace("{}", _NUMBER)
    return re.compile(f"{words}(?:_|$)")


# The longest first, so that "1-shot bulletproof" is one modifier.
_PATTERNS = [
    (_pattern(spelling), modifier)
    for spelling, modifier in sorted(
        [(m.numbered, m) for m in MODIFIERS.values() if m.numbered]
        + [(m.title, m) for m in MODIFIERS.values() if not (m.parameter and m.parameter.required)],
        key=lambda pair: -len(pair[0]),
    )
]


def take_modifier(words: str) -> tuple[Applied, str] | None:
    """The modifier that these words, joined as an id, begin with, and the words after it."""
    words = re.sub(
        rf"^(hidden_)?({'|'.join(_SYNONYMS)})", lambda m: (m[1] or "") + _SYNONYMS[m[2]], words
    )
    for pattern, modifier in _PATTERNS:
        if found := pattern.match(words):
            number = None
            if found.groups() and (bounds := modifier.parameter):
                number = _NUMBERS.index(found[1]) if found[1] in _NUMBERS else int(found[1])
                if not bounds.minimum <= number <= bounds.maximum:
                    raise UnplayableError(
                        f"{modifier.spell(number)} needs a number from {bounds.minimum} to"
                        f" {bounds.maximum}"
                    )
            return Applied(modifier, number), words[found.end() :]
    return None


def take_modifiers(words: str) -> tuple[list[Applied], str]:
    taken = []
    while found := take_modifier(words):
        taken.append(found[0])
        words = found[1]
    return taken, words


def modified(role: Role, stack: Sequence[Applied], *, gang_kill: bool) -> Role:
    """Raises `UnplayableError` for modifiers that contradict each other, or would do nothing."""
    if not stack:
        return role
    faults = [*_clashes(stack), *_idle(role, stack, gang_kill=gang_kill)]
    powers = [limited(power, stack) for power in role.powers]
    if any(power.nights and not any(map(power.works_on, power.nights)) for power in powers):
        faults.append("its modifiers leave it no night on which to act")
    if faults:
        raise UnplayableError(*faults)
    changes: dict[str, Any] = {}
    for applied in stack:
        if applied.modifier.scope == "role":
            changes |= applied.modifier.changes(applied.number)
        if applied.modifier.id == "vengeful" and not role.power("take_along"):
            powers.append(Power(ability="take_along"))
    return role.model_copy(update={**changes, "powers": tuple(powers), "vanilla": False})


def limited(power: Power, stack: Sequence[Applied]) -> Power:
    for applied in stack:
        if _fits(applied.modifier, power):
            changes = applied.modifier.changes(applied.number)
            if "nights" in changes:
                changes = {"nights": tuple(sorted({*power.nights, *changes["nights"]}))}
            power = power.model_copy(update=changes)
    return power


def _fits(modifier: Modifier, power: Power) -> bool:
    ability = ABILITIES[power.ability]
    if modifier.scope == "role" or ability.standing or ability.timing == "first_night":
        return False
    if modifier.id == "compulsive" and ability.text_limit:
        return False
    if modifier.scope == "ability":
        return True
    return ability.timing == "night" and (modifier.id == "compulsive" or not ability.on_self)


def _clashes(stack: Sequence[Applied]) -> Iterator[str]:
    seen: dict[str, Applied] = {}
    for applied in stack:
        if applied.modifier.id in seen and applied.modifier.id != "night":
            yield f"{applied.modifier.title} is given twice"
        seen[applied.modifier.id] = applied
    for first, second in _CLASHES:
        if first in seen and second in seen:
            yield f"it cannot be both {seen[first]} and {seen[second]}"


def _idle(role: Role, stack: Sequence[Applied], *, gang_kill: bool) -> Iterator[str]:
    nightly = [a for power in role.powers if (a := ABILITIES[power.ability]).timing == "night"]
    has_use = {
        "ninja": gang_kill or nightly,
        "strongman": gang_kill or any(ability.kind == "killing" for ability in nightly),
        "backup": role.powers,
    }
    for applied in stack:
        modifier = applied.modifier
        fits = modifier.scope == "role" or any(_fits(modifier, power) for power in role.powers)
        if not (fits and has_use.get(modifier.id, True)):
            yield f"it has no ability that {applied} could apply to"
