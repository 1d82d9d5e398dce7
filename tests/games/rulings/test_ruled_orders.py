"""Orders that the host rules, goals that the host judges, and items, through their pages."""

import re

import pytest
from django.core import mail

from games.inbox.models import Kind, Letter, Note
from games.models import Schedule
from games.play.clock import night as dawn
from games.play.orders import advance
from games.play.rulings import repairs
from games.play.rulings.undo import undo
from games.play.seats import seating
from games.practice.starting import start_practice
from mafiasite.accounts.models import User
from rules_engine.advance.plans import Choice
from tests.games.repairing import agree
from tests.support.cast import TOWN, Cast, plain, user
from tests.support.theme import OWN, ROLES, Themed
from tests.workshop.bench import fields

pytestmark = pytest.mark.django_db

CURSE = "Bob's order (Curse): Eve, saying “Newt”."


@pytest.fixture
def night(settings):
    settings.MAIL_ENABLED = True
    User.objects.filter(pk=user("Gwen").pk).update(email="gwen@example.org")
    cast = Themed()
    ability = cast.ability("Bob", "Curse")
    assert '<option value="Newt">' in cast.get("Bob").text
    cast.send("Bob", "act/", ability=ability, target=4, text="Newt")
    return cast


def open_queue(cast):
    """A tab: call it to get what its first form would send."""
    shown = fields(cast.get("Gwen", "host/orders/"))
    name = shown["do"][0]

    def filled(dealt_with=False, **changes):
        sent = {key: value for key, value in shown.items() if key.startswith(name)}
        sent |= {f"{name}-{key}": value for key, value in changes.items()}
        return sent | {"do": name} | ({"dealt_with": "yes"} if dealt_with else {})

    return filled


def answer(cast, sent):
    return plain(cast.send("Gwen", "host/orders/", **sent))


def inbox():
    return " ".join(Note.objects.filter(kind=Kind.HOST).values_list("text", flat=True))


def pass_the_night(cast):
    cast.reach_deadline()
    assert cast.game.result_held
    cast.reach_deadline()


def test_an_order_reaches_the_dashboard_and_the_inbox_but_no_mail_holds_it(night):
    assert f"You rule on {CURSE} As things stand, it is neither" in night.text("Gwen", "host/")
    assert CURSE in night.text("Gwen", "host/rulings/")
    assert "Newts get better." in night.text("Gwen", "host/orders/")
    night.act("Cat", "redirect", "Bob", "Fay")
    night.reach_deadline()
    assert f"{CURSE} It is moved to Fay." in inbox()
    letters = Letter.objects.filter(kind=Kind.HOST)
    assert letters
    assert not any(re.search("Bob|Curse|moved", each.text) for each in letters)
    assert not mail.outbox


def test_a_ruling_reaches_its_player_only_at_dawn(night):
    sent = open_queue(night)(text="A <b>newt</b>!", deed_0="kill")
    assert "Your ruling is saved" in answer(night, sent)
    assert "already stands" in answer(night, sent)
    assert "You rule on" not in night.text("Gwen", "host/")
    night.reach_deadline()
    assert "newt" not in night.text("Bob", "role/") + night.text("Bob", "rooms/host-2/")
    night.reach_deadline()
    assert night.dead == ["Eve"]
    assert "Night 1: A <b>newt</b>!" in night.text("Bob", "rooms/host-2/")
    assert "(Curse): it kills Eve and the result is" in night.text("Gwen", "host-log/")


def test_a_ruling_from_a_stale_tab_is_handed_back_with_the_order_as_it_now_is(night):
    sent = open_queue(night)(text="Keep me")
    night.use("Bob", "Curse", "Fay", text="Toad")
    refused = night.send("Gwen", "host/orders/", **sent)
    assert "has changed" in plain(refused)
    assert "Keep me" in refused.text
    again = {key: value for key, value in fields(refused).items() if key in sent}
    assert "Your ruling is saved" in answer(night, again)
    night.use("Bob", "Curse")
    assert "You wrote: Keep me" in answer(night, again)


def test_an_empty_ruling_is_refused_unless_it_marks_the_order_as_dealt_with(night):
    assert "Write a result, choose an effect" in answer(night, open_queue(night)())
    answer(night, open_queue(night)(dealt_with=True))
    pass_the_night(night)
    assert "No order waits" in night.text("Gwen", "host/orders/")


def test_a_blocked_order_is_shown_as_such_and_needs_no_ruling(night):
    night.act("Ann", "block", "Bob")
    night.reach_deadline()
    assert f"{CURSE} It is blocked." in night.text("Gwen", "host/")
    assert f"{CURSE} It is blocked." in inbox()
    night.reach_deadline()
    assert CURSE not in night.text("Gwen", "host/")


def test_at_the_limit_the_order_does_nothing_and_can_still_be_answered(night):
    pass_the_night(night)
    assert (night.phase, night.dead) == ("Day 1", [])
    assert "Night 1 has ended with no ruling on 1 order" in inbox()
    late = open_queue(night)(text="Late", deed_0="kill")
    assert "Eve dies and flips" in agree(night, "host/orders/", **late)
    assert night.dead == ["Eve"]
    assert "Night 1 Late" in night.text("Bob", "role/")


def test_an_undo_brings_back_the_night_with_its_ruling_and_its_items(night):
    answer(night, open_queue(night)(deed_0="kill"))
    night.use("Bob", "Give away: Vial", "Fay")
    pass_the_night(night)
    undo(night.move("Gwen"), 1)
    assert "Ruled" in night.text("Gwen", "host/orders/")
    assert "You no longer hold: Vial" in night.text("Fay", "rooms/host-6/")
    pass_the_night(night)
    assert night.dead == ["Eve"]


