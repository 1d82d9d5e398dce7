"""Random legal setups from the whole library, played to the end with a host who meddles."""

import random
from collections import Counter
from typing import get_args

import pytest

from rules_engine import (
    Act,
    Answer,
    Dealer,
    Expire,
    JudgeGoal,
    Narrator,
    Onlooker,
    Refusal,
    UnplayableError,
    catalogue,
    events,
    load,
    night_calls,
    options,
    rulesets,
    save,
    seed_from,
    start,
    step,
    view,
)
from rules_engine.bots import BOTS, Sight
from rules_engine.bots.table import BotTable
from rules_engine.game.commands import Vote
from rules_engine.game.state import Deed, DeedKind
from rules_engine.library.role_book import RoleBook
from rules_engine.preview import preview
from rules_engine.referrals import referrals
from rules_engine.rules.additions import Additions
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import result_text
from rules_engine.text.rulebook import rulebook
from tests.engine.played_games import as_stored
from tests.engine.random_play import random_house_rules
from tests.engine.random_setups import SPECIAL, random_additions, random_modifier, random_role
from tests.engine.steps import game
from tests.engine.test_random_rulings import check, host_command

STEPS = 150
GANGS = ["Mafia Goon", "Godfather", "Cult Leader", "Werewolf Goon", "Mafia B Goon"]


def own_parts(rng):
    """Sides, chats, powers that the host rules, items, a goal, and a false card or flip."""
    own, roles = random_additions(rng), [entry.id for entry in catalogue().roles]
    ability = rng.choice(catalogue().abilities).id
    power = {"time": rng.choice(["night", "day", "any"]), "targets": rng.randint(0, 3)}
    power |= rng.choice([{}, {"asks": "Why"}, {"asks": "How", "choices": ["Fire", "Ice"]}])
    power = rng.choice([power | {"visits": rng.random() < 0.7}, {"like": ability}])
    own["powers"] = {"hex": {"text": "It is up to the host."} | power}
    gift = rng.choice(["hex", rng.choice(catalogue().abilities).id])
    own["items"] = {"vial": {"power": f"{random_modifier(rng)} {gift}"}, "ring": {}}
    own["custom_roles"] |= {
        "witch": {"abilities": ["hex"], "goal": rng.choice(["", "Outlive the cop."])},
        "keeper": {"based_on": rng.choice(roles), "items": ["vial", "ring"]},
        "fool": {"based_on": rng.choice(roles), rng.choice(["shown_as", "flips_as"]): "cop"},
    }
    return own


def any_role(rng, book):
    for _ in range(20):
        one, other = random_role(rng, book), random_role(rng, book)
        kit = "/".join(rng.sample(["Cop", "Tracker", "Doctor", "Roleblocker", "Ninja"], 2))
        enablers = [f"{one} Enabler", f"{random_modifier(rng)} Enabler"]
        typed = rng.choice([one, one, one, f"{one} {other}", f"JOAT ({kit})", rng.choice(enablers)])
        if book.readable([typed]):
            return typed
    return one


def whole_library_game(rng, number):
    while True:
        base, own = rng.choice(list(rulesets().values())), own_parts(rng)
        changes = random_house_rules(rng) if rng.random() < 0.6 else {}
        house = {name: value for name, value in changes.items() if name not in SPECIAL}
        house |= {"unique_roles": False, "even_players": False}
        house |= {"protection": rng.choice(["all", "one"]), "nightless": rng.random() < 0.03}
        house |= {"hammer": False, "eliminations": 2} if rng.random() < 0.1 else {}
        try:
            book = RoleBook(base, own=Additions(**own))
            if book.faults():
                continue
            roles = [any_role(rng, book) for _ in range(rng.randint(4, 8))]
            roles += [rng.choice(roles), *rng.sample(["witch", "keeper", "fool"], 2)]
            roles += [*rng.sample(GANGS, rng.randint(1, 2)), *["lover"] * rng.choice([0, 0, 2])]
            dealer = Dealer(Setup(name="Any", ruleset=base.id, roles=roles, options=house, **own))
        except UnplayableError:
            continue
        deal = dealer.deal(seed := seed_from(number))
        return start(dealer.rules, deal.line_up, seed, deal.unseen).state


