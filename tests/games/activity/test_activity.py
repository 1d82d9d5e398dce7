"""The post minimum and the cap, absences, prods and forced replacement."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.core.lock import writing
from games.core.refusals import RefusedError
from games.inbox.models import Kind, Note
from games.models import Shortfall
from games.play.activity import absences, counting, filler, prods, shortfalls
from games.play.activity.play_time import length, without
from games.play.clock import clock
from games.play.conduct import hiding
from games.play.rulings import repairs, undo
from games.play.seats.replacements import give_seat, open_seat
from games.play.thread import vote_button
from rules_engine import UnplayableError
from rules_engine.library.shipped import ruleset
from tests.support.activity import FIVE, chat
from tests.support.cast import Cast, plain, user


def count(cast, name):
    """As the seat's row has it, which must be what a recount gives."""

    def stored():
        player = cast.game.players.get(seat=cast.seat(name))
        return player.posts_counted, player.posts_owed

    kept = stored()
    with writing(cast.move("Gwen")) as locked:
        counting.recount(locked)
    assert stored() == kept
    return kept


def missed(cast):
    rows = Shortfall.objects.filter(player__game=cast.id)
    return {row.player.name: (row.posts, row.owed, row.outcome) for row in rows}


def headings(cast, name):
    return [post.name for post in cast.posts(f"host-{cast.seat(name) + 1}")]


def test_a_new_modern_game_asks_for_twenty_posts_and_waits_for_the_host():
    house = ruleset("modern").options
    assert (house.post_minimum, house.missed_minimum) == (20, "host")


def test_a_cap_below_the_minimum_is_refused(db):
    with pytest.raises((RefusedError, UnplayableError), match=r"cap \(5\) is below .* \(20\)"):
        Cast(FIVE, start=False, post_cap=5)


def test_gaps_that_overlap_are_taken_out_once():
    start = timezone.now()
    at = [start + timedelta(hours=hour) for hour in range(12)]
    kept = without([(at[0], at[4]), (at[6], at[10])], [(at[1], at[3]), (at[2], at[7])])
    assert kept == [(at[0], at[1]), (at[7], at[10])]
    assert length(kept) == timedelta(hours=4)


def test_only_posts_in_the_thread_that_say_something_count(wait):
    cast = Cast(FIVE)
    cast.say("Ann", "/vote Bob")
    cast.say("Ann", "/unvote")
    vote_button.vote(cast.move("Ann"), "2")
    cast.say("Ann", "Psst", "mafia")
    assert count(cast, "Ann") == (0, 20)
    cast.say("Ann", "/vote Bob\nHe is too quiet.")
    cast.say("Ann", "/vote Dan, who keeps changing his story")
    number = cast.say("Ann", "Padding").post.number
    assert count(cast, "Ann") == (3, 20)

    page = plain(cast.send("Gwen", "host/activity/strike/", strike=number, seat=0))
    assert "Ann in Day 1 2 of 20 posts" in page
    assert "Let it count" in page
    assert "2 of 20 posts today" in cast.text("Ann")
    assert "Ann 2 of 6" in cast.text(None, "activity/")
    assert "is struck as filler. You have 2 of 20" in cast.posts("host-1")[-1].source
    cast.send("Gwen", "host/activity/strike/", restore=number, seat=0)
    assert count(cast, "Ann") == (3, 20)
    with pytest.raises(RefusedError, match="Only a host"):
        filler.strike(cast.move("Bob"), number)
    with pytest.raises(RefusedError, match="no post that a player made"):
        filler.strike(cast.move("Gwen"), 1)


def test_a_players_own_count_costs_the_thread_no_query(wait):
    def queries(**options):
        cast = Cast(FIVE, **options)
        chat(cast, Ann=1)
        cast.get("Ann")
        with CaptureQueriesContext(connection) as made:
            page = cast.text("Ann")
        return len(made), "1 of 20 posts today 29 posts left" in page

    with_counts, without_counts = queries(post_cap=30), queries(post_minimum=0, absence_hours=0)
    assert with_counts == (without_counts[0], True)


