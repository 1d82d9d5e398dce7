"""Seeded random games, whose players choose only from what `options` offers them."""

import random
from typing import Literal, NamedTuple, get_args, get_origin

from rules_engine import (
    Act,
    Command,
    Dealer,
    Expire,
    Outcome,
    Refusal,
    State,
    UnplayableError,
    Unvote,
    Vote,
    make_rules,
    options,
    rulesets,
    seed_from,
    setups,
    start,
    step,
)
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.stages import STAGES, complete_order

MAX_STEPS = 5000


class Move(NamedTuple):
    before: State
    command: Command
    after: State
    events: list


def legal_commands(state, seat):
    offered = options(state, seat)
    commands = []
    if ballot := offered.ballot:
        commands += [Vote(seat, target) for target in ballot.candidates]
        commands += [Unvote(seat)] * ballot.may_unvote
    for offer in offered.offers:
        if offer.may_pass or not offer.picks:
            commands.append(Act(seat, offer.ability))
        commands += [
            Act(seat, offer.ability, (target,), carrier)
            for target in offer.targets
            for carrier in (None, *offer.carriers)
        ]
    return commands


def random_command(state, rng):
    """About one move for each living player, then a deadline."""
    while rng.random() > 1 / (len(state.living) + 1):
        seat = state.deaths[-1] if state.tied else rng.choice(state.living)
        commands = legal_commands(state, seat)
        if state.phase.kind == "day" and rng.random() < 0.95:
            # Bombs as common as votes would end most games on their first day.
            commands = [command for command in commands if not isinstance(command, Act)]
        if commands:
            return rng.choice(commands)
    return Expire(rng.choice(sorted(state.clocks)))


def play_out(state, rng):
    """Every move from here to the end."""
    for _ in range(MAX_STEPS):
        if state.ending:
            return
        command = random_command(state, rng)
        outcome = step(state, command)
        assert not isinstance(outcome, Refusal), (command, outcome)
        yield Move(state, command, *outcome)
        state = outcome.state
    raise AssertionError(f"the game has not ended after {MAX_STEPS} steps")


def shipped_game(setup_id, number=0) -> Outcome:
    dealer, seed = Dealer(setups()[setup_id]), seed_from(number)
    return start(dealer.rules, dealer.deal(seed).line_up, seed)


def mixed_game(number) -> Outcome:
    """Roles from every ruleset at one table, under a random mix of house rules."""
    rng = random.Random(number)
    pool = [
        f"{book.id}.{role_id}"
        for book in rulesets().values()
        for role_id, role in sorted(book.roles.items())
        if role.counts != ()
    ]
    base = rulesets()[rng.choice(sorted(rulesets()))]
    changes = random_house_rules(rng)
    while True:
        drawn = rng.choices(pool, k=rng.randint(4, 10))
        # A second copy makes the pairs that matter: doctors, lovers, blockers and brothers.
        drawn += rng.sample(drawn, 2)
        line_up = [role.removeprefix(f"{base.id}.") for role in drawn]
        try:
            return start(make_rules(base.id, line_up, changes), line_up, seed_from(number))
        except UnplayableError:
            continue


def random_house_rules(rng):
    choices = {"hammer_from_day": (1, 2), "draw_after_days": (1, 5), "tie_extension_hours": (0, 24)}
    for name, field in HouseRules.model_fields.items():
        if field.annotation is bool:
            choices[name] = (False, True)
        elif get_origin(field.annotation) is Literal:
            choices[name] = get_args(field.annotation)
    changes = {name: rng.choice(among) for name, among in choices.items() if rng.random() < 0.5}
    while True:
        try:
            return changes | {"night_order": complete_order(rng.sample(STAGES, rng.randint(0, 4)))}
        except ValueError:
            continue
