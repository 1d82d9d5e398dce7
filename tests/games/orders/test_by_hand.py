"""A free-text order in a game of the first release needs its host, and no player can tell."""

from unittest import mock

import pytest

from games.inbox.models import Kind, Note
from games.play.orders import orders
from rules_engine.rules.roles import Power
from tests.games.repairing import agree, seat_page
from tests.support.cast import Cast

ROLES = ["mafia_roleblocker", "free_text", *["vanilla_town"] * 4]
ORDER = "Bob's order: Cat, saying “I read their diary”."


@pytest.fixture
def night(db):
    # That release's powers did not say that the host rules them.
    with mock.patch("rules_engine.library.role_book.BY_HAND", Power(ability="by_hand")):
        cast = Cast(ROLES, opening="night", kill_mandatory=False)
    send(cast, "I read their diary")
    return cast


def send(cast, text):
    orders.act(cast.move("Bob"), "by_hand", [2], text=text)


def needs(cast):
    return cast.text("Gwen", "host/")


def news():
    return list(Note.objects.filter(kind=Kind.HOST).values_list("user__username", "text"))


def test_a_waiting_order_needs_the_host_and_reaches_only_their_inbox(night):
    assert f"You rule by hand on {ORDER}" in needs(night)
    assert news() == [("Gwen", "An order waits for your ruling.")]
    link = night.get("Gwen", "host/").context["host_tasks"][0].url
    assert "Repair Bob" in night.text("Gwen", link.removeprefix(night.url))


def test_dawn_comes_on_time_and_the_host_is_told_that_the_order_still_waits(night):
    night.reach_deadline()
    assert night.phase == "Day 1"
    assert f"Night 1 has ended with no ruling on {ORDER}" in needs(night)
    assert ("Gwen", "Orders have been carried out, and one still waits for your ruling.") in news()
    night.say("Gwen", "It is blank.", "host-2")
    assert "Bob's order" not in needs(night)


def test_a_result_answers_the_order_until_it_is_changed(night):
    agree(night, seat_page(night, "Bob"), do="result", **{"result-text": "It is blank."})
    assert "Bob's order" not in needs(night)
    send(night, "I burn their diary")
    assert "I burn their diary”" in needs(night)


def test_an_order_that_was_taken_back_needs_nobody(night):
    night.act("Bob", "by_hand")
    assert "Bob's order" not in needs(night)


def test_an_order_that_was_blocked_needs_nobody(night):
    night.act("Ann", "block", "Bob")
    night.reach_deadline()
    assert "Bob's order" not in needs(night)
    assert len(news()) == 1
