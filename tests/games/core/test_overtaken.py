"""A page that has long been trying to send a move must not undo a later one from elsewhere."""

import pytest

from games.models import SubmittedAction, Vote
from tests.support.cast import plain

pytestmark = pytest.mark.both_databases
A_MINUTE = 60_000
STANDS = "while this was on its way, and that one stands"


def vote(cast, how, target, key, **more):
    if how == "typed":
        return cast.send("Ann", text=f"Sent from {key}\n/vote {target}", key=key, **more)
    return cast.send("Ann", "vote/", choice=cast.names.index(target), key=key, **more)


def votes():
    return list(Vote.objects.values_list("target__name", flat=True))


@pytest.mark.parametrize("later", ["typed", "button"])
@pytest.mark.parametrize("earlier", ["typed", "button"])
def test_a_slow_vote_does_not_undo_a_later_one_until_it_is_sent_afresh(day, earlier, later):
    vote(day, later, "Cat", "laptop")
    assert STANDS in plain(vote(day, earlier, "Dan", "phone", waited=A_MINUTE))
    assert votes() == ["Cat"]
    vote(day, earlier, "Dan", "phone")
    assert votes() == ["Cat", "Dan"]


def test_slow_votes_count_in_the_order_in_which_they_were_made(day):
    day.send("Bob", text="/vote Eve", key="another player")
    vote(day, "typed", "Cat", "first", waited=2 * A_MINUTE)
    vote(day, "button", "Dan", "second", waited=A_MINUTE)
    assert votes() == ["Eve", "Cat", "Dan"]


def test_a_slow_order_does_not_undo_a_later_one(night):
    def kill(target, key, **more):
        seat = night.names.index(target)
        return night.send("Ann", "act/", ability="gang_kill", target=seat, key=key, **more)

    kill("Cat", "laptop")
    assert STANDS in plain(kill("Dan", "phone", waited=A_MINUTE))
    assert [order.targets for order in SubmittedAction.objects.all()] == [
        [night.names.index("Cat")]
    ]


def test_a_page_that_tried_again_by_itself_is_not_told_of_a_repeat(day):
    vote(day, "button", "Cat", "k")
    assert "That went through." in plain(vote(day, "button", "Cat", "k", waited=3000))
    assert votes() == ["Cat"]
