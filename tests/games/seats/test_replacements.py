from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.inbox import outbox
from games.inbox.models import Letter, Note
from games.models import Game, Holder, HostReport, Offer, Timer
from games.play.clock import clock
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.signups import signups
from games.play.spectators import spectating
from mafiasite.accounts.models import User
from tests.support.cast import Cast, client_for, plain, user

pytestmark = pytest.mark.django_db

SMALL = ["mafia_goon", "doctor", "tracker", "vanilla_town", "vanilla_town"]


def press(cast, name, button):
    return plain(cast.send(name, f"place/{button}/", confirmed="yes"))


def replace(cast, leaver, newcomer):
    user(newcomer)
    seating.seat_directly(cast.move("Gwen"), cast.seat(leaver), newcomer, confirmed=True)


def offered():
    return sorted(Offer.objects.values_list("user__username", flat=True))


def lobby(name=None):
    return plain(client_for(name).get("/"))


def told(name):
    return list(Note.objects.filter(user=user(name)).values_list("text", flat=True))


def test_the_newcomer_gets_all_that_the_seat_had_and_the_leaver_loses_it(settings):
    settings.MAIL_ENABLED = True
    cast = Cast()
    User.objects.filter(username="Bob").update(email="bob@example.org")
    cast.reach_deadline()
    cast.act("Ann", "gang_kill", "Ivy", by="Ann")
    cast.act("Bob", "check_role", "Cat")
    cast.reach_deadline()
    cast.say("Ann", "Lie low, @Bob: the codeword is marzipan.", "mafia")
    cast.say("Bob", "It is Dan.\n/vote Dan")
    cast.vote("Bob", "Cat")
    card = cast.text("Bob", "role/").partition("Mafia Role Cop")[2].partition("Only you")[0]
    assert "Doctor" in card
    assert Letter.objects.filter(user=user("Bob")).exists()
    assert not Holder.objects.exists()  # As in a game from before there were any.

    replace(cast, "Bob", "Zed")
    assert card in cast.text("Zed", "role/")
    assert "marzipan" in cast.text("Zed", "rooms/mafia/")
    assert cast.votes == {"Bob": "Dan", "Cat": "Bob"}
    for path in ("role/", "rooms/mafia/", "rooms/host-2/", "find/?room=mafia", "live/?room=mafia"):
        assert cast.get("Bob", path).status_code == 404
    assert told("Bob") == ["You no longer hold a seat. Keep what you know to yourself."]
    assert list(Letter.objects.filter(user=user("Bob")).values_list("kind", flat=True)) == ["seat"]
    assert "You are in no game" in lobby("Bob")
    with pytest.raises(RefusedError, match="spectator"):
        cast.say("Bob", "I am still here")

    cast.say("Dan", "Hello, @Bob.\n")
    cast.vote("Bob", "Dan")
    assert cast.posts()[-1].counted == "Vote: Zed"
    assert "Dan mentioned you." in told("Zed")
    iso = cast.text(None, "find/?seat=1")
    assert "1 post by Zed (was Bob)" in iso
    assert "B Bob Vote: Dan" in iso


