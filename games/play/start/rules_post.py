"""A game's rules beside its ruleset's. Made afresh for each reader, so it is never out of date."""

from dataclasses import dataclass
from typing import Any

from games.access import Viewer
from rules_engine.library.shipped import ruleset
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.options import optional_rules
from rules_engine.text.rulebook import rulebook

# Rules about single roles, which would say what a secret list holds.
_ABOUT_ROLES = "Roles"


@dataclass(frozen=True, slots=True)
class Difference:
    title: str
    setting: str
    usual: str


def differences(rules: Ruleset, base: Ruleset | None = None, *, secret: bool) -> list[Difference]:
    usual = optional_rules((base or ruleset(rules.id)).options)
    return [
        Difference(own.title, own.setting, other.setting)
        for group, settings in optional_rules(rules.options).items()
        for own, other in zip(settings, usual[group], strict=True)
        if own.setting != other.setting and not (secret and group == _ABOUT_ROLES)
    ]


def change_in_words(before: Ruleset, after: Ruleset, *, secret: bool) -> str:
    if before.id != after.id:
        return f"It is now a game of {after.name} rules. "
    changed = differences(after, before, secret=secret)
    return "".join(f"{rule.title}: {rule.setting} (was {rule.usual}). " for rule in changed)


def marked_rules(viewer: Viewer, rules: Ruleset, *, reviewing: bool = False) -> dict[str, Any]:
    secret = viewer.game.secret_roles and not (viewer.game.finished or reviewing)
    # A secret list brings in the sentences of every role, and those are no changes.
    base = ruleset(rules.id).options.model_copy(update={"role_list": rules.options.role_list})
    usual = {sentence for sentences in rulebook(base, rules).values() for sentence in sentences}
    return {
        "differences": differences(rules, secret=secret),
        "marked_rulebook": [
            (heading, [(sentence, sentence not in usual) for sentence in sentences])
            for heading, sentences in rulebook(rules.options, rules).items()
        ],
    }