def test_the_short_are_prodded_once_then_wait_for_the_host(wait):
    cast = Cast(FIVE, post_minimum=2)
    chat(cast, Ann=2, Bob=2, Cat=2, Dan=1)
    wait(35)
    assert headings(cast, "Dan") == []
    assert "Behind: Eve (0 of 2)" in cast.text("Gwen", "host/")
    thread = len(cast.posts())
    wait(1)
    assert "Day 1 ends in 12 hours. You have 1 of the 2 posts" in cast.posts("host-4")[0].source
    assert Note.objects.filter(user=user("Dan"), kind=Kind.LINE).count() == 1
    assert (headings(cast, "Ann"), len(cast.posts())) == ([], thread)
    assert "You prodded Eve" in plain(cast.send("Gwen", "host/activity/prod/", seat=4))
    wait(1)
    assert (headings(cast, "Dan"), headings(cast, "Eve")) == (["A prod"], ["A prod"] * 2)

    wait(11)
    assert cast.phase == "Night 1"
    assert missed(cast) == {"Dan": (1, 2, "waiting"), "Eve": (0, 2, "waiting")}
    assert not cast.game.players.filter(user=None)
    assert Note.objects.filter(user=user("Gwen"), kind=Kind.HOST).count() == 1
    assert "1 thing needs you Now Dan and Eve missed" in cast.text("Gwen", "host/")
    assert "Dan made 1 of 2 in Day 1" in cast.text("Gwen", "host/activity/")
    with pytest.raises(RefusedError, match="closed just now"):
        prods.prod(cast.move("Gwen"), [1])
    with pytest.raises(RefusedError, match="Only the game's host"):
        shortfalls.excuse(cast.move("Dan"), 3)
    cast.game.hosts.create(user=user("Tick"), runs_clock=True, sees_secrets=False)
    for settle in (shortfalls.excuse, shortfalls.replace):
        with pytest.raises(RefusedError, match="co-host who sees the roles"):
            settle(cast.move("Tick"), 3)
    assert "until the host decides" in cast.text("Tick", "host/activity/")
    assert "/replace/" not in cast.get("Tick", "host/activity/").text
    assert "Replace or excuse" not in cast.text("Tick", "host/")

    cast.send("Gwen", "host/activity/3/excuse/")
    assert "They lose the seat at once" in plain(cast.send("Gwen", "host/activity/4/replace/"))
    assert missed(cast)["Eve"][2] == "waiting"
    cast.send("Gwen", "host/activity/4/replace/", confirmed="yes")
    assert missed(cast) == {"Dan": (1, 2, "excused"), "Eve": (0, 2, "replaced")}
    assert [(p.name, p.open_reason) for p in cast.game.players.filter(user=None)] == [
        ("Eve", "inactive")
    ]
    with pytest.raises(RefusedError, match="no longer waits"):
        shortfalls.replace(cast.move("Gwen"), 3)

    # A strike after the day still counts, and so does taking it back.
    number = next(post.number for post in cast.posts() if post.name == "Cat")
    filler.strike(cast.move("Gwen"), number)
    assert missed(cast)["Cat"] == (1, 2, "waiting")
    filler.strike(cast.move("Gwen"), number, filler=False)
    assert "Cat" not in missed(cast)


def test_an_early_hammer_shrinks_the_minimum_by_play_time_alone(wait):
    cast = Cast(FIVE, post_minimum=8, missed_minimum="replace")
    chat(cast, Ann=2, Bob=2, Cat=1)
    wait(6)
    clock.pause(cast.move("Gwen"))
    wait(30)
    clock.resume(cast.move("Gwen"))
    wait(20, down=True)
    assert count(cast, "Ann") == (2, 8)
    wait(6)
    absences.declare(cast.move("Bob"), 1)
    cast.vote("Eve", "Ann", "Bob", "Cat")
    # Twelve hours of 48. The dead need no replacement.
    assert missed(cast) == {"Cat": (1, 2, "replaced"), "Dan": (0, 2, "replaced")}
    assert [player.name for player in cast.game.players.filter(user=None)] == ["Cat", "Dan"]
    assert {entry.user for entry in cast.game.log.filter(command__type="OpenSeat")} == {None}


