"""Where each control stands on the rules page. Every one is on it once, whatever is searched."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.forms import BoundField

from games.pages.start.rules_form import RulesForm
from games.play.start.rules_post import differences
from rules_engine.rules.form import RuleField

# Those that hosts change most. Any other is found by its words, or under its group.
USUAL = (
    *("role_list", "flip", "opening", "hammer", "at_deadline", "tie"),
    *("gang_chat", "night_ends", "mafia_wins", "post_minimum", "dead_chat", "private_messages"),
)
LONGEST_QUERY = 80


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    # How many of each role.
    counts: list[BoundField]
    # Each with its ruleset's default, if the game has another.
    rules: list[tuple[BoundField, str]]

    @property
    def size(self) -> int:
        return len(self.counts) + len(self.rules)


class Layout:
    def __init__(self, form: RulesForm) -> None:
        self.form, self._placed = form, set[str]()
        self.query = " ".join(form.data.get("q", "")[:LONGEST_QUERY].replace("\0", "").split())
        self.unsaved = sum(map(form.is_unsaved, form.fields))
        changed = differences(form.dealer.rules, secret=False)
        self._defaults = {rule.title: rule.usual for rule in changed}
        counts = [field for heading in form.roles for field in form.counts_under(heading)]
        by_name = {rule.name: rule for rule in form.rules}

        self.found = self._section(
            f"Found for “{self.query}”",
            (field for field in counts if self._matches(str(field.label))),
            (rule for rule in form.rules if self._matches(_words_of(rule))),
        )
        self.leading = [
            self._section("Roles", (f for f in counts if f.value() or form.is_unsaved(f.name)), ()),
            self._section("The usual rules", (), (by_name[name] for name in USUAL)),
            self._section("Other rules that are changed", (), filter(self._changed, form.rules)),
        ]
        self.more_roles = [
            self._section(heading, form.counts_under(heading), ()) for heading in form.roles
        ]
        self.more_rules = [
            self._section(group, (), (rule for rule in form.rules if rule.group == group))
            for group in dict.fromkeys(rule.group for rule in form.rules)
        ]

    def _section(
        self, heading: str, counts: Iterable[BoundField], rules: Iterable[RuleField]
    ) -> Section:
        """Of those that have no place yet."""
        own_counts = [field for field in counts if field.name not in self._placed]
        own_rules = [rule for rule in rules if rule.name not in self._placed]
        self._placed |= {field.name for field in own_counts} | {rule.name for rule in own_rules}
        marked = [(self.form[rule.name], self._defaults.get(rule.title, "")) for rule in own_rules]
        return Section(heading, own_counts, marked)

    def _changed(self, rule: RuleField) -> bool:
        return rule.title in self._defaults or self.form.is_unsaved(rule.name)

    def _matches(self, text: str) -> bool:
        # Without its "s", so that "votes" finds "vote".
        words = [word.removesuffix("s") or word for word in self.query.casefold().split()]
        return bool(words) and all(word in text.casefold() for word in words)


def _words_of(rule: RuleField) -> str:
    return " ".join((rule.title, rule.name, rule.description, *rule.choices.values()))
