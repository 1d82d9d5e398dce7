"""What a script cannot say of the further roles: draws, cards, old saves and refused setups."""

import json
import random
from pathlib import Path

import pytest

from rules_engine import (
    Act,
    Expire,
    HoldDusk,
    Modkill,
    Onlooker,
    Refusal,
    Revive,
    Ruling,
    UnplayableError,
    Vote,
    events,
    line_up_faults,
    load,
    make_rules,
    may_still_act,
    options,
    save,
    step,
    view,
    warnings,
)
from rules_engine.text.cards import role_card, seat_card
from rules_engine.text.rulebook import rulebook
from tests.engine.random_play import random_command
from tests.engine.steps import after, clocks_set, game

TOWN = " vanilla_town" * 4


def test_a_random_cop_gets_either_reading_of_the_same_player():
    readings = set()
    for seed in range(12):
        night = game("modern", f"mafia_goon random_cop{TOWN}", seed, opening="night")
        dawn = after(night, Act(1, "inspect", (0,)), Expire())
        readings.add(dawn.state.seats[1].results[0].finding)
    assert readings == {"mafia", "not_mafia"}


@pytest.mark.parametrize("sanity", ["insane", "naive", "paranoid", "random"])
def test_a_cop_of_any_sanity_has_the_card_of_a_sane_one(sanity):
    state = game("modern", f"mafia_goon cop {sanity}_cop{TOWN}").state
    assert seat_card(state, 2) == seat_card(state, 1)


def test_a_lyncher_is_dealt_any_town_player_and_nobody_else():
    roles = "mafia_goon lyncher survivor miller vanilla_town"
    assert {game("modern", roles, seed).state.target_of(1) for seed in range(12)} == {3, 4}


def test_four_lovers_make_two_pairs_and_three_are_refused():
    state = game("modern", f"mafia_goon lover lover lover lover{TOWN}").state
    assert sorted(seat for pair in state.lovers for seat in pair) == [1, 2, 3, 4]
    three = ["mafia_goon", "lover", "lover", "lover"]
    faults = line_up_faults(make_rules("modern", three), three)
    assert faults == ["lovers are dealt in pairs, so a line-up cannot hold 3"]


def test_a_role_with_nothing_to_lose_has_no_enabler():
    with pytest.raises(UnplayableError, match="no power that an enabler's death could end"):
        make_rules("modern", ["Lover Enabler"])


@pytest.mark.parametrize(
    ("enabler", "told"),
    [("cop", {2, 3, 4}), ("bulletproof", {5}), ("miller", {6}), ("tracker", set())],
)
def test_just_those_whose_card_loses_a_power_are_told_of_it(enabler, told):
    others = "cop insane_cop jack_of_all_trades 1_shot_bulletproof miller"
    day = game("modern", f"godfather {enabler}_enabler {others}")
    lost = [e for e in after(day, Vote(0, 1), Expire()).events if isinstance(e, events.Disabled)]
    assert {event.audience.seats for event in lost} == {(seat,) for seat in told}


def test_the_host_is_warned_of_an_informed_role_without_a_fact():
    assert "has no fact yet" in warnings(make_rules("modern", ["informed"]), [])[0]


def test_a_wait_is_no_longer_than_a_day_and_survives_a_save():
    day = game("modern", f"mafia_goon hunter{TOWN}", day_hours=0.25, last_shot_hours=12)
    dusk = after(day, Vote(0, 1), Expire())
    assert clocks_set(dusk) == {"phase": 0.25}
    assert "for 15 minutes at most" in " ".join(seat_card(day.state, 1).powers)
    assert load(json.loads(json.dumps(save(dusk.state)))) == dusk.state
    assert view(dusk.state, Onlooker.SPECTATOR).waiting
    assert may_still_act(dusk.state, 1)
    assert not may_still_act(after(dusk, Act(1, "last_shot")).state, 1)


@pytest.mark.parametrize("house", [{}, {"rounds": True}, {"tie": "last_dead"}], ids=str)
def test_whatever_brings_a_wait_just_its_shooters_can_move_and_a_clock_runs(house):
    roles = "mafia_goon mafia_hunter hunter hunter_lover lover vengeful day_vigilante vigilante"
    waited = set()
    for seed in range(20):
        rng, state = random.Random(seed), game("modern", roles + TOWN, seed, **house).state
        while not state.ending:
            seat = rng.randrange(len(state.seats))
            by_host = [Modkill(seat), Revive(seat), Ruling("kill", seat, at_once=True), HoldDusk(1)]
            command = rng.choice(by_host) if rng.random() < 0.15 else random_command(state, rng)
            if not isinstance(outcome := step(state, command), Refusal):
                state = outcome.state
            if wait := state.wait:
                waited.add(wait.then)
                moves = [options(state, n) for n in range(len(state.seats))]
                assert tuple(n for n, own in enumerate(moves) if own.offers) == wait.shooters != ()
                assert not any(own.ballot for own in moves)
                assert "phase" in state.clocks
    assert waited == {"play", "dusk", "next_phase"}


def test_a_vengeful_player_in_a_game_of_the_first_release_still_has_a_voter_drawn():
    saved = json.loads((Path(__file__).parent / "saves" / "format-1-gifts.json").read_text())
    revived = step(load(saved), Revive(5))
    assert "one of your voters is drawn" in " ".join(seat_card(revived.state, 5).powers)
    dusk = after(revived, Vote(7, 5), Expire())
    assert (dusk.state.deaths[-2:], dusk.state.wait) == ((5, 7), None)


@pytest.mark.parametrize(
    ("rule", "value", "role", "on_the_card", "in_the_rules"),
    [
        ("gunsmith_finds_doctors", False, "gunsmith", "A doctor has none", "no gun on a mafia"),
        ("backup_shots", "left", "universal_backup", "no more shots", "dead player had left"),
        ("cult_outlives_leader", False, "cult_leader", "recruits die", "recruits die too"),
        ("cult_outlives_leader", False, "cult_recruit", "You die with", "recruits die too"),
        ("several_powers", False, "doctor_tracker", "only one of your", "only one of its powers"),
    ],
)
def test_cards_and_the_rulebook_follow_a_house_rule(rule, value, role, on_the_card, in_the_rules):
    for house in ({}, {rule: value}):
        rules = make_rules("modern", [role, "cult_leader"], house)
        book = " ".join(line for part in rulebook(rules.options, rules).values() for line in part)
        assert (on_the_card in " ".join(role_card(rules, role).powers)) == bool(house)
        assert (in_the_rules in book) == bool(house)
