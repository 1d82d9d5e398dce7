"""House rules that bring others with them, and those that cannot be played together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules_engine.moments import VARIANTS, variants
from rules_engine.rules.faults import Worded
from rules_engine.rules.form import rule_fields
from rules_engine.rules.house_rules import HouseRules

# These tables are for plain house rules. A variant says in its own file what it needs.
_BRINGS: dict[str, dict[str, Any]] = {
    "blind_mafia": {"kill_order": "most_votes", "kill_mandatory": False},
}

_CLASHES = (
    ("blind_mafia", "leaderless", "someone has to count the mafia's hands"),
    ("nightless", "rounds", "rounds have no nights to leave out"),
    ("ghosts_vote", "half_voice", "every ghost has a vote already"),
    ("ghosts_vote", "name_in_blood", "every ghost has a vote already"),
    ("ghosts_vote", "mouthpiece", "every ghost can post already"),
    ("ghosts_vote", "last_post", "every ghost can post already"),
)


def _brings() -> dict[str, dict[str, Any]]:
    return _BRINGS | {variant.id: variant.brings_rules for variant in VARIANTS}


def _clashes() -> Iterator[tuple[str, str, str]]:
    yield from _CLASHES
    for variant in VARIANTS:
        yield from ((variant.id, other, reason) for other, reason in variant.clashes.items())


def brought_along(changes: Mapping[str, Any]) -> dict[str, Any]:
    """What these changes imply. A host who says otherwise is refused, not overruled."""
    chosen = (needs for name, needs in _brings().items() if changes.get(name) is True)
    return {name: value for needs in chosen for name, value in needs.items()}


def combination_faults(house: HouseRules) -> Iterator[str]:
    return map(Worded.of, _faults(house, _Words(ids=True)), _faults(house, _Words(ids=False)))


def _faults(house: HouseRules, say: "_Words") -> Iterator[str]:
    yield from _listed_faults(house, say)
    yield from _faults_of_values(house, say)


def _listed_faults(house: HouseRules, say: "_Words") -> Iterator[str]:
    for name, needs in _brings().items():
        for other, value in needs.items():
            if getattr(house, name) and getattr(house, other) != value:
                yield (
                    f"{say.named(name)} needs {say.named(other)} to be {say.worded(other, value)}:"
                    f" change that, or turn {_titled(name)} off"
                )
    for first, second, reason in _clashes():
        if getattr(house, first) and getattr(house, second):
            yield (
                f"{say.named(first)} cannot be played with {say.named(second)}, since {reason}:"
                " turn one of them off"
            )


def _faults_of_values(house: HouseRules, say: "_Words") -> Iterator[str]:
    if house.half_voice and house.mafia_wins == "parity":
        yield (
            f"{say.named('half_voice')} never applies if the mafia win at parity:"
            f" {say.way_out('mafia_wins', 'parity')}"
        )
    for variant in variants(house):
        if variant.needs_first_night and house.opening == "day":
            yield (
                f"{say.named(variant.id)} needs a night before the first vote:"
                f" {say.way_out('opening', 'day')}"
            )
    if house.eliminations > 1 and house.hammer:
        yield (
            f"{say.named('eliminations')} above 1 needs the votes to run to the deadline:"
            f" turn {say.named('hammer')} off"
        )
    if house.endings == "host":
        way_out = say.way_out("endings", "host")
        if house.leaderless:
            yield f"{say.named('leaderless')} leaves nobody to name the winners: {way_out}"
        for variant in variants(house):
            if variant.one_vote:
                yield f"{say.named(variant.id)} ends as soon as its players agree: {way_out}"
    if house.min_players > house.max_players:
        yield (
            f"{say.named('min_players')} is more than {say.named('max_players')}:"
            " lower the first, or raise the second"
        )


@dataclass(frozen=True, slots=True)
class _Words:
    """The form's words for a host and, with `ids`, the names and values that a file has."""

    ids: bool

    def named(self, name: str) -> str:
        return self._with_id(_titled(name), name)

    def worded(self, name: str, value: str | bool) -> str:
        if isinstance(value, bool):
            return self._with_id("on" if value else "off", str(value).lower())
        return self._with_id(f'"{rule_fields()[name].choices[value]}"', value)

    def way_out(self, name: str, bad: str) -> str:
        values = (value for value in rule_fields()[name].choices if value != bad)
        others = " or ".join(self.worded(name, value) for value in values)
        return (
            f"turn it off, or change {self.named(name)} from {self.worded(name, bad)} to {others}"
        )

    def _with_id(self, words: str, id_: str) -> str:
        return f"{words} ({id_})" if self.ids else words


def _titled(name: str) -> str:
    return f'"{rule_fields()[name].title}"'
