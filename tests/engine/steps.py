"""A game from a line-up, and its steps, for tests that a script cannot express."""

from rules_engine import (
    events,
    make_rules,
    seed_from,
    start,
    step,
)


def game(ruleset, roles, seed=0, unseen=None, **house):
    line_up = roles.split()
    rules = make_rules(ruleset, [*line_up, unseen] if unseen else line_up, house)
    return start(rules, line_up, seed_from(seed), unseen)


def after(outcome, *commands):
    for command in commands:
        outcome = step(outcome.state, command)
    return outcome


def clocks_set(outcome):
    return {e.clock: e.hours for e in outcome.events if isinstance(e, events.ClockSet)}
