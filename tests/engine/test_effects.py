"""An effect works alike whoever makes it, and a seat's side and powers are its own."""

import pytest

from rules_engine import (
    Act,
    Narrator,
    Onlooker,
    load,
    make_rules,
    options,
    save,
    seed_from,
    start,
    step,
    view,
)
from rules_engine.day.elimination import eliminate
from rules_engine.game.effects import Give, Move, Take
from rules_engine.game.rulings import Ruling
from rules_engine.game.step import Step
from rules_engine.night.resolve import resolve_night
from rules_engine.phases import judge
from rules_engine.resolver import apply

ROLES = ["mafia_goon", "doctor", "cop", *["vanilla_town"] * 4]
GOON, DOCTOR, COP, TOWNIE = range(4)
KILL, HEAL = Act(GOON, "gang_kill", (TOWNIE,)), Act(DOCTOR, "heal", (TOWNIE,))


def game(*orders, opening="night"):
    state = start(make_rules("modern", ROLES, {"opening": opening}), ROLES, seed_from(1)).state
    for order in orders:
        state = step(state, order).state
    return Step(state)


def offered(state, seat):
    return [offer.ability for offer in options(state, seat).offers if offer.timing == "night"]


@pytest.mark.parametrize(
    ("orders", "effect", "deaths"),
    [
        ([], Ruling("attack", TOWNIE), (TOWNIE,)),
        ([HEAL], Ruling("attack", TOWNIE), ()),
        ([HEAL], Ruling("kill", TOWNIE), (TOWNIE,)),
        ([KILL], Ruling("protect", TOWNIE), ()),
        ([KILL], Ruling("block", GOON), ()),
        ([KILL, HEAL], Ruling("block", DOCTOR), (TOWNIE,)),
        ([KILL], Ruling("spare", TOWNIE), ()),
    ],
)
def test_an_effect_with_no_actor_meets_the_nights_orders(orders, effect, deaths):
    night = game(*orders, effect)
    resolve_night(night)
    assert night.state.deaths == deaths


def test_a_spared_seat_outlives_any_kill_and_the_trace_says_why():
    night = game(Ruling("kill", TOWNIE), Ruling("spare", TOWNIE))
    resolve_night(night)
    assert not night.state.deaths
    assert "D was saved by the host." in map(
        Narrator(night.state.rules, "ABCDEFG").tell, night.events
    )


def test_a_seat_that_changes_side_keeps_its_powers():
    night = game(Act(COP, "inspect", (DOCTOR,)))
    apply(night, [Move(DOCTOR, "mafia")])
    state = load(save(night.state))
    seen = view(state, DOCTOR)
    assert offered(state, DOCTOR) == ["heal", "gang_kill"]
    assert (seen.card.role, seen.card.side) == ("Doctor", "Mafia")
    assert seen.card.goal == view(state, GOON).card.goal
    assert view(state, GOON).card.teammates == ((DOCTOR, "Doctor"),)
    assert [chat.members for chat in seen.chats] == [(GOON, DOCTOR)]
    assert view(state, Onlooker.SPECTATOR) == view(game().state, Onlooker.SPECTATOR)
    resolve_night(night)
    assert night.state.seats[COP].results[-1].finding == "mafia"


def test_a_seat_can_lose_a_power_or_gain_an_item_and_keep_its_role():
    night = game()
    apply(night, [Take(DOCTOR, "heal"), Give(DOCTOR, "use_gun")])
    card = view(night.state, DOCTOR).card
    assert offered(night.state, DOCTOR) == ["use_gun"]
    assert card.role == "Doctor"
    assert card.powers == view(night.state, TOWNIE).card.powers


def test_eliminating_neither_ends_the_day_nor_judges_the_game():
    day = game(opening="day")
    eliminate(day, TOWNIE)
    eliminate(day, GOON)
    assert (day.state.deaths, str(day.state.phase), day.state.ending) == (
        (TOWNIE, GOON),
        "day 1",
        None,
    )
    assert judge(day)
    assert day.state.ending.side == "town"