def players_move(state, rng):
    """Mostly orders, since it is their meetings that can go wrong."""
    while rng.random() > 1 / (len(state.seats) + 2):
        seat = rng.randrange(len(state.seats))
        offered = options(state, seat)
        usable = [offer for offer in offered.offers if len(offer.targets) >= offer.picks]
        usable = [offer for offer in usable if offer.ability != "bomb" or rng.random() < 0.1]
        if usable and rng.random() < 0.7:
            offer = rng.choice(usable)
            text = rng.choice(offer.choices or ["Some words"]) if offer.text_limit else ""
            return Act(
                seat, offer.ability, tuple(rng.sample(offer.targets, offer.picks)), text=text
            )
        if offered.ballot and offered.ballot.candidates:
            return Vote(seat, rng.choice(offered.ballot.candidates))
    return Expire(rng.choice(sorted(state.clocks)))


def hosts_move(state, rng):
    if (queue := referrals(state)) and state.living and rng.random() < 0.6:
        deed = Deed(rng.choice(get_args(DeedKind)), rng.choice(state.living))
        return Answer(rng.choice(queue), "You see smoke.", (deed,) * rng.randint(0, 1))
    return host_command(state, rng)


def look_around(state, rng):
    """Whatever a page, a table or a bot would ask for."""
    names = [f"P{seat}" for seat in range(len(state.seats))]
    seat = rng.randrange(len(names))
    view(state, Onlooker.HOST)
    assert all(result_text(result, names) for result in view(state, seat).card.results)
    assert load(as_stored(save(state))) == state
    if not state.ending:
        night_calls(state)
        if rng.random() < 0.1:
            preview(state)
        for order in BOTS["sensible"].orders(Sight(state, seat, (), "seed")):
            assert not isinstance(refusal := step(state, order), Refusal), (order, refusal)


def play_one(number):
    """How often each kind of event came up."""
    rng, seen = random.Random(number), Counter()
    state = whole_library_game(rng, number)
    assert all(rulebook(state.house, state.rules.announced).values())
    for _ in range(STEPS):
        if state.ending:
            break
        by_host = bool(state.rules.items) and rng.random() < 0.1
        command = (hosts_move if by_host else players_move)(state, rng)
        if isinstance(outcome := step(state, command), Refusal):
            assert by_host, (command, outcome)
            continue
        check(state, command, *outcome)
        seen.update(type(event) for event in outcome.events)
        if rng.random() < (0.25 if outcome.state.phase != state.phase else 0.01):
            look_around(outcome.state, rng)
        state = outcome.state
    table = BotTable(state, BOTS[rng.choice(sorted(BOTS))], "seed")
    assert sum(1 for _ in zip(range(1000), table.play(), strict=False)) < 1000
    state = table.state
    for seat in state.ending.pending:
        state = step(state, JudgeGoal(seat, met=rng.random() < 0.5)).state
    assert not state.ending.pending
    assert not state.clocks
    assert Narrator(state.rules, [f"P{n}" for n in range(len(state.seats))]).verdict(state.ending)
    look_around(state, rng)
    return seen


@pytest.mark.parametrize("number", range(20))
def test_a_game_from_the_whole_library_reaches_its_end(number):
    assert play_one(number)


def test_one_who_arrests_is_called_before_other_investigators_in_any_night_order():
    roles = "mafia_goon cop city.commissar" + " vanilla_town" * 4
    order = ["block", "inspect", "attack"]
    house = {"commissar": "arrests", "dying_act": False, "night_order": order, "opening": "night"}
    night = game("modern", roles, **house)
    assert [call.ability for call in night_calls(night.state)][-2:] == ["arrest", "inspect"]


@pytest.mark.thorough
def test_more_such_games_reach_the_rarer_parts_of_the_rules():
    seen = sum(map(play_one, range(20, 140)), Counter())
    rare = (events.Answered, events.Disabled, events.ItemGained, events.WaitBegan, events.Ruled)
    assert all(seen[kind] for kind in rare)
