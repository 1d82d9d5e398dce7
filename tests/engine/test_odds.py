import json
from fractions import Fraction
from itertools import islice

import pytest

from rules_engine import Dealer, find_setup
from rules_engine.cli.main import main
from rules_engine.odds import estimate, exact_odds, simulate
from rules_engine.odds.figures import interval, load_odds, save_odds
from rules_engine.rules.setup import Setup


def plain(town, mafia, **options):
    fill = {"vanilla_town": town, "mafia_goon": mafia}
    return Dealer(Setup(name="Plain", ruleset="modern", fill=fill, options=options))


def played(dealer, games, bots="random", seed=0):
    return estimate(dealer, bots, next(islice(simulate(dealer, bots, seed), games - 1, None)))


@pytest.mark.parametrize(
    ("town", "mafia", "chance"),
    [
        (2, 1, "1/3"),
        (3, 1, "1/4"),
        (4, 1, "7/15"),
        (6, 1, "19/35"),
        (5, 2, "8/35"),
        (7, 2, "94/315"),
        (9, 2, "244/693"),
        (10, 2, "203/768"),
        (11, 2, "1186/3003"),
        (10, 3, "16/77"),
    ],
)
def test_the_towns_chance_is_exact_without_powers(town, mafia, chance):
    odds = exact_odds(plain(town, mafia))
    assert odds.wins == {"town": Fraction(chance), "mafia": 1 - Fraction(chance)}
    assert sum(odds.days.values()) == 1


@pytest.mark.parametrize(
    ("setup", "chance", "worst_lylo"),
    [("mountainous", "1186/3003", 5), ("white-flag", "1436/3003", 4), ("nightless", "1/3", 4)],
)
def test_the_shipped_setups_without_powers_have_their_known_odds(setup, chance, worst_lylo):
    odds = exact_odds(Dealer(find_setup(setup)))
    assert (odds.wins["town"], odds.worst_lylo) == (Fraction(chance), worst_lylo)


def test_length_and_lylo_are_exact_too():
    # One vote in five finds the goon on Day 1. Every other game has three players on Day 2.
    odds = exact_odds(plain(4, 1))
    assert odds.days == {1: Fraction(1, 5), 2: Fraction(4, 5)}
    assert (odds.lylo, odds.worst_lylo) == ({2: Fraction(4, 5)}, 2)


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        # 3:1 by day.
        ({"opening": "night"}, "1/4"),
        ({"opening": "night_zero"}, "1/4"),
        # 1/5 + 4/5 * 1/4 + 3/5 * 1/3: three votes, with no kills between them.
        ({"nightless": True}, "3/5"),
    ],
)
def test_exact_odds_follow_the_house_rules(options, chance):
    assert exact_odds(plain(4, 1, **options)).wins["town"] == Fraction(chance)


def test_a_mafia_that_must_outnumber_gives_the_town_one_more_vote():
    assert exact_odds(plain(3, 1, mafia_wins="outnumber")).wins["town"] == Fraction(5, 8)


def test_dice_without_powers_weigh_each_line_up():
    rolls = [{"dice": 2, "faces": [["vanilla_town"], ["vanilla_town"], ["mafia_goon"]]}]
    roles = ["mafia_goon", *["vanilla_town"] * 4]
    odds = exact_odds(Dealer(Setup(name="Dice", ruleset="modern", roles=roles, rolls=rolls)))
    chances = {(6, 1): Fraction(4, 9), (5, 2): Fraction(4, 9), (4, 3): Fraction(1, 9)}
    each = (weight * exact_odds(plain(*table)).wins["town"] for table, weight in chances.items())
    assert odds.wins["town"] == sum(each)


def test_powers_and_awkward_rules_have_no_exact_odds():
    assert exact_odds(Dealer(find_setup("d6"))) is None
    assert exact_odds(plain(5, 1, rounds=True)) is None
    assert exact_odds(plain(5, 1, at_deadline="nobody", self_votes=False)) is None


@pytest.mark.parametrize(
    "dealer",
    [
        lambda: plain(5, 2),
        lambda: plain(4, 1, opening="night", mafia_wins="wipeout", self_votes=False, hammer=False),
        lambda: plain(4, 1, secret_ballots=True, blind_mafia=True, mayor=True, autokill_days=1),
        lambda: plain(4, 2, nightless=True),
        lambda: Dealer(
            find_setup("white-flag").model_copy(
                update={"roles": (), "fill": {"vanilla_town": 5, "mafia_goon": 2}}
            )
        ),
    ],
    ids=["5:2", "night start", "secret", "nightless", "white flag"],
)
def test_simulation_agrees_with_the_exact_figures_within_its_interval(dealer):
    games, dealer = 200, dealer()
    exact, found = exact_odds(dealer), played(dealer, games)
    low, high = found.intervals["town"]
    assert low < exact.wins["town"] < high
    assert (found.worst_lylo, set(found.days)) == (exact.worst_lylo, set(exact.days))
    assert found.mean_days == pytest.approx(exact.mean_days, abs=0.12)
    assert found.lylo == pytest.approx({day: float(p) for day, p in exact.lylo.items()}, abs=0.09)


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_odds_are_stored_without_loss():
    for odds in (exact_odds(plain(5, 2)), played(plain(4, 1), 5)):
        assert load_odds(json.loads(json.dumps(save_odds(odds)))) == odds


def test_the_command_prints_exact_or_played_odds(capsys):
    def printed(*args):
        assert main(["odds", *args]) == 0
        return capsys.readouterr().out

    wins = {"town": 1186 / 3003, "mafia": 1817 / 3003}
    assert json.loads(printed("mountainous", "--json")) == {"exact": True, "wins": wins}
    line = printed("mountainous", "--games", "10", "--json")
    found = json.loads(line)
    assert list(found) == ["exact", "wins", "games", "interval"]
    assert (found["exact"], found["games"], sum(found["wins"].values())) == (False, 10, 1)
    assert printed("mountainous", "--games", "10", "--json") == line
    full = json.loads(printed("classic-5", "--games", "5", "--bots", "sensible", "--full"))
    assert (full["bots"], full["worst_lylo"], sum(full["days"].values())) == ("sensible", 2, 1)
    assert "Sensible bots." in printed("classic-5", "--games", "2", "--bots", "sensible")
    assert main(["odds", "mountanous"]) == 2
    assert 'did you mean "mountainous"?' in capsys.readouterr().err