def test_a_shorter_day_asks_for_less_and_a_longer_one_no_more(wait):
    cast = Cast(FIVE)
    clock.extend(cast.move("Gwen"), 24)
    assert count(cast, "Ann") == (0, 20)
    clock.extend(cast.move("Gwen"), -48)
    assert count(cast, "Ann") == (0, 10)
    wait(12)
    assert headings(cast, "Ann") == ["A prod"]
    clock.end_phase(cast.move("Gwen"))
    assert missed(cast)["Ann"] == (0, 5, "waiting")


def test_a_newcomer_owes_their_own_share_and_inherits_nothing(wait):
    cast = Cast(FIVE, post_cap=20)
    chat(cast, Eve=2)
    absences.declare(cast.move("Eve"), 48)
    wait(36)
    with writing(cast.move("Gwen")) as locked:
        open_seat(locked, 4, "host")
    assert count(cast, "Eve") == (0, 0)
    with writing(cast.move("Gwen")) as locked:
        give_seat(locked, locked.players[4], user("Zed"))
    page = cast.text("Zed")
    assert "0 of 5 posts today 20 posts left" in page
    assert "is away" not in page


@pytest.mark.parametrize("seated", [34, 40])
def test_a_latecomer_is_prodded_only_when_half_of_their_time_has_gone(wait, seated):
    cast = Cast(FIVE)
    chat(cast, Eve=20)
    wait(seated)
    with writing(cast.move("Gwen")) as locked:
        open_seat(locked, 4, "host")
        give_seat(locked, locked.players[4], user("Zed"))
    wait((48 - seated) / 2 - 0.25)
    assert ("A prod" in headings(cast, "Eve"), headings(cast, "Dan")) == (False, ["A prod"])
    wait(0.25)
    assert headings(cast, "Eve").count("A prod") == 1
    wait(1)
    assert (headings(cast, "Eve").count("A prod"), headings(cast, "Dan")) == (1, ["A prod"])


def test_an_absence_excuses_its_share_within_the_limit(wait):
    cast = Cast(FIVE, absence_hours=30)
    refused = cast.send("Cat", "away/", length="2 days", starts_in="1 h")
    assert refused.context["form"].errors == {
        "length": ["You have 30 hours of absence left. Ask the host for more."]
    }
    assert 'value="1 h"' in refused.content.decode()
    cast.send("Cat", "away/", length="24 h")
    cast.send("Dan", "away/", length="24 h", starts_in="36 h")
    assert (count(cast, "Cat"), count(cast, "Dan")) == ((0, 10), (0, 15))
    assert "Cat is away until" in cast.text(None)
    with pytest.raises(RefusedError, match="an absence already"):
        absences.declare(cast.move("Cat"), 1)
    wait(12)
    assert "You have 18 hours left" in plain(cast.send("Cat", "back/", next=f"{cast.url}away/"))
    assert count(cast, "Cat") == (0, 15)
    wait(24)
    assert (headings(cast, "Cat"), headings(cast, "Dan")) == (["A prod"], [])
    assert cast.get("Gwen", "away/").status_code == 404


def test_a_capped_player_cannot_speak_in_a_tag_around_their_vote(wait):
    cast = Cast(FIVE, post_minimum=2, post_cap=2)
    chat(cast, Ann=2)
    with pytest.raises(RefusedError, match="You can still vote"):
        cast.say("Ann", "[color=Cat is lying][vote]Bob[/vote][/color]")
    cast.say("Ann", "[size=150][color=red][vote]Bob[/vote][/color][/size]")
    assert cast.votes == {"Ann": "Bob"}


