"""Seeded random games, whose players choose only from what `options` offers them."""

import random
from functools import cache
from itertools import permutations
from typing import Literal, NamedTuple, get_args, get_origin

from rules_engine import (
    Act,
    Command,
    Dealer,
    Expire,
    Outcome,
    Refusal,
    Spoke,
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
from rules_engine.speech import why_silent

MAX_STEPS = 5000
# These fit few line-ups or end games early, so drawn as often as the rest they would crowd it out.
RARE = {"duel": 0.15, "drug_addict": 0.1, "three_way": 0.1, "autokill_days": 0.15, "rounds": 0.3}
RARE |= {"nightless": 0.08}
# test_random_rulings.py plays these, with a host who can end the game.
WITH_A_HOST = ("endings", "protection")


class Move(NamedTuple):
    before: State
    command: Command
    after: State
    events: list


def legal_commands(state, seat):
    offered = options(state, seat)
    commands = [] if state.ending or why_silent(state, seat) else [Spoke(seat)]
    if ballot := offered.ballot:
        commands += [Vote(seat, target) for target in ballot.candidates]
        commands += [Unvote(seat)] * ballot.may_unvote
    for offer in offered.offers:
        if offer.may_pass or not offer.picks:
            commands.append(Act(seat, offer.ability))
        commands += [
            Act(seat, offer.ability, targets, carrier, "Some words" if offer.text_limit else "")
            for targets in permutations(offer.targets, offer.picks or 1)
            for carrier in (None, *offer.carriers)
        ]
    return commands


def random_command(state, rng):
    """About one move for each player, then a deadline."""
    while rng.random() > 1 / (len(state.seats) + 1):
        seat = state.deaths[-1] if state.tied else rng.randrange(len(state.seats))
        commands = legal_commands(state, seat)
        if rng.random() < 0.95:
            # Bombs as common as votes would end most games on their first day.
            commands = [
                command
                for command in commands
                if getattr(command, "ability", "") not in ("bomb", "reveal")
            ]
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
    deal = dealer.deal(seed)
    return start(dealer.rules, deal.line_up, seed, deal.unseen)


@cache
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
    while True:
        changes = random_house_rules(rng)
        try:
            house = make_rules(base.id, [], changes).options
        except UnplayableError:
            continue
        for _ in range(40):
            drawn = rng.choices(pool, k=3 if house.duel else rng.randint(4, 10))
            # A second copy makes the pairs that matter: doctors, lovers, blockers and brothers.
            drawn += [] if house.duel or house.unique_roles else rng.sample(drawn, 2)
            deck = [role.removeprefix(f"{base.id}.") for role in drawn]
            line_up, unseen = (deck[1:], deck[0]) if house.extra_hand else (deck, None)
            try:
                return start(make_rules(base.id, deck, changes), line_up, seed_from(number), unseen)
            except UnplayableError:
                continue


def random_house_rules(rng):
    choices = {"hammer_from_day": (1, 2), "draw_after_days": (1, 5), "tie_extension_hours": (0, 24)}
    choices |= {"autokill_days": (2, 3), "lesser_roles_from_night": (1, 2)}
    for name, field in HouseRules.model_fields.items():
        if name in WITH_A_HOST:
            continue
        if field.annotation is bool:
            choices[name] = (False, True)
        elif get_origin(field.annotation) is Literal:
            choices[name] = get_args(field.annotation)
    changes = {
        name: rng.choice(among)
        for name, among in choices.items()
        if rng.random() < RARE.get(name, 0.5)
    }
    while True:
        try:
            return changes | {"night_order": complete_order(rng.sample(STAGES, rng.randint(0, 4)))}
        except ValueError:
            continue


def varied_game(setup_id, number) -> Outcome:
    """A shipped setup under random house rules, for line-ups that a random deck seldom makes."""
    rng, seed = random.Random(number), seed_from(number)
    while True:
        try:
            dealer = Dealer(
                setups()[setup_id], random_house_rules(rng) | setups()[setup_id].options
            )
        except UnplayableError:
            continue
        deal = dealer.deal(seed)
        return start(dealer.rules, deal.line_up, seed, deal.unseen)
