"""PostgreSQL sorts an object's keys, so nothing that is stored may depend on their order."""

import json
import random

import pytest

from rules_engine import Dealer, Onlooker, load, save, seed_from, setups, step, view
from rules_engine.rules.setup import Setup
from rules_engine.text.options import optional_rules
from rules_engine.text.rulebook import rulebook
from tests.engine.played_games import as_stored, each_game, some_moves

pytestmark = pytest.mark.thorough

ONE_DOCTOR = {"mafia_roleblocker": 1, "mafia_goon": 2, "vanilla_town": 6, "doctor": 7}
OWN = Setup(
    name="Own",
    ruleset="modern",
    roles=("witch", "Wolves Goon", "owl", "jester", "survivor"),
    fill=ONE_DOCTOR,
    options={"extra_hours": {"night 10": 1, "day 2": 3, "day 1": 2}},
    custom_roles={"witch": {"abilities": ["poison"]}, "owl": {"based_on": "watcher"}},
    sides={"wolves": {"name": "Pack"}},
)


def shuffled(value):
    rng = random.Random(1)
    return json.loads(json.dumps(value), object_pairs_hook=lambda p: dict(rng.sample(p, len(p))))


def reading(rules):
    return rulebook(rules.options, rules), optional_rules(rules.options), list(rules.roles)


@pytest.mark.parametrize("keep", [as_stored, shuffled])
def test_a_stored_setup_deals_and_reads_the_same(keep):
    few = [setup for id_, setup in setups().items() if setup.fill and "d6" not in id_]
    for setup in (OWN, *few):
        dealer = Dealer(setup)
        again = Dealer(Setup.model_validate(keep(setup.model_dump(mode="json"))))
        assert again.deal(seed_from(1)) == dealer.deal(seed_from(1))
        assert (again.line_ups, again.warnings) == (dealer.line_ups, dealer.warnings)
        assert reading(again.rules) == reading(dealer.rules)


def test_a_fill_that_was_sealed_as_an_object_still_deals_in_that_order():
    sealed = {"name": "Old", "ruleset": "modern", "fill": as_stored(ONE_DOCTOR)}
    assert Dealer(Setup.model_validate(sealed)).line_ups[0].count("doctor") == 7


@each_game
def test_a_stored_game_plays_and_reads_the_same(game):
    for move in some_moves(game, 4):
        state = move.before
        for again in (load(as_stored(save(state))), load(shuffled(save(state)))):
            assert step(again, move.command) == step(state, move.command)
            assert reading(again.rules) == reading(state.rules)
            for viewer in (Onlooker.HOST, *range(len(state.seats))):
                assert view(again, viewer) == view(state, viewer)


@pytest.mark.parametrize(
    "own",
    [
        {"roles": ["Owl"], "custom_roles": {"b": {"name": "Owl"}, "a": {"name": "Owl"}}},
        {"roles": ["Pack Goon"], "sides": {"b": {"name": "Pack"}, "a": {"name": "Pack"}}},
    ],
)
def test_a_name_whose_meaning_would_depend_on_the_order_is_refused(own):
    setup = Setup(name="Twins", ruleset="modern", fill=ONE_DOCTOR, **own)
    (slip,) = Dealer(setup).slips
    assert "several" in slip
