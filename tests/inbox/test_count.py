"""The count that open pages keep current."""

import json
from unittest import mock

from games.core import push
from tests.inbox.helpers import switch_off
from tests.support.cast import client_for, user


def count(name):
    return client_for(name).get("/inbox/count/").json()["unread"]


def nudged(move):
    with mock.patch.object(push, "send_after_commit") as sent:
        move()
    messages = [message for call in sent.call_args_list for message in call.args[0]]
    return [group for group, each in messages if json.loads(each["text"]) == {"type": "news"}]


def test_only_a_page_whose_inbox_has_grown_is_told(day):
    switch_off("Dan", inbox=["mention"])
    assert nudged(lambda: day.say("Ann", "@Cat @Dan")) == [push.user_group(user("Cat").pk)]
    assert [count(name) for name in ("Cat", "Dan", None)] == [1, 0, 0]


def test_a_mention_in_a_room_that_is_closed_to_them_moves_nothing(day):
    day.reach_deadline()
    before = count("Cat")
    assert nudged(lambda: day.say("Ann", "@Cat @Bob", "mafia")) == [push.user_group(user("Bob").pk)]
    assert count("Cat") == before
