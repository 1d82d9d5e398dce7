"""Powers that the host rules, and goals in the host's own words."""

from itertools import islice

import pytest

from rules_engine import (
    Answer,
    Declare,
    JudgeGoal,
    Modkill,
    Refusal,
    Ruling,
    UnplayableError,
    events,
    view,
)
from rules_engine.advance.plans import coming_offers
from rules_engine.bots import BOTS
from rules_engine.game.state import Deed
from rules_engine.library.checked import read_dealer
from rules_engine.library.exports import setup_as_toml
from rules_engine.library.own_powers import look_alikes
from rules_engine.odds.simulation import simulate
from rules_engine.referrals import automatic_result, is_waiting
from rules_engine.text.story import Narrator
from tests.engine.own_games import NAMES, Own, source


def witch(power="", limits=""):
    return f'[powers.curse]\n{power}\n[custom_roles.witch]\nabilities = ["{limits} curse"]'


def test_an_answer_waits_for_dawn_and_its_effects_meet_the_night():
    game = Own(witch("targets = 2"), "witch", "doctor")
    game.act("Bob", "Curse", "Dan", "Eve")
    game.act("Cat", "Heal", "Dan")
    game.answer("They shiver.", attack="Dan", kill="Eve")
    assert not any(event.audience.seats or event.audience.public for event in game.events)
    game.end()
    assert (game.dead, game.told("Bob"), game.queue) == (["Eve"], ["They shiver."], [])


@pytest.mark.parametrize(
    ("role", "order", "fate"),
    [
        ("roleblocker", ("Block", "Bob"), ("blocked", (3,))),
        ("redirector", ("Redirect", "Bob", "Eve"), ("made", (4,))),
        ("bus_driver", ("Swap", "Dan", "Fay"), ("made", (5,))),
    ],
)
def test_an_answer_counts_only_for_the_order_as_the_host_saw_it(role, order, fate):
    game = Own(witch(), "witch", role)
    game.act("Bob", "Curse", "Dan")
    seen = game.queue[0]
    game.answer("It worked.", kill="Dan")
    game.act("Cat", *order)
    assert (game.queue[0].outcome, game.queue[0].reached) == fate
    assert is_waiting(game.state, game.queue[0]) == (fate[0] == "made")
    assert game.send(Answer(seen, "Again")) == Refusal.ORDER_HAS_CHANGED
    game.end()
    assert (game.dead, game.told("Bob")) == ([], [])


def test_an_order_with_no_ruling_does_nothing_and_can_be_answered_late():
    game = Own(witch(), "witch")
    game.act("Bob", "Curse", "Dan")
    game.end(2)
    late = game.queue[0]
    assert game.send(Answer(late, "", (Deed("kill", 3), Deed("kill", 4)))) == Refusal.ONE_EFFECT
    game.answer("Sorry.")
    assert str(game.card("Bob").results[0].phase) == "night 1"
    assert game.send(Answer(late, "Sorry.")) == Refusal.ORDER_HAS_CHANGED


@pytest.mark.parametrize(("visits", "seen"), [("true", "Dan, Eve and Fay"), ("false", "nobody")])
def test_it_is_tracked_and_followed_as_the_setup_says(visits, seen):
    power = f'targets = 3\nvisits = {visits}\nkind = "killing"'
    game = Own(witch(power), "witch", "tracker", "follower")
    game.act("Bob", "Curse", "Dan", "Eve", "Fay")
    game.act("Cat", "Track", "Bob")
    game.act("Dan", "Follow", "Bob")
    game.end()
    assert game.told("Cat") == [f"Bob visited {seen}."]
    assert game.told("Dan") == ["Kinds of action that Bob used: killing."]


def test_a_blocked_investigation_says_so_by_itself():
    power = 'targets = 0\nkind = "investigative"\nasks = "Your question"'
    game = Own(witch(power), "witch", "roleblocker", block_feedback=True)
    game.act("Bob", "Curse", "Bob", text="Who?")
    game.act("Cat", "Block", "Bob")
    game.end()
    assert (game.told("Bob"), game.queue) == (["You were blocked, and learned nothing."], [])


