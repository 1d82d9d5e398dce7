"""House rules that bring others with them, and those that cannot be played together."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules_engine.rules.form import rule_fields
from rules_engine.rules.house_rules import HouseRules

_BRINGS: dict[str, dict[str, Any]] = {
    "blind_mafia": {"kill_order": "most_votes", "kill_mandatory": False},
    "drug_addict": {"leaderless": True, "extra_hand": True},
    "duel": {"extra_hand": True},
}

_CLASHES = (
    ("blind_mafia", "leaderless", "someone has to count the mafia's hands"),
    ("drug_addict", "rounds", "the doctor must treat someone before the first vote"),
    ("drug_addict", "duel", "a duel has no night"),
    ("drug_addict", "nightless", "the doctor must treat someone before the first vote"),
    ("nightless", "rounds", "rounds have no nights to leave out"),
    ("duel", "rounds", "a duel is a single day"),
    ("ghosts_vote", "half_voice", "every ghost has a vote already"),
    ("ghosts_vote", "name_in_blood", "every ghost has a vote already"),
    ("ghosts_vote", "mouthpiece", "every ghost can post already"),
    ("ghosts_vote", "last_post", "every ghost can post already"),
)

_NEED_AUTOMATIC_ENDINGS = {
    "leaderless": "leaves nobody to name the winners",
    "duel": "ends as soon as its players agree",
}


def brought_along(changes: Mapping[str, Any]) -> dict[str, Any]:
    """What these changes imply. A host who says otherwise is refused, not overruled."""
    chosen = (needs for name, needs in _BRINGS.items() if changes.get(name) is True)
    return {name: value for needs in chosen for name, value in needs.items()}


def combination_faults(house: HouseRules) -> Iterator[str]:
    for name, needs in _BRINGS.items():
        for other, value in needs.items():
            if getattr(house, name) and getattr(house, other) != value:
                yield (
                    f"{_named(name)} needs {_named(other)} to be {_worded(other, value)}:"
                    f" change that, or turn {_titled(name)} off"
                )
    for first, second, reason in _CLASHES:
        if getattr(house, first) and getattr(house, second):
            yield (
                f"{_named(first)} cannot be played with {_named(second)}, since {reason}:"
                " turn one of them off"
            )
    if house.half_voice and house.mafia_wins == "parity":
        yield (
            f"{_named('half_voice')} never applies if the mafia win at parity:"
            f" {_way_out('mafia_wins', 'parity')}"
        )
    if house.drug_addict and house.opening == "day":
        yield (
            f"{_named('drug_addict')} needs a night before the first vote:"
            f" {_way_out('opening', 'day')}"
        )
    if house.eliminations > 1 and house.hammer:
        yield (
            f"{_named('eliminations')} above 1 needs the votes to run to the deadline:"
            f" turn {_named('hammer')} off"
        )
    for name, reason in _NEED_AUTOMATIC_ENDINGS.items():
        if house.endings == "host" and getattr(house, name):
            yield f"{_named(name)} {reason}: {_way_out('endings', 'host')}"
    if house.min_players > house.max_players:
        yield (
            f"{_named('min_players')} is more than {_named('max_players')}:"
            " lower the first, or raise the second"
        )


def _way_out(name: str, bad: str) -> str:
    others = (_worded(name, value) for value in rule_fields()[name].choices if value != bad)
    return (
        f"turn it off, or change {_named(name)} from {_worded(name, bad)} to {' or '.join(others)}"
    )


def _worded(name: str, value: str | bool) -> str:
    """The form's words for a host, and the value for whoever writes a script."""
    if isinstance(value, bool):
        return "on (true)" if value else "off (false)"
    return f'"{rule_fields()[name].choices[value]}" ({value})'


def _titled(name: str) -> str:
    return f'"{rule_fields()[name].title}"'


def _named(name: str) -> str:
    return f"{_titled(name)} ({name})"
