import json
import re
from unittest import mock

import pytest

from games.core import push


def changes_in(act):
    """The frames that tell the public to look again."""
    with mock.patch.object(push, "send_after_commit") as send:
        act()
    sent = [message for call in send.call_args_list for message in call.args[0]]
    frames = [json.loads(each["text"]) for group, each in sent if ".user." not in group]
    return [frame for frame in frames if frame["type"] == "changed"]


def live(cast, name, room="thread"):
    return cast.get(name, f"live/?room={room}&tab={room}").json()


@pytest.mark.parametrize("name", [None, "Sam"])
def test_what_is_pushed_at_dusk_and_dawn_is_all_that_an_onlooker_would_fetch(day, name):
    day.vote("Cat", "Dan")
    for _ in ("dusk", "dawn"):
        before = live(day, name)
        pushed = changes_in(day.reach_deadline)[-1]["onlookers"]
        fresh = live(day, name)
        assert fresh["onlooker"]
        assert before["regions"] != fresh["regions"]
        assert words(before["regions"] | pushed["regions"]) == words(fresh["regions"])
        assert (pushed["number"], pushed["mood"]) == (fresh["number"], fresh["mood"])


def words(regions):
    """Without the tabs' unread counts, which a page keeps by itself, or the minutes left."""
    kept = {key: html for key, html in regions.items() if key != "tabs"}
    return {key: re.sub(r"data-countdown>[^<]*", "", html) for key, html in kept.items()}


def test_players_and_hosts_fetch_their_own(day):
    assert not any(live(day, name)["onlooker"] for name in ("Ann", "Cat", "Gwen"))


def test_any_other_change_is_fetched_by_everyone(day):
    assert changes_in(lambda: day.say("Cat", "/claim Doctor")) == [{"type": "changed"}]


def test_a_fault_in_drawing_it_does_not_stop_the_deadline(day):
    with mock.patch("games.pages.frame.onlookers.page_context", side_effect=ValueError):
        assert changes_in(day.reach_deadline) == [{"type": "changed"}]
    assert day.phase == "Night 1"
