"""A host's repairs, through the pages that offer them."""

import random
import re
from contextlib import suppress

import pytest

from games.core.refusals import RefusedError
from games.models import Schedule, Spoiled, Vote
from games.play.clock import clock
from games.play.conduct import conduct
from games.play.rulings import repairs
from games.play.rulings.undo import undo
from tests.games.random_play import seated, take_a_turn
from tests.games.repairing import agree, seat_page
from tests.support.cast import Cast, client_for, plain, user


def test_a_modkill_says_what_it_will_do_and_asks_again_if_that_changes(day):
    path, form = seat_page(day, "Cat"), {"do": "modkill", "modkill-reason": "Quoted <her> card"}
    day.vote("Ann", "Bob", "Dan", "Eve")
    asked = day.send("Gwen", path, **form)
    assert "Cat dies and flips Doctor." in plain(asked)
    assert 'value="Quoted &lt;her&gt; card"' in day.send("Gwen", path, back="yes", **form).text
    token = re.search(r'name="agreed" value="(\w+)"', asked.text)[1]

    day.vote("Ann", "Fay")
    repairs.modkill(day.move("Gwen"), day.seat("Ivy"), may_win=True)
    again = plain(day.send("Gwen", path, agreed=token, **form))
    assert "would now do something else" in again
    assert "This ends Day 1, and Night 1 begins." in again
    assert day.dead == ["Ivy"]

    agree(day, path, **form)
    assert (day.dead, day.phase) == (["Ivy", "Cat", "Ann"], "Night 1")
    assert "Quoted <her> card" in day.text(None)
    question = agree(day, seat_page(day, "Bob"), do="modkill")
    assert "This ends the game" in question
    assert {day.seat("Ivy"), day.seat("Cat")} & set(day.state.ending.winners) == {day.seat("Ivy")}


def test_only_a_moderator_repairs_and_secret_repairs_stay_secret(night):
    for path in ("host/repair/", seat_page(night, "Ann"), "host/repair/undo/", "host-log/"):
        assert night.get("Ann", path).status_code == 404
    with pytest.raises(RefusedError):
        repairs.modkill(night.move("Ann"), 2)
    before = night.text("Hal"), night.text("Hal", "role/")

    agree(night, seat_page(night, "Fay"), do="role", **{"role-role": "mafia_goon"})
    agree(night, seat_page(night, "Bob"), do="role", **{"role-role": "vanilla_town"})
    agree(night, seat_page(night, "Gus"), do="result", **{"result-text": "<b>Ann</b> went out."})
    agree(night, seat_page(night, "Fay"), do="act-gang_kill", **{"act-gang_kill-target_1": "1"})
    assert [(order.seat, order.targets) for order in night.state.orders] == [(5, (1,))]
    assert "The host entered an action for Fay" in night.posts("host-1")[-1].source
    assert night.get("Fay", "rooms/mafia/").status_code == 200
    assert night.get("Bob", "rooms/mafia/").status_code == 404
    assert "<b>Ann</b> went out." in night.text("Gus", "role/")
    agree(night, seat_page(night, "Fay"), do="cancel-gang_kill")
    assert night.state.orders == []
    assert (night.text("Hal"), night.text("Hal", "role/")) == before


def test_the_host_enters_and_cancels_votes_in_a_pause(day):
    clock.pause(day.move("Gwen"))
    agree(day, seat_page(day, "Ann"), do="vote", **{"vote-choice": "2"})
    assert day.votes == {"Ann": "Cat"}
    assert "The host entered a vote by Ann for Cat." in day.text(None)
    agree(day, seat_page(day, "Ann"), do="unvote")
    assert day.votes == {}
    assert [(v.unvote, v.by_host) for v in Vote.objects.all()] == [(False, True), (True, True)]
    assert "By the host" in day.text(None, "votes/")


def test_a_secret_ballot_by_the_host_leaves_nothing_in_public(db):
    cast = Cast(secret_ballots=True)
    posts = len(cast.posts())
    repairs.enter_vote(cast.move("Gwen"), 0, "2")
    assert cast.votes == {"Ann": "Cat"}
    repairs.cancel_vote(cast.move("Gwen"), 0)
    assert (len(cast.posts()), Vote.objects.count()) == (posts, 0)


def test_undo_reports_what_was_shown_and_can_be_done_twice(day):
    assert "nothing to undo" in day.text("Gwen", "host/repair/undo/")
    day.vote("Ivy", "Ann", "Bob", "Cat", "Dan", "Eve")
    day.act("Ann", "gang_kill", "Hal")
    day.act("Dan", "track", "Ann")
    day.reach_deadline()
    day.vote("Ann", "Dan")
    repairs.modkill(day.move("Gwen"), day.seat("Gus"))
    day.send("Dan", "rooms/host-4/999/read/")
    day.send("Fay", "rooms/thread/999/read/")
    Spoiled.objects.create(game=day.game, user=user("Hal"))
    stale = day.move("Cat")

    report = day.text("Gwen", "host/repair/undo/")
    assert "Hal is dead: Vanilla Town." in report
    assert "Read by: Dan, Fay." in report
    assert "Dan Read Night 1:" in report
    assert "This repair is undone too: Modkilled Gus" in report
    question = agree(day, "host/repair/undo/", length="3 h")
    assert "Hal's player has seen spoilers" in question
    assert (day.phase, day.dead) == ("Night 1", ["Ivy"])
    assert (day.due_at - day.game.phase.started_at).total_seconds() == 3 * 3600
    assert len(day.state.orders) == 2
    assert not day.state.seats[day.seat("Dan")].results
    assert [p.name for p in day.game.players.filter(alive=False)] == ["Ivy"]
    assert day.game.players.get(name="Hal").user is None
    assert stale.turn != day.game.turn
    assert "Night 1 is reopened" in day.text(None)

    assert "Eve's vote for Ivy, which ended Day 1" in agree(day, "host/repair/undo/", length="1 h")
    assert (day.phase, day.dead) == ("Day 1", [])
    assert day.votes == dict.fromkeys(["Ann", "Bob", "Cat", "Dan"], "Ivy")
    assert [p.undone for p in day.game.phases.all()] == [False, True, True, True, False]
    with pytest.raises(RefusedError, match="first phase"):
        undo(day.move("Gwen"), 1)

    day.vote("Ivy", "Fay")
    assert "Day 1 (reopened)" in day.text(None, "votes/")
    clock.call_draw(day.move("Gwen"))
    with pytest.raises(RefusedError, match="over"):
        undo(day.move("Gwen"), 1)
    story = day.text(None, "story/")
    assert "Day 2 (undone)" in story
    assert "Gus Vanilla Town Survived" in story
    assert "Ivy Vanilla Town Died Day 1" in story


