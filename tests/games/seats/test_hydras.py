"""Ann, a goon, shares her seat with Zoe as Twins. Bob is the doctor and Cat the tracker."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.access import readers, room_rules
from games.core import arrivals
from games.core.locked_game import render_for_all
from games.core.receipts import Filling
from games.core.refusals import RefusedError
from games.inbox.calendar import feed
from games.inbox.models import Letter, Note
from games.inbox.reminders import remind
from games.models import Member, Player, Signup, Spoiled, Vote
from games.play.activity import absences
from games.play.attacks import windows
from games.play.clock import clock
from games.play.hosts import cohosts
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.seats.departures import leave_every_queue
from games.play.signups import admission, confirmation, hydras, signups
from games.play.spectators import spectating
from games.play.start import hosting
from games.play.start.rematch import rematch
from games.play.thread import posting
from games.table import Table
from tests.games.entering import told
from tests.support.cast import TOWN, Cast, client_for, plain, user
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

ROLES = ["mafia_goon", "doctor", "tracker", *[TOWN] * 4]
CHAT = "hydra-1"


def signing_up(entry=None, roles=ROLES, **options):
    cast = Cast(roles, start=False, **options)
    cast.fill()
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(hydras=True, **entry or {}))
    user("Zoe")
    return cast


def formed(*args, **options):
    cast = signing_up(*args, **options)
    hydras.invite(cast.move("Ann"), "Zoe", "Twins")
    hydras.accept(cast.move("Zoe"), "Ann")
    return cast


def playing(*args, **options):
    cast = formed(*args, **options)
    cast.start()
    return cast


def seat():
    return Player.objects.exclude(heads=None).get()


def ids(*names):
    return [user(name).pk for name in names]


def send(cast, sender, path, **fields):
    return client_for(sender).post(cast.url + path, fields, follow=True)


def status(cast, name, path):
    return cast.get(name, path).status_code


def test_hydras_are_off_until_the_host_allows_them():
    cast = Cast(ROLES, start=False)
    cast.fill()
    assert status(cast, "Ann", "hydras/") == 404
    with pytest.raises(RefusedError, match="allows no hydras"):
        hydras.invite(cast.move("Ann"), "Bob", "Twins")


def test_a_hydra_forms_by_invitation_and_takes_one_seat():
    cast = signing_up()
    send(cast, "Ann", "hydras/", act="invite", name="Twins", partner="zoe")
    assert "Ann invites you" in told("Zoe")
    assert "You are invited" in cast.text("Zoe", "place/")  # Where that news leads.
    assert "You are invited" not in cast.text("Ida", "place/")
    assert "hydra of" not in cast.text("Bob")
    send(cast, "Zoe", "hydras/", act="accept", name="Ann")
    assert "7 of 7 Twins hydra of Ann, Zoe" in cast.text("Bob")
    assert "You are in" in cast.text("Zoe")
    with pytest.raises(RefusedError, match="must stay on"):
        admission.change_entry(cast.move("Gwen"), admission.JoiningRules())
    cast.start()
    assert "Twins played by Ann, Zoe" in cast.text(None)
    assert "Goon" in cast.text("Zoe", "role/")
    assert "Playing" in plain(client_for("Zoe").get("/"))
    api = client_for(None).get(f"/api/v1{cast.url}").json()
    assert [each["hydra_members"] for each in api["seats"][:2]] == [["Ann", "Zoe"], []]


def test_an_invitation_that_is_open_at_the_deal_lapses():
    cast = signing_up()
    hydras.invite(cast.move("Ann"), "Zoe", "Twins")
    cast.start()
    assert Table(cast.game).names[0] == "Ann"
    assert "no longer open" in plain(send(cast, "Zoe", "hydras/", act="accept", name="Ann"))
    assert status(cast, "Zoe", "role/") != 200


def test_a_name_must_not_pass_for_another():
    cast = formed()
    user("Yan")
    for name, why in (("\u0412ob", "alphabets"), ("gwen", "username"), ("Host", "own words")):
        page = send(cast, "Cat", "hydras/", act="invite", name=name, partner="Yan")
        assert why in plain(page)
        assert b'value="Yan"' in page.content
    with pytest.raises(RefusedError, match="the hydra Twins"):
        hydras.invite(cast.move("Cat"), "Yan", "TWINS")
    signups.leave(cast.move("Gus"))
    signups.join(cast.move("twins"))
    cast.start()
    assert seat().name == "Twins (hydra)"


def test_nobody_sits_in_two_seats_or_hosts_as_well():
    cast = signing_up()
    for name in ("Ann", "Bob"):
        hydras.invite(cast.move(name), "Zoe", f"{name} and co")
    hydras.accept(cast.move("Zoe"), "Ann")
    for attempt in (
        lambda: hydras.accept(cast.move("Zoe"), "Bob"),
        lambda: hydras.invite(cast.move("Bob"), "Zoe"),
        lambda: hydras.invite(cast.move("Bob"), "Cat"),
        lambda: hydras.invite(cast.move("Bob"), "Gwen"),
        lambda: signups.join(cast.move("Zoe"), backup=True),
        lambda: signups.join(cast.move("Ann"), backup=True),
        lambda: spectating.watch(cast.move("Zoe")),
        lambda: cohosts.invite(cast.move("Gwen"), "Zoe", runs_clock=True, sees_secrets=True),
    ):
        with pytest.raises(RefusedError):
            attempt()
    cast.start()
    with pytest.raises(RefusedError, match="already holds"):
        seating.seat_directly(cast.move("Gwen"), 1, "Zoe", confirmed=True)
    with pytest.raises(RefusedError, match="already holds"):
        hydras.add_partner(cast.move("Gwen"), 1, "Zoe")


def test_whoever_has_seen_the_secrets_cannot_accept():
    cast = signing_up()
    hydras.invite(cast.move("Ann"), "Zoe", "Twins")
    Spoiled.objects.create(game=cast.game, user=user("Zoe"))
    with pytest.raises(RefusedError, match="see the roles"):
        hydras.accept(cast.move("Zoe"), "Ann")


def test_the_host_is_warned_that_removing_a_sign_up_removes_its_hydra():
    cast = formed()
    assert "whole hydra" in plain(send(cast, "Gwen", "host/remove/", player="Ann"))
    send(cast, "Gwen", "host/remove/", player="Ann", confirmed="yes")
    assert "taken off the list" in told("Zoe")
    assert not Member.objects.exists()


def test_a_partner_answers_the_questions_and_waits_for_approval():
    cast = signing_up({"needs_approval": True, "questions": ["When?"], "unlisted": True})
    hydras.invite(cast.move("Ann"), "Zoe", "Twins")
    assert "When?" in cast.text("Zoe", "hydras/")
    with pytest.raises(RefusedError, match="questions"):
        hydras.accept(cast.move("Zoe"), "Ann")
    hydras.accept(cast.move("Zoe"), "Ann", [["When?", "Evenings"]])
    assert "hydra of" not in cast.text("Bob")
    assert "1 hydra partner to approve" in cast.text("Gwen", "host/")
    assert "Evenings" in cast.text("Gwen", "hydras/")
    assert "Evenings" not in cast.text("Ann", "hydras/")
    with pytest.raises(RefusedError):
        hydras.answer(cast.move("Ann"), "Zoe", approve=True)
    send(cast, "Gwen", "hydras/approve/", name="Zoe")
    assert "hydra of Ann, Zoe" in cast.text("Bob")


@pytest.mark.parametrize(("leaver", "stays"), [("Ann", "Zoe"), ("Zoe", "Ann")])
@pytest.mark.parametrize("suspended", [False, True])
def test_in_sign_up_the_place_stays_with_whoever_is_left(leaver, stays, suspended):
    cast = formed()
    if suspended:
        leave_every_queue(user(leaver))
    else:
        signups.leave(cast.move(leaver))
    assert Signup.objects.first().user == user(stays)
    assert not Member.objects.exists()


def test_the_members_share_one_vote_and_their_names_find_the_seat():
    cast = playing()
    cast.vote("Bob", "Ann")
    cast.vote("Cat", "Zoe")
    cast.vote("zoe", "Bob")
    cast.vote("Ann", "Cat")
    assert dict(cast.state.votes) == {0: 2, 1: 0, 2: 0}
    assert Vote.objects.get(target__seat=2).holder == user("Zoe")
    assert {post.name for post in cast.posts() if post.seat == 0} == {"Twins"}


def test_the_later_order_stands_and_all_members_hear_the_news(settings):
    settings.MAIL_ENABLED = True
    cast = formed(roles=["tracker", "mafia_goon", *[TOWN] * 5])
    for name in ("Ann", "Zoe"):
        type(user(name)).objects.filter(username=name).update(email=f"{name}@example.org")
    cast.start()
    cast.say("Bob", "@Twins hello")
    cast.say("Cat", "@Zoe hello")
    cast.let_pass(seconds=(cast.due_at - timezone.now()).total_seconds() - 600)
    remind()
    cast.reach_deadline()
    cast.act("Ann", "track", "Cat")
    cast.act("Zoe", "track", "Bob")
    cast.act("Bob", "gang_kill", "Gus")
    cast.reach_deadline()
    for name in ("Ann", "Zoe"):
        for news in ("has begun with Day 1", "Bob mentioned you", "Day 1 ends in", "Day 2 has"):
            assert news in told(name)
        assert Letter.objects.filter(user=user(name), kind="phase").exists()
        assert "Gus" in cast.text(name, "rooms/host-1/").partition("Night 1")[2]
        assert b"Day 2 ends" in feed(user(name))
    assert ("Cat mentioned" in told("Zoe"), "Cat mentioned" in told("Ann")) == (True, False)


def test_a_delayed_vote_does_not_undo_a_partners_newer_one():
    cast = playing()
    posting.post(cast.move("Ann", "new"), "thread", "/vote Bob")
    late = replace(cast.move("Zoe", "old"), filling=Filling(waited=timedelta(minutes=1)))
    with pytest.raises(RefusedError, match="Your hydra sent another vote"):
        posting.post(late, "thread", "/vote Cat")


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_two_members_who_vote_at_once_leave_one_vote():
    cast = playing()
    at_once(lambda: cast.vote("Bob", "Ann"), lambda: cast.vote("Cat", "Zoe"))
    first, last = Vote.objects.order_by("post_number")
    assert first.target != last.target
    assert dict(cast.state.votes) == {0: last.target.seat}


def test_a_deadline_waits_for_a_partners_move():
    cast = playing()
    since = timezone.now().replace(microsecond=0) - timedelta(seconds=2)
    with arrivals.waiting(cast.game.slug, user("Zoe").pk, since):
        assert arrivals.all_in_until(Table(cast.game)) == since


def test_the_chat_is_the_members_own_and_each_has_their_own_read_mark():
    cast = playing()
    cast.say("Zoe", "Our plan", CHAT)
    assert cast.posts(CHAT)[0].name == "Zoe"
    send(cast, "Zoe", f"rooms/{CHAT}/1/read/")
    assert "Hydra chat 1" in cast.text("Ann")
    assert "Hydra chat 1" not in cast.text("Zoe")
    assert "Hydras 1" in cast.text("Gwen")
    for name, code in (("Ann", 200), ("Gwen", 200), ("Bob", 404), (None, 404)):
        assert status(cast, name, f"rooms/{CHAT}/") == code
    clock.call_draw(cast.move("Gwen"))
    assert "a hydra of Ann , Zoe" in cast.text(None, "story/")


def test_posts_count_for_the_seat_and_stay_counted_when_their_author_goes():
    cast = playing(post_minimum=3, post_cap=3, absence_hours=24)
    for name in ("Ann", "Ann", "Zoe"):
        cast.say(name, "Words")
    absences.declare(cast.move("Zoe"), 1)
    user("Ann").delete()
    assert (seat().user, seat().posts_counted, seat().open_since) == (user("Zoe"), 3, None)
    assert "Twins is away" in cast.text("Bob")
    with pytest.raises(RefusedError, match="3 posts"):
        cast.say("Zoe", "More")


@pytest.mark.parametrize(("leaver", "stays"), [("Ann", "Zoe"), ("Zoe", "Ann")])
def test_a_member_who_leaves_loses_the_seat_for_good(leaver, stays):
    cast = playing({"confirms_roles": True})
    confirmation.confirm(cast.move("Zoe"))
    with pytest.raises(RefusedError, match="leave the hydra"):
        seating.ask_to_leave(cast.move(leaver), confirmed=True)
    send(cast, leaver, "hydras/leave/", confirmed="yes")
    assert seat().user_ids == ids(stays)
    assert seat().confirmed_by == seat().user == user(stays)
    table = Table(cast.game)
    for key in (CHAT, "mafia", "host-1"):
        assert readers(table, room_rules(table)[key].audience) == {*ids(stays, "Gwen")}
        assert status(cast, leaver, f"rooms/{key}/") == 404
    assert Note.objects.filter(user=user(leaver)).count() == 1
    assert f"{leaver} no longer plays as Twins" in cast.text(None)
    with pytest.raises(RefusedError, match="secrets"):
        seating.join_backups(cast.move(leaver))
    with pytest.raises(RefusedError, match="ask to be replaced"):
        hydras.leave(cast.move(stays), confirmed=True)


def test_a_replacement_takes_the_whole_seat_and_the_host_can_add_a_partner():
    cast = playing()
    user("Rex"), user("Sam")
    seating.seat_directly(cast.move("Gwen"), 0, "Rex", confirmed=True)
    assert (seat().name, seat().user_ids) == ("Rex", ids("Rex"))
    assert {*Spoiled.objects.values_list("user", flat=True)} == {*ids("Ann", "Zoe", "Gwen")}
    seating.join_backups(cast.move("Sam"))
    send(cast, "Gwen", "hydras/", act="add", seat="0", partner="Sam")
    assert status(cast, "Sam", "rooms/mafia/") == 404
    assert "Goon" in plain(send(cast, "Sam", "hydras/", act="accept", name="Rex"))
    assert seat().author_ids == [*ids("Rex", "Sam"), None]
    assert not Signup.objects.filter(backup=True).exists()
    cast.vote("Sam", "Bob")
    cast.vote("Zoe", "Cat")
    assert dict(cast.state.votes) == {1: 0, 2: 0}
    hydras.leave(cast.move("Rex"), confirmed=True)
    assert cast.posts()[-1].source == "Rex has left. The seat keeps that name, for Sam."


def test_a_spoiled_member_spoils_the_seat_and_cannot_tell_the_others():
    cast = playing(roles=["doctor", "mafia_goon", *[TOWN] * 5], dead_see_secrets=True)
    repairs.modkill(cast.move("Gwen"), 0)
    spectating.see_secrets(cast.move("Zoe"), confirmed=True)
    assert (status(cast, "Zoe", "rooms/mafia/"), status(cast, "Ann", "rooms/mafia/")) == (200, 404)
    for name in ("Zoe", "Ann"):
        with pytest.raises(RefusedError, match="only read"):
            cast.say(name, "It is Bob", CHAT)
    repairs.revive(cast.move("Gwen"), 0)
    assert (seat().user_ids, seat().open_reason) == ([], "spoiled")


def test_every_member_has_the_game_on_their_record_and_in_their_export():
    cast = playing()
    cast.say("Zoe", "Our plan", CHAT)
    clock.call_draw(cast.move("Gwen"))
    for name in ("Ann", "Zoe"):
        assert "The Inn" in plain(client_for(None).get(f"/people/{name}/"))
        exported = client_for(name).get("/accounts/export/").getvalue().decode()
        assert '"standing": "in"' in exported
        assert ("Our plan" in exported) == (name == "Zoe")


def test_a_rematch_invites_every_member():
    cast = playing()
    clock.call_draw(cast.move("Gwen"))
    assert rematch(cast.move("Gwen")).hydras
    assert "rematch" in told("Ann")
    assert "rematch" in told("Zoe")


def test_a_rematch_of_rounds_seats_the_hydra_again():
    cast = playing(roles=["killer", *["townsperson"] * 7], ruleset="ghosts")
    clock.call_draw(cast.move("Gwen"))
    again = Table(rematch(cast.move("Gwen"))).player_of(user("Zoe").pk)
    assert (again.name, again.member_names) == ("Twins", ["Ann", "Zoe"])


def test_with_aliases_the_members_are_named_only_at_the_end():
    cast = signing_up({"anonymous": True})
    hydras.invite(cast.move("Ann"), "Bob")  # A refusal would say that Bob has joined.
    hydras.invite(cast.move("Ann"), "Zoe")
    hydras.accept(cast.move("Zoe"), "Ann")
    assert "Zoe" not in cast.text("Cat") + cast.text("Cat", "hydras/")
    cast.start()
    key = f"rooms/hydra-{seat().seat + 1}/"
    assert [status(cast, name, key) for name in ("Ann", "Zoe", "Gwen")] == [200, 200, 404]
    assert "Ann, Zoe" in cast.text("Zoe", "hydras/")
    with pytest.raises(RefusedError, match="alias"):
        hydras.add_partner(cast.move("Gwen"), 0, "Zoe")
    clock.call_draw(cast.move("Gwen"))
    assert f"{seat().name} was Ann and Zoe" in cast.text(None)
    api = client_for(None).get(f"/api/v1{cast.url}").json()
    assert api["seats"][seat().seat]["user_names"] == ["Ann", "Zoe"]


def test_a_game_without_hydras_never_asks_for_members(day):
    client = client_for("Ann")
    with CaptureQueriesContext(connection) as queries:
        client.get(day.url)
        day.vote("Bob", "Ann")
    assert len(queries) > 5
    assert not [query for query in queries if "games_member" in query["sql"]]


@pytest.mark.parametrize(
    ("begin", "leaver", "stays"), [(formed, "Ann", "Zoe"), (playing, "Zoe", "Ann")]
)
def test_the_host_can_take_out_one_member(begin, leaver, stays):
    cast = begin()
    assert f"Remove {leaver}" in cast.text("Gwen", "hydras/")
    assert "Remove" not in cast.text(stays, "hydras/")
    send(cast, stays, "hydras/remove/", name=leaver, confirmed="yes")
    assert "and no one else" in plain(send(cast, "Gwen", "hydras/remove/", name=leaver))
    send(cast, "Gwen", "hydras/remove/", name=leaver, confirmed="yes")
    assert "taken you out" in told(leaver)
    with pytest.raises(RefusedError, match="no longer shares"):
        hydras.remove(cast.move("Gwen"), stays, confirmed=True)
    if cast.game.in_signup:
        cast.start()
    assert Table(cast.game).players[0].user_ids == ids(stays)
    assert status(cast, leaver, "rooms/mafia/") == 404


def test_with_aliases_the_host_cannot_take_out_a_member_in_play():
    cast = playing({"anonymous": True})
    with pytest.raises(RefusedError, match="host"):
        hydras.remove(cast.move("Gwen"), "Zoe", confirmed=True)


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_post_names_the_member_who_wrote_it_unless_the_game_is_anonymous(anonymous):
    cast = playing({"anonymous": anonymous})
    post = cast.say("Zoe", "Hello").post
    pushed = render_for_all("games/thread/post.html", post=post, slug="inn", room_key="thread")
    for page in (cast.get("Bob").content.decode(), pushed):
        assert (">by Zoe<" in page, "Zoe" in page) == (not anonymous, not anonymous)


def test_every_members_luck_goes_into_the_deal():
    cast = signing_up()
    signups.set_luck(cast.move("Ann"), "clover")
    for name in ("Zoe", "Yan"):
        hydras.invite(cast.move("Ann"), str(user(name)), "Twins")
        send(cast, name, "hydras/", act="accept", name="Ann", luck=name * 33)
    send(cast, "Zoe", "fair/", luck="horseshoe")
    signups.leave(cast.move("Ann"))
    hosting.start_game(cast.move("Gwen"))
    assert "Your luck horseshoe" in cast.text("Zoe", "fair/")
    assert "horseshoe" not in cast.text("Yan", "fair/")
    clock.call_draw(cast.move("Gwen"))
    checked = cast.text(None, "fair/")
    assert f"horseshoe {'Yan' * 33}" in checked
    assert ("Verified, with luck" in checked, "clover" in checked) == (True, False)


@pytest.mark.parametrize("anonymous", [False, True])
def test_the_members_share_the_seats_shots(anonymous):
    cast = playing({"anonymous": anonymous}, opening="day", attack_chance=100)
    windows.open_now(cast.move("Gwen"), 1)
    table, own = Table(cast.game), seat()
    first, second, *_ = (p.name for p in table.players if p.seat not in (0, own.seat))
    cast.say("Zoe", f"/shoot {first}")
    assert cast.posts()[-1].source.startswith(f"{own.name} shoots at {first}, and hits.")
    with pytest.raises(RefusedError, match="no shot left"):
        cast.say("Ann", f"/shoot {second}")
    with pytest.raises(RefusedError) as refusal:
        cast.say("Bob" if table.player_of(*ids("Bob")).name != first else "Cat", "/shoot Zoe")
    assert (own.name in str(refusal.value)) == (not anonymous)
