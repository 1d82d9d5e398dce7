"""Sensible bots use each kind of power for what it is good for."""

from typing import get_args

import pytest

from rules_engine import Act, Expire, Vote
from rules_engine.abilities.purposes import Purpose
from rules_engine.bots import BOTS, Claim, Sight, aims, clues, reads
from rules_engine.bots.table import BotTable
from tests.engine.steps import after, game

BOT = BOTS["sensible"]
SEEDS = [str(number) for number in range(8)]
# Seat 3 says that seat 0 is mafia, and seat 4 town.
COP = Claim(3, "Cop", verdicts=((0, True), (4, False)))


def table(role, opening="night"):
    """Two goons, the role in seat 2, a cop, a doctor and plain town."""
    roles = f"mafia_goon mafia_goon {role} cop doctor" + " vanilla_town" * 4
    return game("modern", roles, opening=opening, kill_mandatory=False)


def sent(outcome, said=(), seat=2, ability=None):
    """The targets that it names, over several seeds. None stands for no order."""
    found = set()
    for seed in SEEDS:
        orders = BOT.orders(Sight(outcome.state, seat, said, seed))
        own = [
            o for o in orders if o.ability == ability or (not ability and o.ability != "gang_kill")
        ]
        found |= {order.targets for order in own} or {None}
    return found


def test_every_purpose_is_known_to_the_bots():
    on_self = {"shelter", "disguise", "burden", "set_off"}
    assert set(get_args(Purpose)) == aims._WISHES.keys() | on_self


@pytest.mark.parametrize(
    ("role", "opening", "wanted"),
    [
        ("voyeur", "night", {(3,)}),
        ("role_watcher", "night", {(3,)}),
        ("alien", "night", {(3,)}),
        ("hider", "night", {(0,)}),
        ("bus_driver", "night", {(3, 0)}),
        ("friendly_neighbor", "night", {(4,)}),
        ("day_vigilante", "day", {(0,)}),
        ("day_roleblocker", "day", {(0,)}),
        ("activated_bulletproof", "night", {(2,)}),
        ("activated_macho", "night", {None}),
        ("activated_miller", "night", {None}),
        ("governor", "day", {None}),
    ],
)
def test_a_power_is_aimed_by_what_it_is_good_for(role, opening, wanted):
    assert sent(table(role, opening), [COP]) == wanted


def test_a_day_cop_checks_somebody_with_nothing_to_go_on():
    assert None not in sent(table("day_cop", "day"))


def test_a_gladiator_waits_for_an_accusation():
    assert sent(table("gladiator")) == {None}
    assert all(0 in targets for targets in sent(table("gladiator"), [COP]))


def test_a_governor_spares_a_teammate_and_nobody_else():
    day = table("mafia_governor", "day")
    assert sent(after(day, *(Vote(seat, 0) for seat in (3, 4, 5)))) == {(0,)}
    assert sent(after(day, *(Vote(seat, 6) for seat in (3, 4, 5)))) == {None}


def test_a_janitor_follows_the_kill_and_a_ninja_carries_it():
    kill = Act(0, "gang_kill", (6,))
    assert sent(after(table("janitor"), kill)) == {(6,)}
    assert sent(after(table("ninja_goon"), kill), ability="gang_kill") == {(6,)}
    assert sent(after(table("framer"), kill), ability="gang_kill") == {None}


def test_an_arsonist_ignites_once_two_are_doused():
    night = table("arsonist")
    for target in (5, 6):
        assert sent(night, ability="ignite") == {None}
        night = after(night, Act(2, "douse", (target,)), Expire(), Vote(0, None), Expire())
    assert (sent(night, ability="ignite"), sent(night, ability="douse")) == ({(2,)}, {None})


def test_a_hunter_shoots_the_accused_or_says_that_it_will_not():
    waiting = after(table("hunter"), Act(0, "gang_kill", (2,)), Expire())
    assert sent(waiting, [COP]) == {(0,)}
    assert sent(waiting) == {()}


@pytest.mark.parametrize("bot", BOTS)
def test_a_hunter_who_is_hammered_gets_its_turn(bot):
    day = after(table("mafia_hunter", "day"), *(Vote(seat, 2) for seat in (3, 4, 5, 6)))
    playing = BotTable(after(day, Vote(7, 2)).state, BOTS[bot], "0")
    list(playing.play())
    assert [use.ability for use in playing.state.seats[2].uses] == ["last_shot"]


def test_a_voyeur_clears_whoever_was_attacked_and_believes_a_cop_who_was_seen():
    orders = [Act(2, "peep", (5,)), Act(3, "inspect", (5,)), Act(4, "heal", (5,))]
    day = after(table("voyeur"), *orders, Act(0, "gang_kill", (5,)), Expire())
    sight = Sight(day.state, 2, [Claim(3, "Cop", verdicts=((5, False),))], "0")
    assert (reads.findings(sight), clues.leans(sight)) == ({5: False}, {3: False})


def test_a_false_card_fools_its_bot():
    day = after(table("insane_cop"), Act(2, "inspect", (5,)), Expire())
    sight = Sight(day.state, 2, (), "0")
    assert BOT.claim(sight) == Claim(2, "Cop", verdicts=((5, True),))
    assert "insane_cop" not in sight.open_rules.roles


def test_a_lyncher_votes_for_its_target():
    day = table("lyncher", "day")
    sight = Sight(day.state, 2, (), "0")
    assert [BOT.vote(sight).target] == sight.quarry


def test_the_mafia_give_up_on_someone_who_survived_their_attack():
    said = [Claim(2, "Bulletproof")]
    night = table("bulletproof")
    assert sent(night, said, 0, "gang_kill") == {(2,)}
    night = after(night, Act(0, "gang_kill", (2,)), Expire(), Vote(0, None), Expire())
    assert (2,) not in sent(night, said, 0, "gang_kill")