def test_nights_are_held_with_no_order_waiting_unless_the_host_says_otherwise():
    cast = Themed()
    pass_the_night(cast)
    dawn.plan_hold(cast.move("Gwen"), "", 2)
    cast.reach_deadline()
    cast.reach_deadline()
    assert cast.phase == "Day 2"


def test_an_order_that_would_be_drawn_is_queued_only_once_the_orders_have_closed():
    cast = Themed(unsent="random")
    assert "Dan's order" not in cast.text("Gwen", "host/")
    cast.reach_deadline()
    assert "Dan's order (Fake)" in cast.text("Gwen", "host/")


def test_a_setup_with_no_such_power_holds_nothing():
    Cast(opening="night")
    assert not Schedule.objects.exclude(hold="").exists()


def test_a_day_order_is_confirmed_spent_and_queued_and_a_night_one_can_be_left_ahead():
    cast = Themed(opening="day", advance_orders=True)
    sent = {"ability": cast.ability("Bob", "Ask"), "target": 1, "text": "Is it Ann?"}
    assert "cannot be taken back" in plain(cast.send("Bob", "act/", **sent))
    cast.send("Bob", "act/", confirmed="yes", **sent)
    assert "Bob's order (Ask): yes, saying “Is it Ann?”." in inbox()
    assert '<option value="Toad">' in cast.get("Bob", "orders/").text
    curse = cast.state.seats[1].powers[0].ability
    advance.set_default(cast.move("Bob"), "night 1", curse, Choice((4,), text="Newt"))
    cast.reach_deadline()
    assert f"You rule on {CURSE}" in cast.text("Gwen", "host/")


def test_the_host_is_shown_what_the_automatic_power_would_say():
    cast = Themed()
    cast.use("Dan", "Inspect", "Ann")
    assert "would say: Ann reads as mafia." in cast.text("Gwen", "host/orders/")


@pytest.mark.parametrize(("verdict", "outcome"), [("met", "You won"), ("not met", "You did not")])
def test_the_winners_wait_for_a_goal_to_be_judged(night, verdict, outcome):
    assert "Outlive the <i>mafia</i>." in night.text("Bob", "role/")
    repairs.modkill(night.move("Gwen"), 0)
    assert "has yet to say whether Bob met" in night.text(None)
    assert "Wait for the host to judge" in night.text("Bob")
    assert "Did Bob meet their goal?" in night.text("Gwen", "host/")
    assert "cannot be changed" in agree(night, "host/goals/", seat=1, verdict=verdict)
    assert outcome in night.text("Bob")
    assert f"rules that Bob has {verdict} their goal" in night.text(None, "story/")
    assert sum(post.tone == "end" for post in night.posts()) == 1
    assert "game is over" in plain(night.send("Gwen", "host/goals/", seat=1, verdict="met"))


def test_a_goal_judged_in_play_is_secret_and_the_end_is_final(night):
    night.send("Gwen", "host/goals/", seat=1, verdict="met")
    assert "their goal" not in night.text("Bob", "rooms/host-2/") + night.text("Bob")
    repairs.modkill(night.move("Gwen"), 0)
    assert (night.state.ending.pending, night.state.ending.also) == ((), (1,))


def test_an_item_is_given_stolen_by_the_host_and_kept_by_a_replacement():
    cast = Themed(opening="day")
    assert "Vial. It <b>smells</b>." in cast.text("Bob", "role/")
    agree(cast, "host/rulings/give-item/", seat=4, item="vial")
    agree(cast, "host/rulings/take-item/", item="1 vial", to=4)
    refused = cast.send("Gwen", "host/rulings/take-item/", item="1 vial", to=4)
    assert "does not hold that item" in str(refused.context["form"].errors["item"])
    seating.seat_directly(cast.move("Gwen"), 4, str(user("Rex")), confirmed=True)
    assert cast.text("Rex", "role/").count("It <b>smells</b>.") == 2
    assert "What you hold" not in cast.text("Bob", "role/")


def test_an_item_is_made_on_the_spot_and_its_power_starts_the_holds():
    cast = Cast(["mafia_goon", *[TOWN] * 4], opening="night", kill_mandatory=False)
    shape = {"time": "night", "targets": 2, "visits": "on", "passable": "on"}
    horn = {"seat": 1, "called": "Horn", "power": "the_new_power", "uses": 1} | shape
    refused = cast.send("Gwen", "host/rulings/make-item/", **horn | {"power": ""})
    assert "Choose a power for those uses" in plain(refused)
    assert "every dawn is held" in agree(cast, "host/rulings/make-item/", **horn)
    assert "Horn" not in cast.text("Bob", "role/")
    pass_the_night(cast)
    assert "you may use Horn on two players. It has 1 use left." in cast.text("Bob", "role/")
    agree(cast, "host/rulings/make-item/", seat=2, called="Pebble", **shape)
    for page in ("rulings/", "rulings/take/", "rulings/take-item/", "rulings/result/", ""):
        assert cast.get("Gwen", f"host/{page}").status_code in (200, 302)
    assert "Pebble" not in cast.text("Dan", "rules/")


@pytest.mark.parametrize("watching", [True, False])
def test_a_practice_game_starts_and_says_so_if_nobody_will_rule(watching):
    source = f'name = "T"\nruleset = "modern"\nroles = {ROLES}\noptions.opening = "night"\n{OWN}'
    game = start_practice(user("Gwen"), source, watching=watching)
    said = " ".join(post.source for post in game.rooms.get(key="thread").posts.all())
    assert ("Nobody hosts this practice game" in said) != watching
    assert Schedule.objects.filter(hold="every").exists() == watching
    assert not game.paused_at
