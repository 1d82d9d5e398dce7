"""Advance orders as a player leaves them."""

import re

import pytest

from games.models import Game, Player
from games.play.orders import advance
from rules_engine.advance.plans import Choice
from tests.support.cast import Cast, plain, user

ROLES = ["mafia_don", "mafia_goon", "inspector", "doctor", "innocent", "innocent", "innocent"]


def classic_day(**house):
    return Cast(ROLES, "classic", opening="day", **house)


def send(cast, name, ability, form, night="night 1", **fields):
    fields = {f"{ability}-{form}-{key}": value for key, value in fields.items()}
    return plain(cast.send(name, "orders/", night=night, ability=ability, form=form, **fields))


def test_a_list_is_judged_at_dusk_explained_in_private_and_stays_with_the_seat(db):
    cast = classic_day()

    def add(who, fact, then, **more):
        return send(cast, "Cat", "inspect", "line", who=who, fact=fact, target_0=then, **more)

    def rearrange(seen=None, **button):
        page = cast.get("Cat", "orders/").content.decode()
        seen = seen or re.search(r'name="seen" value="(\w+)"', page)[1]
        about = {"night": "night 1", "ability": "inspect", "seen": seen}
        return plain(cast.send("Cat", "orders/change/", **about, **button))

    add("anyone", "claimed:Doctor", "them")
    add("eliminated", "flipped_side:mafia", 1)
    add(0, "alive:", 0)
    assert "Choose a condition." in add(0, "", 0)
    assert "no such player" in add(0, "dead:", "them", sense="unless")
    assert "no longer a choice" in add(0, "alive:", 2), "she cannot inspect herself"
    assert "have changed" in rearrange("stale", remove=1)
    rearrange(remove=3)
    page = rearrange(up=2)
    assert page.index("flipped mafia, then Bob") < page.index("Doctor, then that player")
    assert "Saved: Gus" in send(cast, "Cat", "inspect", "default", target_0=6)

    Player.objects.filter(game=cast.id, seat=2).update(user=user("Zed"))
    assert cast.get("Cat", "orders/").status_code == 404
    cast.say("Eve", "/claim doctor")
    cast.vote("Bob", "Dan", "Eve")
    cast.reach_deadline()
    told = cast.text("Zed", "rooms/host-3/")
    assert "Inspect: Eve. This order has been sent for you." in told
    assert "was skipped. That player is already dead." in told
    assert "Line 2 (If anyone has claimed Doctor: that player) applied." in told
    assert "that night has begun" in send(cast, "Zed", "inspect", "default", target_0=6)

    cast.act("Zed", "inspect", "Ann")
    cast.act("Ann", "gang_kill")
    cast.act("Dan", "heal")
    cast.reach_deadline()
    assert [result.target for result in cast.state.seats[2].results] == [0]
    cast.send("Zed", "orders/change/", night="night 2", ability="inspect", repeat="yes")
    assert "Saved: Gus" in cast.text("Zed", "orders/")


def test_the_teams_latest_list_gives_the_last_kill_order(db):
    cast = Cast(advance_orders=True)
    send(cast, "Bob", "gang_kill", "default", target_0=7)
    send(cast, "Ann", "gang_kill", "default", target_0=8, carrier=1)
    assert "no longer a choice" in send(cast, "Ann", "gang_kill", "default", target_0="pass")
    cast.reach_deadline()
    assert "Standing order: Ivy, carried by Bob (sent by Ann)" in cast.text("Bob")


@pytest.mark.both_databases
def test_two_targets_a_message_and_leaving_town_can_be_left_in_advance(db):
    roles = ["mafia_goon", "bus_driver", "messenger", "commuter", "vanilla_town"]
    cast = Cast(roles, advance_orders=True)
    assert "This takes 2 players." in send(cast, "Bob", "swap", "default", target_0=0)
    assert "a different player" in send(cast, "Bob", "swap", "default", target_0=0, target_1=0)
    send(cast, "Bob", "swap", "default", target_0=0, target_1=4)
    assert "Write something" in send(cast, "Cat", "message", "default", target_0=1)
    send(cast, "Cat", "message", "default", target_0=1, text="Trust\r\nme")
    assert "Saved: use it" in send(cast, "Dan", "commute", "default", target_0=3)
    cast.reach_deadline()
    sent = [(order.targets, order.text) for order in cast.state.orders]
    assert sent == [((0, 4), ""), ((1,), "Trust me"), ((3,), "")]


def test_nobody_else_can_tell_who_left_advance_orders(db, time_machine):
    time_machine.move_to("2027-01-05 12:00+00:00", tick=False)

    def seen_by_others(orders):
        Game.objects.all().delete()
        cast = classic_day()
        for name, ability in orders:
            advance.set_default(cast.move(name), "night 1", ability, Choice((6,)))
        pages = [cast.text("Eve", "orders/")]
        cast.reach_deadline()
        assert len(cast.state.orders) == len(orders)
        pages += [cast.text(name) for name in ("Eve", None)]
        return pages, sorted(cast.game.deadlines.values_list("clock", "due_at"))

    everyone = [("Ann", "gang_kill"), ("Cat", "inspect"), ("Dan", "heal")]
    assert seen_by_others(everyone) == seen_by_others([])


def test_the_form_offers_nothing_that_the_game_keeps_secret(db):
    roles = ["mafia_goon", "tracker", *["vanilla_town"] * 3]
    cast = Cast(roles, advance_orders=True, role_list="secret", secret_ballots=True)
    page = cast.text("Bob", "orders/")
    assert "has flipped as Jailkeeper" in page, "a role that was not dealt"
    assert "voted for" not in page
    assert Cast(roles).get("Bob", "orders/").status_code == 404


def test_the_page_says_that_no_order_means_a_random_target_and_a_pass_is_real(db):
    cast = classic_day()
    page = cast.text("Dan", "orders/")
    assert "No order: a random player Pass: do nothing" in page
    assert "If you send no order, it is aimed at a random player. To do nothing, pass." in page
    assert "random player. To do" not in send(cast, "Dan", "heal", "default", target_0="pass")
    send(cast, "Cat", "inspect", "line", who=0, fact="dead:", sense="if", target_0=1)
    cast.reach_deadline()
    assert "it is aimed at a random player" in cast.posts("host-3")[-1].source
    assert "Go to sleep" in cast.text("Dan")
    cast.reach_deadline()
    assert [len(cast.state.seats[seat].uses) for seat in (2, 3)] == [1, 0]


def test_the_page_says_that_no_order_does_nothing_where_that_is_so(db):
    page = classic_day(unsent="none").text("Dan", "orders/")
    assert "If you send no order, nothing is done." in page
    assert "random" not in page.partition("Advance orders for")[2].partition("A line whose")[0]
