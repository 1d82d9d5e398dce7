"""Seeded setups from the whole library, with modifiers, sides and chats of their own."""

import random
from functools import cache

from rules_engine import (
    Dealer,
    Outcome,
    UnplayableError,
    catalogue,
    rulesets,
    seed_from,
    start,
)
from rules_engine.library.role_book import RoleBook
from rules_engine.rules.additions import Additions
from rules_engine.rules.setup import Setup
from tests.engine.random_play import random_house_rules

# These need one particular line-up, or would leave most of the library idle.
SPECIAL = ("duel", "drug_addict", "three_way", "mouthpiece", "nightless", "autokill_days")
STEERING = ["redirector", "bus_driver", "rolestopper", "commuter", "empowerer"]
STEERING += ["modern.roleblocker", "modern.jailkeeper"]


def random_modifier(rng):
    modifier = rng.choice(catalogue().modifiers)
    number = modifier.parameter
    numbered = number and (number.required or rng.random() < 0.5)
    return modifier.spell(rng.randint(number.minimum, 3) if numbered else None)


def random_role(rng, book):
    offered = catalogue(book.base.id).roles
    library = [entry.id for entry in offered if entry.source == "library"]
    pool = rng.choice([library, library, STEERING, [entry.id for entry in offered], ["mine"]])
    while True:
        words = [random_modifier(rng) for _ in range(rng.choice([0, 0, 1, 1, 2, 3]))]
        words += rng.choice([[], [], [], [], ["Mafia"], ["Town"], ["Rebels"]])
        if book.readable([typed := " ".join([*words, rng.choice(pool)])]):
            return typed


def with_modifier(rng, book, turn):
    """Each modifier has its turn too, on a role that has a use for it."""
    modifier = catalogue().modifiers[turn % len(catalogue().modifiers)]
    word = modifier.spell(2 if modifier.parameter else None)
    cores = ("modern.doctor", "modern.vigilante", "cop", "miller")
    return rng.choice(list(book.readable(f"{word} {core}" for core in cores)))


def random_additions(rng):
    abilities = [entry.id for entry in catalogue().abilities if entry.id != "recruit"]
    return {
        "sides": {"rebels": {"win": rng.choice(catalogue().wins).id}},
        "chats": {"lodge": {"open": "night", "confirmed": rng.random() < 0.5}},
        "custom_roles": {"mine": {"abilities": rng.sample(abilities, 2), "chats": ["lodge"]}},
    }


@cache
def library_game(number) -> Outcome:
    rng, seed = random.Random(number), seed_from(number)
    while True:
        base, own = rng.choice(list(rulesets().values())), random_additions(rng)
        book = RoleBook(base, own=Additions(**own))
        roles = [random_role(rng, book) for _ in range(rng.randint(5, 9))]
        roles += [*rng.sample(roles, 1), rng.choice(["Mafia Goon", "Encryptor", "Cult Leader"])]
        # Each role has its turn, so that none is left out by chance when the library grows.
        library = [entry.id for entry in catalogue().roles if entry.source == "library"]
        roles += [library[number % len(library)]] * rng.randint(1, 2)
        roles.append(with_modifier(rng, book, number))
        changes = random_house_rules(rng) if rng.random() < 0.5 else {}
        options = {name: value for name, value in changes.items() if name not in SPECIAL}
        options |= {"unique_roles": False, "even_players": False}
        try:
            dealer = Dealer(Setup(name="Any", ruleset=base.id, roles=roles, options=options, **own))
        except UnplayableError:
            continue
        deal = dealer.deal(seed)
        return start(dealer.rules, deal.line_up, seed, deal.unseen)