def test_a_revived_seat_plays_on_unless_its_holder_is_spoiled(classic_day):
    cast = classic_day
    repairs.modkill(cast.move("Gwen"), cast.seat("Cat"))
    Spoiled.objects.create(game=cast.game, user=user("Fay"))
    agree(cast, seat_page(cast, "Cat"), do="revive")
    assert cast.dead == ["Gus"]
    cast.vote("Ann", "Cat")
    with pytest.raises(RefusedError):
        cast.vote("Ann", "Fay")
    assert cast.game.players.get(name="Fay").open_reason == "spoiled"


def test_an_abandoned_game_counts_for_nobody_and_publishes_its_log(day):
    clock.extend(day.move("Gwen"), 2)
    clock.end_phase(day.move("Gwen"))
    conduct.warn(day.move("Gwen"), 0, "Be kind.")
    conduct.warn(day.move("Gwen"), 0, "Really.", public=True)
    assert "Warning 2 from the host" in day.text("Ann", "rooms/host-1/")
    assert "Be kind." not in day.text(None)
    assert "The host warns Ann" in day.text(None)
    clock.pause(day.move("Gwen"))
    assert day.get(None, "export.json").getvalue().count(b'"host_acts":null') == 1

    agree(day, "host/repair/", reason="Half the table left.")
    assert day.game.verdict == "The game is abandoned"
    assert f"{day.url}host-log/" in day.posts()[-1].html
    log = day.text(None, "host-log/")
    for words in ("Started", "2 hours later", "Brought the deadline", "Paused", "Half the table"):
        assert log.count(words) == 1
    assert "Be kind." not in log
    for export in ("export.json", "export.html"):
        assert b"Abandoned the game." in day.get(None, export).getvalue()
    profile = plain(client_for(None).get("/people/Ann/"))
    assert "Played 0" in profile
    assert "Abandoned" in profile
    assert "Lost" not in profile


def test_an_order_entered_while_dawn_is_held_counts(night):
    Schedule.objects.create(game=night.game, hold="every")
    night.act("Ann", "gang_kill", "Hal")
    night.reach_deadline()
    repairs.enter_action(night.move("Gwen"), night.seat("Cat"), "heal", [night.seat("Hal")])
    assert night.game.result_held
    night.reach_deadline()
    assert (night.phase, night.dead) == ("Day 2", [])
    undo(night.move("Gwen"), 1)
    assert not night.game.result_held


def test_with_no_leader_a_host_keeps_order_but_rules_on_nothing(db):
    cast = Cast(leaderless=True)
    page = cast.text("Gwen", seat_page(cast, "Ann")) + cast.text("Gwen", "host/repair/")
    assert "Warn" in page
    assert "Goon" not in page
    assert "Modkill" not in page
    assert cast.get("Gwen", "host-log/").status_code == 404
    with pytest.raises(RefusedError):
        repairs.send_result(cast.move("Gwen"), 0, "Hello")


@pytest.mark.parametrize(
    ("slug", "house_rules"),
    [("classic-10", {}), ("city-7", {"mayor": True, "mouthpiece": True}), ("ghosts-6", {})],
)
def test_rows_and_pages_follow_random_repairs(db, slug, house_rules):
    rng, cast = random.Random(slug), seated(slug, house_rules)
    roles = sorted(cast.state.rules.roles)
    acts = [
        lambda move, seat: take_a_turn(cast, cast.names[seat], rng),
        lambda move, seat: clock.end_phase(move),
        lambda move, seat: undo(move, 5),
        repairs.modkill,
        lambda move, seat: repairs.revive(move, rng.choice(cast.state.deaths or [seat])),
        lambda move, seat: repairs.change_role(move, seat, rng.choice(roles)),
        lambda move, seat: repairs.enter_vote(move, seat, str(rng.choice(cast.state.living))),
        repairs.cancel_vote,
    ]
    for act in rng.choices(acts, [3, 3, 2, 1, 2, 1, 2, 1], k=24):
        if cast.game.finished:
            break
        with suppress(RefusedError):
            act(cast.move("Gwen"), rng.randrange(len(cast.names)))
        game, state = cast.game, cast.state
        assert [player.seat for player in game.players.filter(alive=True)] == state.living
        assert {deadline.clock for deadline in game.deadlines.all()} == set(state.clocks)
        assert str(game.phase) == state.phase.title
    for path in ("host/", "host/repair/undo/", "host/repair/seat/0/", "votes/", "story/"):
        assert cast.get("Gwen", path).status_code == 200