def test_a_capped_player_keeps_their_text_and_their_vote_until_the_last_hour(wait):
    cast = Cast(FIVE, post_minimum=2, post_cap=2)
    chat(cast, Ann=2)
    refused = cast.send("Ann", text="One more thing\n/vote Bob")
    assert refused.status_code == 422
    assert "You have made the 2 posts that Day 1 allows" in plain(refused)
    assert "One more thing" in plain(refused)
    assert "No posts left" in plain(refused)
    with pytest.raises(RefusedError, match="You can still vote"):
        cast.say("Ann", "/vote Bob, and here is a whole essay on the same line")
    cast.say("Ann", "/vote Bob")
    vote_button.vote(cast.move("Ann"), "2")
    cast.say("Ann", "Still free here", "mafia")
    assert cast.votes == {"Ann": "Cat"}

    filler.strike(cast.move("Gwen"), 2)
    chat(cast, Ann=1)
    with pytest.raises(RefusedError, match="lifts 1 hour before"):
        chat(cast, Ann=1)
    wait(47)
    chat(cast, Ann=1)
    assert "The post cap is lifted" in cast.text("Ann")


def test_nothing_is_owed_on_day_zero_or_by_the_strangled(wait):
    roles = ["mafia", "maniac", "citizen", "citizen", "citizen"]
    cast = Cast(roles, "city", post_minimum=4, maniac_strangles=True)
    wait(24)
    assert (cast.phase, count(cast, "Cat")) == ("Day 0", (0, 0))
    wait(48)
    cast.act("Bob", "strangle", "Cat")
    wait(24)
    # The preliminary vote's deadline is not the day's.
    assert (cast.phase, count(cast, "Cat"), count(cast, "Dan")) == ("Day 1", (0, 0), (0, 4))
    assert "Silenced, so owes none" in cast.text("Gwen", "host/")
    wait(36)
    wait(12)
    assert set(missed(cast)) == {"Ann", "Bob", "Dan", "Eve"}


def test_a_reopened_day_keeps_its_posts_and_is_judged_again(wait):
    cast = Cast(FIVE, post_minimum=8)
    chat(cast, Ann=2, Bob=1)
    wait(12)
    cast.vote("Eve", "Ann", "Bob", "Cat")
    assert set(missed(cast)) == {"Bob", "Cat", "Dan"}
    shortfalls.excuse(cast.move("Gwen"), 3)
    wait(5)
    undo.undo(cast.move("Gwen"), 12)
    # Twelve hours before the night and twelve after it.
    assert (cast.phase, count(cast, "Ann"), set(missed(cast))) == ("Day 1", (2, 4), {"Dan"})
    chat(cast, Ann=2)
    wait(12)
    assert missed(cast)["Bob"] == (1, 4, "waiting")
    assert missed(cast)["Dan"] == (0, 2, "excused")
    assert "Ann" not in missed(cast)
    assert "Ann 4 of 5" in cast.text(None, "activity/")

    hiding.hide(cast.move("Gwen"), "thread", 2)
    assert missed(cast)["Ann"] == (3, 4, "waiting")
    hiding.show_again(cast.move("Gwen"), "thread", 2)
    assert "Ann" not in missed(cast)
    page = plain(cast.send("Gwen", "host/activity/excuse/", seat=[1, 2]))
    assert "You excused Bob and Cat" in page


def test_a_hidden_post_does_not_count_and_the_revived_owe_from_their_return(wait):
    cast = Cast(FIVE)
    chat(cast, Ann=2)
    hiding.hide(cast.move("Gwen"), "thread", 2)
    assert count(cast, "Ann") == (1, 20)
    repairs.modkill(cast.move("Gwen"), 4)
    assert count(cast, "Eve") == (0, 0)
    wait(24)
    repairs.revive(cast.move("Gwen"), 4)
    assert count(cast, "Eve") == (0, 10)
