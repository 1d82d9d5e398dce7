from collections import Counter
from itertools import product

import pytest

from rules_engine import Dealer, UnplayableError, seed_from, setups, start
from rules_engine.game.draws import draw
from rules_engine.rules.setup import Setup


def test_draws_never_change_between_releases():
    seed = "00" * 32
    assert draw(seed, "night 1", "tie", None, 0, 6) == 2
    assert draw(seed, "night 1", "tie", 0, 0, 13) == 4
    assert draw(seed, "night 1", "tie", 3, 1, 1_000_000) == 863_194
    assert seed_from(7) == "5c73de09bd996d9c58f0faf4fe58d49a7b49c15ef8aba9f4f2cd04302f25254b"


def test_a_seeded_deal_never_changes_between_releases():
    line_up = Dealer(setups()["d6"]).deal(seed_from(7)).line_up
    assert len(line_up) == 13
    assert {seat: role for seat, role in enumerate(line_up) if role != "vanilla_town"} == {
        2: "role_cop",
        3: "mafia_jailkeeper",
        5: "mafia_goon",
        8: "mafia_goon",
        9: "doctor",
    }


def test_every_draw_of_a_deal_can_be_repeated_from_the_seed():
    seed = seed_from(1)
    for drew in Dealer(setups()["d6"]).deal(seed).draws:
        assert (
            draw(seed, drew.phase, drew.purpose, drew.seat, drew.counter, drew.size) == drew.index
        )


@pytest.mark.parametrize("setup", ["d6", "d6-standard"])
def test_d6_gives_the_known_numbers_of_town_power_roles(setup):
    town = setups()[setup].rolls[0]
    sizes = Counter(len(town.read(dice)) for dice in product(range(1, 7), repeat=6))
    assert sizes == {1: 729, 2: 18_129, 3: 27_798}


@pytest.mark.parametrize("setup", ["d6", "d6-standard"])
def test_d6_has_ten_town_and_three_mafia_with_one_power_role_fewer(setup):
    for line_up in Dealer(setups()[setup]).line_ups:
        mafia = [role for role in line_up if role.startswith("mafia_")]
        assert (len(line_up), len(mafia)) == (13, 3)
        assert 3 - line_up.count("mafia_goon") == 10 - line_up.count("vanilla_town") - 1


@pytest.mark.parametrize("size", range(5, 21))
def test_classic_deals_a_playable_game_for_every_table(size):
    dealer = Dealer(setups()[f"classic-{size}"])
    state, _ = start(dealer.rules, dealer.deal(seed_from(size)).line_up, seed_from(size))
    assert len(state.living) == size


def test_the_don_is_dealt_to_every_seat_about_as_often():
    dealer = Dealer(setups()["classic-5"])
    seats = Counter(dealer.deal(seed_from(n)).line_up.index("mafia_don") for n in range(2000))
    assert all(340 < seats[seat] < 460 for seat in range(5))


@pytest.mark.parametrize(
    ("faces", "fault"),
    [
        ([["doctor"], ["mafia_goon"]], "would have won before the game began"),
        ([["doctor"], ["doctor", "tracker"]], "can deal 4 or 5 roles"),
    ],
)
def test_a_setup_is_refused_if_any_roll_is_unplayable(faces, fault):
    roles = ["mafia_goon", "vanilla_town", "vanilla_town"]
    setup = Setup(name="Risky", ruleset="modern", roles=roles, rolls=[{"faces": faces}])
    with pytest.raises(UnplayableError, match=fault):
        Dealer(setup)
