"""Rulebooks, cards and faults tell the game that is being played, and no other."""

import re

import pytest

from rules_engine import (
    Dealer,
    UnplayableError,
    make_rules,
    rule_fields,
    rulesets,
    seed_from,
    setups,
    start,
    warnings,
)
from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.chats import chats
from rules_engine.game import events
from rules_engine.game.audience import HOSTS
from rules_engine.game.state import Order
from rules_engine.offers import offers
from rules_engine.text.cards import role_card
from rules_engine.text.options import optional_rules
from rules_engine.text.rulebook import rulebook
from rules_engine.text.story import Narrator

GHOSTS = ["killer", "doctor", *["townsperson"] * 4]


def text(rules):
    book = rulebook(rules.options, rules)
    return " ".join(line for heading, lines in book.items() for line in (heading, *lines))


def test_a_duel_tells_only_the_duel():
    rules = Dealer(setups()["city-duel"]).rules
    assert "by the deadline, it is a draw" in text(rules)
    assert not re.search("night|preliminary|kill|half|gang", text(rules), re.IGNORECASE)
    for role_id in rules.roles:
        assert not re.search("night|team|members", " ".join(role_card(rules, role_id).powers))
    state, _ = start(rules, ["mafia", "citizen"], seed_from(0), "citizen")
    assert chats(state) == []


def test_one_killer_and_no_blocker_hear_of_no_gang_and_no_block():
    said = text(make_rules("ghosts", GHOSTS))
    assert not re.search("mafia|gang|carrier|block|By day|By night|result", said)
    assert "after every player has sent a vote or an order" in said
    assert "in this order: attacks, protection." in said


def test_a_borrowed_role_brings_its_sentences():
    said = text(make_rules("ghosts", [*GHOSTS, "modern.roleblocker", "classic.lover"]))
    assert "loop of blocks" in said
    assert "blocks, attacks, protection, lovers and guests." in said


@pytest.mark.parametrize("ruleset", rulesets())
def test_a_secret_role_list_rules_nothing_out(ruleset):
    for role_id in rulesets()[ruleset].roles:
        rules = make_rules(ruleset, [role_id], {"role_list": "secret"})
        assert rulebook(rules.options, rules) == rulebook(rules.options)


def test_a_lone_killer_has_no_team():
    rules = make_rules("ghosts", GHOSTS)
    state, _ = start(rules, GHOSTS, seed_from(0))
    assert [offer.label for offer in offers(state, 0)] == ["Kill"]
    visit = events.Visited(HOSTS, Order(0, GANG_KILL, (1,)), "made", False)
    assert Narrator(rules, ["Ann", "Bob"]).tell(visit) == "Ann attacked Bob."
    assert role_card(rules, "killer").powers[0] == "In each round you must attack one player."


def test_every_other_ready_setup_keeps_its_team_kill():
    for setup in setups().values():
        rules = make_rules(setup.ruleset, setup.named_roles(), setup.options)
        expected = "Kill" if setup.ruleset == "ghosts" else "Team kill"
        assert ABILITIES[GANG_KILL].label_in(rules) == expected, setup.name


@pytest.mark.parametrize("mandatory", [False, True])
def test_a_gang_that_must_agree_is_told_what_a_pass_does(mandatory):
    rules = make_rules("city", ["mafia"], {"kill_mandatory": mandatory})
    assert ("A pass by any of you" in role_card(rules, "mafia").powers[0]) != mandatory


def test_silence_and_dying_are_defined():
    assert "their own attacks" in rule_fields()["dying_act"].description
    assert "a secret vote is not a post" in rule_fields()["autokill_days"].description
    assert "a secret vote is not a post" in text(make_rules("ghosts", GHOSTS, {"autokill_days": 2}))


@pytest.mark.parametrize("hammer", [False, True])
def test_a_hammer_in_rounds_is_warned_of(hammer):
    found = warnings(make_rules("ghosts", GHOSTS, {"hammer": hammer}), [GHOSTS])
    assert any("can end a round before" in warning for warning in found) == hammer


@pytest.mark.parametrize(
    ("house", "advice"),
    [
        ({"half_voice": True}, '"At more than half of the living" (outnumber) or'),
        ({"blind_mafia": True, "kill_order": "don"}, 'most of them send" (most_votes): change'),
        ({"duel": True, "extra_hand": False}, "(extra_hand) to be on (true): change that, or turn"),
        ({"duel": True, "rounds": True}, "turn one of them off"),
        ({"drug_addict": True, "opening": "day"}, 'to "Night 1" (night) or'),
        ({"min_players": 9, "max_players": 5}, "lower the first"),
    ],
)
def test_a_fault_says_what_to_change_in_the_forms_words(house, advice):
    with pytest.raises(UnplayableError, match=re.escape(advice)):
        make_rules("city", ["mafia"], house)


def test_every_optional_rule_is_listed_with_its_setting():
    groups = optional_rules(rulesets()["city"].options)
    settings = {rule.title: rule.setting for group in groups.values() for rule in group}
    assert len(settings) == len(rule_fields())
    assert (settings["Mayor"], settings["Flips"]) == ("off", "Nothing")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("post_cap", 0, "off"),
        ("post_cap", 40, "40"),
        ("absence_hours", 0, "off"),
        ("cap_lifts_hours", 0, "never"),
        ("late_vote_minutes", 0, "off"),
        ("late_vote_minutes", 5, "the last 5 minutes"),
        ("autokill_days", 1, "after 1 day"),
        ("tally_every", 25, "every 25 posts"),
    ],
)
def test_a_setting_has_its_unit_and_a_zero_is_put_in_words(name, value, words):
    groups = optional_rules(rulesets()["modern"].options.model_copy(update={name: value}))
    settings = {rule.title: rule.setting for group in groups.values() for rule in group}
    assert settings[rule_fields()[name].title] == words
