"""The night's calls for a moderator in one room."""

import pytest

from rules_engine import (
    Act,
    Expire,
    UnplayableError,
    call_order_faults,
    night_calls,
    preview_finding,
)
from tests.engine.steps import after, game

ROLES = "mafia yakuza detective doctor thief townsperson"


def night(ruleset="tabletop", roles=ROLES, **house):
    return game(ruleset, roles, opening="night", **house)


def titles(outcome, order=()):
    return [call.title for call in night_calls(outcome.state, order)]


def test_the_thief_is_called_first_and_the_detective_last():
    assert titles(night()) == ["Thief", "Mafia", "Yakuza", "Doctor", "Detective"]


def test_night_zero_wakes_each_role_to_be_seen_and_the_day_nobody():
    opening = game("tabletop", "mafia priest kamikaze townsperson townsperson")
    calls = night_calls(opening.state)
    assert [(c.title, c.seats, c.offers) for c in calls] == [
        ("Mafia", (0,), ()),
        ("Kamikaze", (2,), ()),
        ("Priest", (1,), ()),
    ]
    assert titles(after(opening, Expire())) == []


@pytest.mark.parametrize(("flip", "seats"), [("none", [()]), ("side", [()]), ("role", [])])
def test_a_dead_role_is_still_called_unless_its_flip_was_shown(flip, seats):
    state, _ = after(night(flip=flip), Act(0, "gang_kill", (3,)), Expire(), Expire())
    assert [call.seats for call in night_calls(state) if call.title == "Doctor"] == seats


def test_the_host_can_move_calls_and_name_only_some():
    assert titles(night(), ["doctor:heal", "gone:ability", "mafia:gang_kill"]) == [
        "Thief",
        "Doctor",
        "Yakuza",
        "Mafia",
        "Detective",
    ]


def test_the_detective_may_precede_the_mafia_but_not_the_thief():
    state, _ = night()
    assert call_order_faults(state, ["detective:inspect", "mafia:gang_kill"]) == []
    with pytest.raises(UnplayableError, match="Call the Thief before the Detective"):
        night_calls(state, ["detective:inspect", "thief:rob"])


def test_the_commissar_follows_whoever_decides_a_death():
    state, _ = night("city", "mafia commissar doctor citizen")
    assert call_order_faults(state, ["commissar:question", "doctor:heal"])


def test_two_who_watch_visits_are_answered_after_the_last_call():
    state, _ = night("modern", "mafia_watcher tracker role_cop vanilla_town")
    assert [call.title for call in night_calls(state) if call.answer_last] == [
        "Mafia Watcher",
        "Tracker",
    ]


def test_an_addict_wakes_when_the_mafia_is_called():
    opening = game(
        "city", "doctor citizen citizen", unseen="mafia", opening="night", drug_addict=True
    )
    assert titles(opening) == ["Mafia", "Doctor"]
    state, _ = after(opening, Act(0, "heal", (1,)), Expire(), Expire(), Expire())
    assert [(c.title, c.seats) for c in night_calls(state)] == [("Mafia", (1,)), ("Doctor", (0,))]


def test_the_sign_for_a_robbed_detective_is_the_wrong_one():
    asked = after(night(), Act(2, "inspect", (0,)))
    assert preview_finding(asked.state, 2, "inspect").finding == "mafia"
    assert (
        preview_finding(after(asked, Act(4, "rob", (2,))).state, 2, "inspect").finding
        == "not_mafia"
    )
    assert preview_finding(night().state, 2, "inspect") is None
