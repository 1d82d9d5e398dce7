"""What a script cannot show: clocks, audiences, views and saves."""

import pytest

from rules_engine import (
    Act,
    CallDraw,
    Expire,
    Onlooker,
    Refusal,
    UnplayableError,
    Vote,
    load,
    make_rules,
    options,
    save,
    step,
    view,
)
from tests.engine.steps import after, clocks_set, game


def test_the_lover_alone_sees_a_clock_of_a_quarter_of_the_night():
    opening = game("classic", "mafia_don lover innocent innocent")
    assert clocks_set(opening) == {"phase": 48, "love-1": 12}
    assert view(opening.state, 1).clocks == ("love-1", "phase")
    assert view(opening.state, 0).clocks == ("phase",)


def test_a_missed_pick_is_drawn_and_opens_the_lovers_chat():
    state, _ = after(game("classic", "mafia_don lover innocent innocent"), Expire("love-1"))
    (partner,) = state.partners(1)
    assert str(state.phase) == "night 1"
    assert view(state, partner).card.lovers == (1,)
    assert view(state, partner).chats[-1].members == tuple(sorted((1, partner)))


def test_missed_picks_do_not_depend_on_the_order_of_a_saves_keys():
    state, _ = game("classic", "mafia_don lover lover innocent")
    saved = save(state)
    saved["state"]["clocks"] = dict(reversed(saved["state"]["clocks"].items()))
    assert step(load(saved), Expire()) == step(state, Expire())


def test_all_in_waits_for_the_don_then_for_a_grace_that_players_cannot_see():
    opening = game("classic", "mafia_don mafia_goon doctor innocent innocent", night_ends="all_in")
    waiting = after(opening, Act(2, "heal"), Act(2, "heal", (3,)), Act(1, "gang_kill", (3,)))
    assert "grace" not in waiting.state.clocks
    all_in = after(waiting, Act(0, "gang_kill", (3,)))
    assert clocks_set(all_in) == {"grace": 1}
    assert all(view(all_in.state, seat).clocks == ("phase",) for seat in range(5))
    assert after(all_in, Act(0, "gang_kill", (4,)), Expire("grace")).state.deaths == (4,)


def test_a_modern_night_runs_to_its_deadline():
    night = game("modern", "mafia_goon vanilla_town vanilla_town", opening="night")
    assert list(after(night, Act(0, "gang_kill", (1,))).state.clocks) == ["phase"]


def test_one_phase_can_be_longer():
    roles = "mafia_goon vanilla_town vanilla_town vanilla_town"
    opening = game("modern", roles, extra_hours={"Day 2": 24})
    assert clocks_set(opening) == {"phase": 48}
    assert clocks_set(after(opening, Expire(), Expire())) == {"phase": 72}


def test_a_tiebreak_names_its_judge_to_nobody_else():
    opening = game("classic", "mafia_don innocent innocent", tiebreak_hours=6)
    tied = after(opening, Act(0, "gang_kill", (2,)), Expire(), Vote(0, 1), Vote(1, 0), Expire())
    assert clocks_set(tied) == {"phase": 6}
    assert options(tied.state, 2).ballot.candidates == (0, 1)
    for event in tied.events + after(tied, Vote(2, 0)).events:
        assert not (event.audience.public and getattr(event, "seat", None) == 2)


def test_a_random_tie_can_fall_on_each_of_the_tied_and_nobody_else():
    roles = "mafia_goon vanilla_town vanilla_town vanilla_town vanilla_town"
    outcomes = [
        after(game("modern", roles, n), Vote(1, 2), Vote(2, 1), Expire()) for n in range(20)
    ]
    assert {outcome.state.deaths for outcome in outcomes} == {(1,), (2,)}


def test_an_unsent_kill_can_hit_the_terrorist_but_no_teammate():
    roles = "mafia_don mafia_goon terrorist innocent innocent"
    deaths = {after(game("classic", roles, n), Expire()).state.deaths for n in range(30)}
    assert deaths == {(2,), (3,), (4,)}


def test_the_bomb_is_offered_to_every_role_in_the_same_words():
    state, _ = game("classic", "mafia_don terrorist innocent alien", opening="day")
    offers = [options(state, seat).offers for seat in range(4)]
    assert len({(offer.label, offer.warning, offer.shots_left) for (offer,) in offers}) == 1


def test_the_terrorist_and_the_mafia_do_not_know_each_other():
    state, _ = game("classic", "mafia_don mafia_goon terrorist innocent")
    assert view(state, 0).card.teammates == ((1, "Mafia Goon"),)
    assert (view(state, 2).card.teammates, view(state, 2).chats) == ((), ())


@pytest.mark.parametrize(
    ("rule", "is_open"), [("always", [True]), ("night", [False]), ("never", [])]
)
def test_the_mafia_chat_by_day_follows_its_house_rule(rule, is_open):
    state, _ = game("modern", "mafia_goon vanilla_town vanilla_town", gang_chat=rule)
    assert [chat.open for chat in view(state, 0).chats] == is_open


def test_the_dying_oracle_shows_the_last_role_that_it_reached():
    roles = "mafia_roleblocker role_oracle doctor vanilla_town vanilla_town vanilla_town"
    first = [Act(1, "foretell", (2,)), Act(0, "gang_kill", (5,)), Expire(), Expire()]
    second = [Act(1, "foretell", (0,)), Act(0, "block", (1,)), Act(0, "gang_kill", (1,)), Expire()]
    state, _ = after(game("modern", roles, opening="night"), *first, *second)
    seats = view(state, Onlooker.SPECTATOR).seats
    assert (seats[0].shown, seats[2].shown.text) == (None, "Doctor")


def test_a_flipped_role_replaces_an_older_prophecy():
    roles = "mafia_goon role_oracle classic.alien vigilante vigilante vanilla_town"
    first = [Act(1, "foretell", (2,)), Act(0, "gang_kill", (1,)), Expire(), Expire()]
    second = [Act(0, "gang_kill", (2,)), Act(3, "shoot", (2,)), Expire()]
    state, _ = after(game("modern", roles, opening="night"), *first, *second)
    assert view(state, Onlooker.SPECTATOR).seats[2].shown.text == "Activated Alien"


def test_an_action_without_a_carrier_records_none():
    night = game("modern", "mafia_goon doctor vanilla_town", opening="night")
    assert after(night, Act(1, "heal", (2,), carrier=1)).state.orders[0].carrier is None


def test_grief_cannot_come_before_the_jail_that_would_have_saved():
    order = ["attack", "protect", "guard", "grief", "block"]
    with pytest.raises(UnplayableError, match="grief depends on block"):
        make_rules("modern", ["mafia_goon"], {"night_order": order})


def test_the_host_can_call_a_draw_once():
    drawn = after(game("classic", "mafia_don innocent innocent"), CallDraw())
    assert (drawn.state.ending.kind, drawn.state.ending.winners) == ("draw", ())
    assert after(drawn, CallDraw()) is Refusal.GAME_OVER


def test_a_save_from_another_release_or_a_damaged_one_is_refused_without_its_secrets():
    saved = save(game("classic", "mafia_don innocent innocent").state)
    with pytest.raises(UnplayableError, match="has format 99"):
        load(saved | {"format": 99})
    saved["state"]["seats"][0]["alive"] = "mafia_don"
    with pytest.raises(UnplayableError, match=r"^this save is damaged at state\.seats$"):
        load(saved)