def test_an_offer_passes_down_the_queue_and_then_to_the_lobby(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    User.objects.create_user("Xia", "xia@example.org")
    cast = Cast(SMALL, start=False)
    cast.fill()
    signups.join(cast.move("Xia"), backup=True)
    cast.start()
    press(cast, "Yul", "stand-by")
    assert "number 2 in the queue" in cast.text("Yul", "place/")
    thread = len(cast.posts())

    assert "Are you sure?" in plain(cast.send("Ann", "place/ask-to-leave/"))
    press(cast, "Ann", "ask-to-leave")
    assert offered() == ["Xia"]
    outbox.deliver()
    (mail,) = mailoutbox
    assert f"{cast.url}place/" in mail.body
    assert "Ann" not in mail.subject + mail.body
    assert told("Gwen")[-1] == "Ann asks to be replaced."
    assert "A seat is offered to you" in lobby("Xia")
    assert "Too late" in press(cast, "Yul", "take")
    press(cast, "Ann", "stay")
    assert offered() == []
    press(cast, "Ann", "ask-to-leave")

    Timer.objects.update(due_at=F("due_at") - timedelta(hours=6))
    sweep()
    assert offered() == ["Yul"]
    assert "Players wanted" not in lobby()
    press(cast, "Xia", "stand-by")
    press(cast, "Yul", "stand-down")
    assert offered() == ["Xia"]
    signups.leave(cast.move("Xia"))
    assert "1 open seat" in lobby()
    assert "no backup is left" in cast.text("Gwen", "host/")
    assert len(cast.posts()) == thread
    assert cast.get("Ann", "role/").status_code == 200

    assert "Mafia Goon" in press(cast, "Zed", "take")
    assert "Players wanted" not in lobby()
    assert "Zed replaces Ann" in cast.text(None)


def test_an_offer_and_an_advert_are_the_same_whichever_seat_is_open():
    def seen(leaver):
        Game.objects.all().delete()
        cast = Cast(SMALL)
        seating.ask_to_leave(cast.move(leaver), confirmed=True)
        advert = lobby(), cast.text("Zed", "place/")
        clock.pause(cast.move("Gwen"))
        seating.join_backups(cast.move("Zed"))
        return advert, cast.text("Zed", "place/"), told("Zed")

    assert seen("Ann") == seen("Dan")


def test_nobody_who_has_seen_a_secret_can_take_a_seat():
    cast = Cast(SMALL)
    replace(cast, "Dan", "Zed")
    seating.join_backups(cast.move("Spy"))
    spectating.ask_for_secrets(cast.move("Spy"), confirmed=True)
    seating.force_out(cast.move("Gwen"), cast.seat("Eve"), confirmed=True)
    assert offered() == ["Spy"]
    spectating.inform(cast.move("Gwen"), user("Spy").pk, confirmed=True)
    spectating.stop_watching(cast.move("Spy"))
    assert offered() == []
    for name in ("Gwen", "Dan", "Eve", "Spy", "Ann"):
        for button in ("take", "stand-by"):
            said = press(cast, name, button)
            assert "so you cannot take a seat" in said or "already hold a seat" in said
        page = cast.send("Gwen", "host/seats/", seat="4", newcomer=name, confirmed="yes")
        assert "cannot take a seat" in page.context["form"].errors["newcomer"][0]
    assert cast.game.players.get(seat=4).user is None


def test_the_host_is_asked_before_seating_someone_and_nobody_else_may():
    cast = Cast(SMALL)
    page = cast.send("Gwen", "host/seats/", seat="1", newcomer="Nobody")
    assert page.context["form"].errors == {"newcomer": ["Nobody on this site is called “Nobody”."]}
    user("Zed")
    assert "Zed gets Bob's seat" in plain(
        cast.send("Gwen", "host/seats/", seat="1", newcomer="zed")
    )
    for path in ("host/seats/", "host/seats/open/", "host/view-as/"):
        sent = cast.send("Ann", path, seat="1", number="1", newcomer="Zed", confirmed="yes")
        assert sent.status_code == 404
    assert cast.game.players.get(seat=1).user == user("Bob")


def test_a_seat_that_nobody_takes_can_be_removed_and_opens_again_if_revived():
    cast = Cast(SMALL)
    cast.send("Gwen", "host/seats/open/", number="3", confirmed="yes")
    assert "Dan open seat" in cast.text(None)
    cast.send("Gwen", "host/seats/remove/", number="3", confirmed="yes")
    assert cast.dead == ["Dan"]
    assert "Players wanted" not in lobby()
    repairs.revive(cast.move("Gwen"), 3)
    assert "1 open seat" in lobby()


def test_a_host_who_plays_can_open_a_seat_but_not_fill_it_or_look_through_it():
    cast = Cast(SMALL, names=["Gwen", "Bob", "Cat", "Dan", "Eve"], leaderless=True)
    assert "View as" not in cast.text("Gwen", "host/seats/")
    assert cast.send("Gwen", "host/view-as/", seat="1").status_code == 404
    with pytest.raises(RefusedError, match="holds no seat"):
        replace(cast, "Bob", "Zed")
    assert "nobody can approve" in press(cast, "Zed", "ask")
    seating.force_out(cast.move("Gwen"), 1, confirmed=True)
    assert "Doctor" in press(cast, "Zed", "take")


def test_a_game_that_approves_its_players_approves_its_replacements():
    cast = Cast(SMALL)
    Game.objects.update(needs_approval=True)
    seating.force_out(cast.move("Gwen"), 1, confirmed=True)
    assert "The host approves each player" in press(cast, "Zed", "take")
    press(cast, "Zed", "stand-by")
    assert offered() == []
    cast.send("Gwen", "host/seats/approve/", number=user("Zed").pk)
    assert "Doctor" in press(cast, "Zed", "take")


def test_a_ban_or_a_deleted_account_opens_the_seat_and_finds_the_game_a_host():
    cast = Cast(SMALL)
    seating.join_backups(cast.move("Xia"))
    cast.game.hosts.create(user=user("Hugh"), runs_clock=True, sees_secrets=False)

    def ban(name):
        person = user(name)
        person.is_active = False
        person.save()

    ban("Bob")
    assert offered() == ["Xia"]
    user("Xia").delete()
    user("Cat").delete()
    assert "2 open seats" in lobby()
    assert "ban" not in cast.text(None)

    user("Gwen").delete()
    assert cast.game.owner == user("Hugh")
    assert "Mafia Goon" in cast.text("Hugh", "host/")
    ban("Hugh")
    ban("Hugh")
    assert HostReport.objects.filter(game=cast.game).count() == 1

    # An account that was given the deleted name all the same is told from its old seat.
    User.objects.create(username="Cat")
    assert "Doctor" in press(cast, "Cat", "take")
    assert [p.name for p in cast.game.players.all()][1:3] == ["Cat 2", "Cat"]


def test_the_record_credits_whoever_finished_in_a_seat_and_names_the_rest():
    cast = Cast(SMALL)
    replace(cast, "Bob", "Zed")
    cast.vote("Ann", "Zed", "Cat", "Dan")
    story = cast.text(None, "story/")
    assert "Zed replaces Bob." in story
    assert "after Bob (until Day 1)" in story
    profile = {
        name: plain(client_for(None).get(reverse("profile", args=[name])))
        for name in ("Bob", "Zed")
    }
    assert "Played 1 Won 1" in profile["Zed"]
    assert "replaced in on Day 1" in profile["Zed"]
    assert "Played 0 Won 0" in profile["Bob"]
    assert "Left on Day 1" in profile["Bob"]
    seats = client_for(None).get(f"/api/v1/games/{cast.game.slug}/").json()["seats"]
    assert [holder["name"] for holder in seats[1]["earlier_holders"]] == ["Bob"]


def test_an_anonymous_seat_keeps_its_alias_and_shows_no_username():
    cast = Cast(SMALL, start=False)
    Game.objects.update(anonymous=True)
    cast.fill()
    cast.start()
    alias = cast.game.players.get(seat=1).name
    seating.join_backups(cast.move("Zed"))
    spectating.watch(cast.move("Zed"))
    seating.force_out(cast.move("Gwen"), 1, confirmed=True)
    pages = [cast.text("Gwen", "host/seats/")]
    seating.take_seat(cast.move("Zed"), confirmed=True)
    cast.say("Zed", "Hello")
    assert cast.posts()[-1].name == alias
    pages += [cast.text("Gwen", path) for path in ("", "host/", "host/seats/", "story/", "find/")]
    pages += [client_for(None).get(f"/api/v1/games/{cast.game.slug}/").content.decode()]
    pages += told("Gwen")
    assert [page for page in pages if "Zed" in page or "Bob" in page] == []


def test_only_the_backup_who_is_asked_sees_the_offer_on_the_thread(day):
    def queries(name):
        client = client_for(name)
        client.get(day.url)
        with CaptureQueriesContext(connection) as made:
            client.get(day.url)
        return len(made)

    for name in ("Zed", "Yan"):
        seating.join_backups(day.move(name))
    before = queries("Ann")
    assert "Seat offered" not in day.text("Zed")
    seating.ask_to_leave(day.move("Ivy"), confirmed=True)
    assert "Seat offered to you" in day.text("Zed")
    assert "Seat offered to you" in day.get("Zed", "live/").json()["regions"]["tabs"]
    for other in ("Yan", "Ann", "Ivy", "Gwen", None):
        assert "Seat offered" not in day.text(other)
    assert queries("Ann") == before
    seating.leave_backups(day.move("Zed"))
    assert "Seat offered" not in day.text("Zed")
    assert "Seat offered to you" in day.text("Yan")
