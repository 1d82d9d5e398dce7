"""Who sees ballots, statuses and chats, and who may post."""

import pytest

from rules_engine import (
    Act,
    Expire,
    Onlooker,
    Spoke,
    Vote,
    draft_story,
    events,
    may_still_act,
    options,
    refuse_post,
    view,
)
from rules_engine.speech import is_emoji
from tests.engine.steps import after, clocks_set, game

GHOSTS = "killer doctor townsperson townsperson townsperson townsperson"
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]


def public(outcome, kind=events.Event):
    return [e for e in outcome.events if e.audience.public and isinstance(e, kind)]


def test_a_final_vote_is_sealed_until_it_closes():
    day = game("city", "mafia citizen citizen citizen", opening="day")
    final = after(day, Expire())
    assert (clocks_set(day), clocks_set(final)) == ({"phase": 36}, {"phase": 12})
    voted = after(final, Vote(1, 2))
    assert public(voted) == []
    assert view(voted.state, 3) == view(final.state, 3)
    assert options(voted.state, 1).ballot.cast == (2,)
    assert view(voted.state, Onlooker.HOST).tally.wagons[0].voters == (1,)
    assert public(after(voted, Expire()), events.VotingClosed)[0].votes == ((1, 2),)


def test_statuses_reach_only_those_who_may_know_them():
    night = game("tabletop", "mafia maniac thief doctor judge townsperson", opening="night")
    orders = [
        Act(1, "mute", (5,)),
        Act(2, "rob", (0,)),
        Act(3, "heal", (5,)),
        Act(4, "pardon", (1,)),
    ]
    state, _ = after(night, *orders, Expire())

    def seen(viewer):
        shown = view(state, viewer)
        return {s.number: s.statuses for s in shown.seats if s.statuses}, shown.tally.majority

    assert seen(Onlooker.HOST) == ({0: ("robbed",), 1: ("pardoned",), 5: ("muted", "protected")}, 3)
    assert seen(5) == ({5: ("muted",)}, 4)
    assert seen(0) == seen(1) == seen(Onlooker.SPECTATOR) == ({}, 4)


def test_a_round_ends_early_only_when_every_vote_and_order_is_in():
    sent = [Act(0, "gang_kill", (2,)), Act(1, "heal", (3,)), Vote(2, 3), Vote(3, 2), Vote(4, 3)]
    waiting = after(game("ghosts", GHOSTS), *sent)
    assert "grace" not in waiting.state.clocks
    assert after(waiting, Vote(5, 3), Expire("grace")).state.deaths == (3, 2)


def test_a_night_is_due_at_once_when_the_last_player_is_ready():
    night = game("city", "mafia citizen citizen", night_ends="ready")
    waiting = after(night, Act(0, "ready"), Act(1, "ready"))
    assert view(waiting.state, 2) == view(night.state, 2)
    ready = after(waiting, Act(2, "ready"))
    assert clocks_set(ready) == {"grace": 0}
    assert str(after(ready, Expire("grace")).state.phase) == "day 0"


def test_a_ghost_learns_the_killer_only_by_sitting_out():
    ghost = after(game("ghosts", GHOSTS), Act(0, "gang_kill", (2,)), Expire())
    assert (view(ghost.state, 2).seats[0].role, may_still_act(ghost.state, 2)) == (None, True)
    state, _ = after(ghost, Act(2, "sit_out"))
    assert [seat.role and seat.role.text for seat in view(state, 2).seats[:2]] == ["Killer", None]
    assert not may_still_act(state, 2)


def test_the_draft_names_the_dead_and_nobody_else():
    sent = [Vote(2, 3), Act(0, "gang_kill", (4,)), Act(1, "heal", (4,)), Expire()]
    state, happened = after(game("ghosts", GHOSTS), *sent)
    draft = draft_story(state.rules, NAMES, happened)
    assert [name for name in NAMES if name in draft] == ["Dan"]


def test_the_blind_mafia_talk_on_night_zero_and_see_no_orders():
    opening = game("city", "mafia mafia citizen citizen citizen", blind_mafia=True)
    assert view(opening.state, 0).chats[0].open
    night = after(opening, Expire(), Expire())
    assert not view(night.state, 0).chats[0].open
    sent = after(night, Act(1, "gang_kill", (2,)))
    assert view(sent.state, 0) == view(night.state, 0)
    assert not any(event.audience.includes(0) for event in sent.events)


def test_the_mouthpiece_shares_a_chat_with_the_commissar():
    night = game(
        "city", "mafia commissar citizen citizen citizen", opening="night", mouthpiece=True
    )
    state, _ = after(night, Act(0, "gang_kill", (2,)), Expire())
    assert [chat.members for chat in view(state, 2).chats] == [(1, 2)]
    assert may_still_act(state, 2)


def test_the_nights_details_name_no_actor():
    night = game("city", "mafia doctor citizen citizen", opening="night", night_details=True)
    dawn = after(night, Act(0, "gang_kill", (2,)), Act(1, "heal", (2,)), Expire())
    assert [(e.seat, e.deed) for e in public(dawn, events.NightDetail)] == [
        (2, "attacked"),
        (2, "protected"),
    ]


def test_the_strangled_post_only_emoji_for_one_day():
    night = game("city", "mafia maniac citizen citizen", opening="night", maniac_strangles=True)
    day = after(night, Act(1, "strangle", (2,)), Expire())
    assert refuse_post(day.state, 2, "Bob 👈")
    assert not refuse_post(day.state, 2, "👈")
    assert not refuse_post(after(day, Expire(), Expire(), Expire()).state, 2, "Bob")


@pytest.mark.parametrize("text", ["👍🏽 ❤️\n", "👨‍👩‍👧", "🇳🇱", "3️⃣", "‼️"])
def test_emoji_of_every_build_are_emoji(text):
    assert is_emoji(text)


@pytest.mark.parametrize("text", ["Ann", "3", ":)", "ⒶⓃⓃ", "🄰🄽🄽", "⠁⠝⠝", "安"])
def test_writing_is_not_emoji(text):
    assert not is_emoji(text)


def test_a_post_is_no_event_where_the_rules_do_not_care():
    assert after(game("city", "mafia citizen citizen", opening="day"), Spoke(1)).events == []