def test_a_choice_must_be_one_of_the_list():
    game = Own(witch('choices = ["Toad", "Newt"]'), "witch")
    assert game.offers("Bob")["Curse"].choices == ("Toad", "Newt")
    assert game.send(game.order("Bob", "Curse", "Dan", text="Cow")) == Refusal.NOT_A_CHOICE
    game.act("Bob", "Curse", "Dan", text="Newt")
    assert game.queue[0].order.text == "Newt"


def test_an_any_time_power_is_used_once_in_each_phase_from_one_stock_of_shots():
    game = Own(witch('time = "any"', "3-shot"), "witch", opening="day", advance_orders=True)
    assert game.offers("Bob")["Curse"].warning
    assert [offer.label for offer in coming_offers(game.state, 1)] == ["Curse"]
    for left in (3, 2, 1):
        assert game.offers("Bob")["Curse"].shots_left == left
        game.act("Bob", "Curse", "Dan")
        assert not any(event.audience.public for event in game.events)
        assert ("Curse" in game.offers("Bob")) == (game.state.phase.kind == "night")
        game.end()
    assert "Curse" not in game.offers("Bob")
    assert [str(each.phase) for each in game.queue] == ["day 1", "night 1", "day 2"]


def test_a_day_order_can_be_answered_with_a_death_and_stopped_by_a_day_block():
    power = 'time = "day"\nkind = "investigative"'
    game = Own(
        witch(power), "witch", "witch", "Day Roleblocker", opening="day", block_feedback=True
    )
    game.act("Bob", "Curse", "Eve")
    game.answer("Done.", kill="Eve")
    assert (game.dead, game.told("Bob")) == (["Eve"], ["Done."])
    game.act("Dan", "Block", "Cat")
    game.act("Cat", "Curse", "Fay")
    assert (game.told("Cat"), game.queue) == (
        ["You were blocked, and learned nothing about Fay."],
        [],
    )


@pytest.mark.parametrize("bots", BOTS)
def test_bots_finish_a_game_of_own_powers_and_items(bots):
    own = witch('time = "any"\ntargets = 2\nchoices = ["A", "B"]') + '\nitems = ["lens", "hat"]'
    own += '\ngoal = "Hex"\n[items.lens]\npower = "1-shot inspect"\n[items.hat]'
    roles = ["mafia_goon", "mafia_pickpocket", "witch", "witch", *["vanilla_town"] * 5]
    dealer = read_dealer(source(own, roles).encode())
    assert next(islice(simulate(dealer, bots, 1), 19, None)).games == 20


def test_the_usual_limits_apply():
    game = Own(witch(limits="odd-night loyal"), "witch")
    game.act("Bob", "Curse", "Ann")
    assert game.queue[0].outcome == "failed"
    game.end(2)
    assert "Curse" not in game.offers("Bob")


def test_the_hosts_words_are_left_as_they_are():
    game = Own(witch('name = "{may}"\ntext = "Say {seat} or {}."'), "witch")
    assert game.card("Bob").powers == ("Say {seat} or {}.",)
    game.act("Bob", "{may}", "Dan")
    game.end()
    story = map(Narrator(game.state.rules, NAMES).tell, game.events)
    assert "Bob used {may} on Dan." in story


@pytest.mark.parametrize("like", look_alikes())
def test_a_look_alike_shows_its_player_just_what_the_automatic_power_does(like):
    seen = []
    for own in (witch(f'like = "{like}"'), f'[custom_roles.witch]\nabilities = ["{like}"]'):
        game = Own(own, "witch", "roleblocker", block_feedback=True)
        (offer,) = (each for each in game.offers("Bob").values() if each.ability == like)
        targets = ["Bob"] if offer.on_self else NAMES[3 : 3 + offer.picks]
        game.act("Bob", offer.label, *targets, text="Hi"[: offer.text_limit])
        before = view(game.state, 1)
        game.do(Ruling("block", 1))
        game.end()
        heard = [event for event in game.events if event.audience.includes(1)]
        seen.append((before, heard, view(game.state, 1)))
    assert seen[0] == seen[1]


