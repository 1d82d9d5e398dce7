"""By default a night ends early only once every player has sent something."""

from itertools import permutations

import pytest

from rules_engine import Act, CancelOrder, Expire, Refusal, Vote, events, rulesets, step, view
from rules_engine.bots import BOTS, Sight
from rules_engine.bots.table import turning_in
from rules_engine.night.orders import is_ready
from tests.engine.steps import after, clocks_set, game

CLASSIC = "mafia_don mafia_goon doctor innocent innocent"
EVERYTHING = [
    Act(0, "gang_kill", (3,)),
    Act(1, "gang_kill", (3,)),
    Act(2, "heal"),
    Act(3, "sleep"),
    Act(4, "sleep"),
]


def ends_early(outcome):
    return "grace" in outcome.state.clocks


def test_no_ruleset_ends_a_night_on_the_orders_alone():
    assert {book.options.night_ends for book in rulesets().values()} == {"deadline", "everyone"}


def test_whoever_sends_last_starts_the_grace_whatever_their_role():
    night = game("classic", CLASSIC)
    for *first, last in permutations(EVERYTHING):
        waiting = after(night, *first)
        assert not ends_early(waiting)
        ready = after(waiting, last)
        assert clocks_set(ready) == {"grace": 1}
        assert not any(event.audience.public for event in ready.events)
        assert view(ready.state, last.seat).clocks == ("phase",)


def test_an_order_can_change_in_the_grace():
    ready = after(game("classic", CLASSIC), *EVERYTHING)
    assert after(ready, Act(0, "gang_kill", (4,)), Expire("grace")).state.deaths == (4,)


def test_sleep_cannot_take_the_place_of_an_order_that_would_be_drawn():
    state = game("classic", CLASSIC).state
    assert {step(state, Act(seat, "sleep")) for seat in (0, 1, 2)} == {Refusal.SEND_FIRST}


def test_a_gang_member_can_sleep_on_a_teammates_kill():
    night = after(game("classic", CLASSIC), *EVERYTHING[1:])
    assert not ends_early(night)
    dawn = after(night, Act(0, "sleep"), Expire("grace"))
    assert events.Traced(dawn.events[0].audience, "died_attack", 3, (1,)) in dawn.events


def test_a_blind_mafioso_cannot_tell_from_sleep_that_a_teammate_has_sent_the_kill():
    night = after(game("classic", CLASSIC, blind_mafia=True), EVERYTHING[0])
    assert step(night.state, Act(1, "sleep")) is Refusal.SEND_FIRST


def test_an_advance_order_counts_only_once_its_player_has_slept_on_it():
    others = [command for command in EVERYTHING if command.seat != 2]
    night = after(game("classic", CLASSIC), Act(2, "heal", (3,), advance=True), *others)
    assert not ends_early(night)
    assert after(night, Act(2, "sleep"), Expire("grace")).state.deaths == ()


def test_a_lovers_pick_counts_but_one_that_was_drawn_does_not():
    night = game("classic", "mafia_don lover innocent innocent")
    assert is_ready(after(night, Act(1, "love", (2,))).state, 1)
    assert not is_ready(after(night, Expire("love-1")).state, 1)


def test_the_night_waits_again_for_an_order_that_the_host_cancels():
    assert not ends_early(after(game("classic", CLASSIC), *EVERYTHING, CancelOrder(2, "heal")))


def test_a_round_waits_for_a_player_with_neither_vote_nor_order():
    roles = "killer even_night_doctor townsperson townsperson townsperson townsperson"
    votes = [Vote(seat, 2) for seat in range(2, 6)]
    first = game("ghosts", roles)
    assert step(first.state, Act(2, "sleep")) is Refusal.SEND_FIRST
    waiting = after(first, Act(0, "gang_kill", (3,)), *votes)
    assert not ends_early(waiting)
    assert ends_early(after(waiting, Act(1, "sleep")))


@pytest.mark.parametrize("bot", BOTS)
def test_a_night_need_not_wait_for_bots(bot):
    night = game("classic", f"{CLASSIC} vigilante lover terrorist")
    for seat in night.state.living:
        night = after(night, *BOTS[bot].orders(Sight(night.state, seat, (), "1")))
        night = after(night, *turning_in(night.state, seat))
    assert ends_early(night)
