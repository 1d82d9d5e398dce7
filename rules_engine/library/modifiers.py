"""The modifiers, how they are spelt, and what each changes in a role."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from rules_engine.abilities import ABILITIES
from rules_engine.library.files import as_id
from rules_engine.rules.faults import UnplayableError

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(\d{{1,6}}|{'|'.join(_NUMBERS)})"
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

    @property
    def words(self) -> str:
        return as_id(str(self))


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
        _switch("Day", "ability", "Acts by day, once a day, and at once.", by_day=True),
        _switch("Odd-Day", "ability", "As Day, on odd days only.", by_day=True, parity="odd"),
        _switch("Even-Day", "ability", "As Day, on even days only.", by_day=True, parity="even"),
        Modifier(
            "days",
            "Day X",
            "As Day, on that day only. Repeat it to allow several.",
            "ability",
            lambda day: {"by_day": True, "nights": (day,)},
            Parameter("Day"),
            "Day {}",
        ),
        _switch("Lazy", "ability", "Fails once only one enemy of the town lives.", lazy=True),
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
        _switch("Roaming", "night_ability", "Never chooses the same player twice.", roaming=True),
        _switch("Simple", "night_ability", "Works only on a vanilla player.", needs="plain"),
        _switch("Complex", "night_ability", "Fails on a vanilla player.", needs="power"),
        _switch("Personal", "night_ability", "Leaves a gang's shared kill alone.", personal=True),
        _switch("Loud", "night_ability", "Its target is told who visited.", loud=True),
        _switch(
            "Announcing", "night_ability", "Its target is told the kind of action.", announcing=True
        ),
        _switch(
            "Activated",
            "role",
            "A passive, such as Bulletproof, works only on a night when it is switched on.",
        ),
        _counted("Bulletproof", "Survives attacks at night: all, or the first few.", "Attacks"),
        _switch("Macho", "role", "Cannot be protected.", macho=True),
        _switch("Ascetic", "role", "Every night action on it fails, except kills.", ascetic=True),
        _switch("Investigation-Immune", "role", "Reads as not mafia.", inspects_as="not_mafia"),
        _counted("Ninja", "Its actions are never seen, a kill that it carries included.", "Nights"),
        _counted("Strongman", "No block or protection stops a kill that it makes.", "Kills"),
        _switch("Vengeful", "role", "Kills a player of its choice when it is voted out."),
        _switch(
            "Backup",
            "role",
            "Its abilities, or else its passives, wait until a player of its side who has the same"
            " role dies.",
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


def _pattern(spelling: str) -> re.Pattern[str]:
    words = re.sub("[ -]", "_?", spelling.lower()).replace("{}", NUMBER)
    # The number in "Day 1-Shot Cop" names no day.
    return re.compile(words + "(?!_shot|_vote(?!less))" * spelling.endswith("{}") + "(?:_|$)")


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
    if words in ABILITIES:
        # Such as "day_shoot".
        return None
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


def modifier_words() -> list[str]:
    """One spelling of each, to offer for a word that is none."""
    needs_number = (m for m in MODIFIERS.values() if m.parameter and m.parameter.required)
    spelt = {m.id: m.spell(2) for m in needs_number}
    return [spelt.get(m.id, m.title) for m in MODIFIERS.values()]