def test_a_look_alike_does_only_what_the_host_says():
    game = Own(witch('like = "inspect"'), "witch")
    game.act("Bob", "Inspect", "Ann")
    assert automatic_result(game.state, game.queue[0]).finding == "mafia"
    game.answer("Ann reads as not mafia.")
    game.end()
    assert game.told("Bob") == ["Ann reads as not mafia."]


def test_a_power_that_the_host_gives_is_ruled_only_if_it_is_the_setups_own():
    own = witch() + '\n[powers.fake]\nlike = "inspect"\n[custom_roles.fool]\nabilities = ["fake"]'
    game = Own(own, "witch", "fool")
    for ability in ("inspect", game.offers("Bob")["Curse"].ability):
        game.do(Ruling("give", 3, ability=ability, at_once=True))
    game.act("Dan", "Inspect", "Ann")
    game.act("Dan", "Curse", "Ann")
    assert [each.power.name for each in game.queue] == ["Curse"]


@pytest.mark.parametrize(
    ("own", "fault"),
    [
        (witch("targets = 4"), "targets"),
        (witch('like = "inspekt"'), 'power "curse": unknown ability "inspekt"'),
        (witch('like = "love"'), "cannot pass for"),
        (witch('like = "heal"\ntargets = 2'), 'leave out "targets"'),
        (witch('choices = ["A", "A"]'), "given twice"),
        (witch().replace(" curse", " kurse"), 'did you mean "curse"'),
        (witch() + '\nitems = ["wand"]', 'unknown item "wand"'),
        (witch() + '\n[items.wand]\npower = "poison"', 'item "wand": "poison" belongs to a role'),
    ],
)
def test_a_faulty_definition_is_named(own, fault):
    with pytest.raises(UnplayableError, match=fault):
        Own(own, "witch")


def test_a_setup_reads_back_the_same_from_its_file():
    own = witch('time = "any"\nchoices = ["A"]') + '\ngoal = "Hex"\n[items.wand]\npower = "curse"'
    setup = read_dealer(source(own, ["mafia_goon", *["witch"] * 4]).encode()).setup
    assert read_dealer(setup_as_toml(setup).encode()).setup == setup


HEIR = '[custom_roles.heir]\ngoal = "Outlive Ann."'


@pytest.mark.parametrize("met", [True, False])
@pytest.mark.parametrize("early", [True, False])
def test_a_goal_in_the_hosts_words_wins_only_when_the_host_says_so(met, early):
    game = Own(HEIR, "heir")
    assert game.card("Bob").goal == "Outlive Ann."
    if early:
        game.do(JudgeGoal(1, met))
        assert not any(event.audience.includes(1) for event in game.events)
    game.do(Modkill(0))
    if not early:
        assert (game.state.ending.pending, 1 in game.state.ending.winners) == ((1,), False)
        game.do(JudgeGoal(1, met))
        assert game.events == [events.GoalJudged(game.events[0].audience, 1, met)]
    ending = game.state.ending
    assert (ending.side, ending.pending, 1 in ending.winners) == ("town", (), met)
    assert game.send(JudgeGoal(1, not met)) == Refusal.GAME_OVER


def test_declared_winners_or_a_new_side_leave_no_goal_to_judge():
    game = Own(HEIR, "heir", "heir")
    assert game.send(JudgeGoal(3, True)) == Refusal.NO_OWN_GOAL
    game.do(Ruling("move", 2, side="mafia", at_once=True))
    assert "Mafia" in game.card("Cat").goal
    game.do(Declare((1,)))
    assert (game.state.ending.winners, game.state.ending.pending) == ((1,), ())
