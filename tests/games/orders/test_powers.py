import pytest

from games.core.refusals import RefusedError
from games.models import SubmittedAction
from tests.support.cast import plain


def test_the_role_card_has_role_powers_goal_teammates_and_results(night):
    night.act("Bob", "check_role", "Cat")
    assert "Doctor" not in night.text("Bob", "role/")
    night.reach_deadline()
    card = night.text("Bob", "role/")
    for part in ("Mafia Role Cop", "learn their role", "You win with the Mafia", "Ann Mafia Goon"):
        assert part in card
    assert "Night 1 Cat's role is Doctor." in card


def test_an_order_can_be_sent_passed_and_changed(night):
    def send(**fields):
        return plain(night.send("Cat", "act/", ability="heal", **fields))

    assert "No order stands yet" in night.text("Cat")
    assert "Standing order: Dan" in send(target="3")
    assert "Standing order: Pass" in send(target="3", **{"pass": "yes"})
    assert "Standing order: Eve" in send(target="4")
    assert "already stands" in send(target="4")
    assert SubmittedAction.objects.count() == 3
    assert (night.phase, len(night.state.orders)) == ("Night 1", 1)


def test_the_mafia_see_their_teams_order_and_carrier(night):
    night.act("Ann", "gang_kill", "Cat")
    assert night.get("Bob").context["action_forms"][1].carrier == night.seat("Ann")
    night.act("Bob", "gang_kill", "Dan", by="Ann")
    for name in ("Ann", "Bob"):
        assert "Standing order: Dan, carried by Ann (sent by Bob)" in night.text(name)
    assert "Not standing: Cat, carried by Ann" in night.text("Ann")


@pytest.mark.parametrize(
    ("name", "fields", "reason"),
    [
        ("Cat", {"ability": "heal", "target": "2"}, "cannot choose yourself"),
        ("Cat", {"ability": "heal", "target": ""}, "Choose a player first"),
        ("Cat", {"ability": "heal", "target": ["3", "4"]}, "not the number of players"),
        ("Cat", {"ability": "heal", "target": "77"}, "no such player"),
        ("Cat", {"ability": "gang_kill", "target": "0"}, "no such ability"),
        ("Ann", {"ability": "gang_kill", "pass": "yes"}, "cannot pass"),
        ("Ann", {"ability": "gang_kill", "target": "1"}, "own team"),
        ("Ann", {"ability": "gang_kill", "target": "2", "carrier": "3"}, "member of your team"),
        ("Zed", {"ability": "heal", "target": "3"}, "no seat"),
        ("Gwen", {"ability": "heal", "target": "3"}, "no seat"),
    ],
)
def test_an_illegal_order_says_why_and_changes_nothing(night, name, fields, reason):
    assert reason in plain(night.send(name, "act/", **fields))
    assert night.state.orders == []


def test_the_innocent_child_reveals_after_confirming_and_only_once(day):
    assert "Are you sure?" in plain(day.send("Eve", "act/", ability="reveal"))
    assert "Confirmed town" not in day.text(None)
    day.send("Eve", "act/", ability="reveal", confirmed="yes")
    assert "Eve Confirmed town" in day.text(None)
    with pytest.raises(RefusedError, match="already used"):
        day.act("Eve", "reveal")


def test_everyone_is_asked_about_the_bomb_in_the_same_words(classic_day):
    asked = [classic_day.send(name, "act/", ability="bomb", target="0") for name in ("Eve", "Dan")]
    assert asked[0].context["question"] == asked[1].context["question"]
    assert classic_day.dead == ["Gus"]


def test_the_bomb_kills_at_once_and_the_day_goes_on(classic_day):
    classic_day.send("Eve", "act/", ability="bomb", target="5", confirmed="yes")
    assert (classic_day.dead, classic_day.phase) == (["Gus", "Eve", "Fay", "Cat"], "Day 1")
    assert "Eve sets off a bomb beside Fay." in classic_day.text(None)


def test_a_false_bomber_is_disqualified(classic_day):
    classic_day.act("Dan", "bomb", "Ann")
    assert classic_day.dead == ["Gus", "Dan"]


def test_the_lovers_pick_opens_their_chat_and_tells_the_partner(classic):
    assert classic.get("Fay", "rooms/lovers-2-5/").status_code == 404
    classic.act("Cat", "love", "Fay")
    classic.say("Cat", "Just us now", "lovers-2-5")
    assert "Just us now" in classic.text("Fay", "rooms/lovers-2-5/")
    assert "Cat and Fay are now lovers." in classic.text("Fay", "rooms/host-6/")
    assert "last two alive" in classic.text("Fay", "role/")


def test_a_goon_is_told_when_the_don_has_overruled_him(classic):
    assert classic.act("Ann", "gang_kill", "Gus") == "Order sent. Team kill: Gus."
    assert "not your team's standing order" in classic.act("Bob", "gang_kill", "Fay")
