"""The rules post, entry, role confirmation, redeals, flavour and co-hosts."""

from collections import Counter
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.actions import clock, cohosts, confirmation, entry, hosting, seating, signups
from games.actions.deadlines import sweep
from games.actions.redeal import redeal
from games.actions.refusals import RefusedError
from games.forms.entry import JoinForm
from games.forms.hosting import LENGTHS
from games.inbox.models import Note
from games.models import Game
from mafiasite.accounts.models import User
from rules_engine import rule_fields, seed_from
from rules_engine.proof.scheme import deal_flavour
from tests.support.cast import TOWN, Cast, client_for, plain, user

FIVE = ["mafia_goon", "doctor", TOWN, TOWN, TOWN]


def as_host(cast, path, **fields):
    return client_for("Gwen").post(cast.url + path, fields, follow=True)


def told(name):
    return " ".join(Note.objects.filter(user=user(name)).values_list("text", flat=True))


def test_the_rules_post_marks_what_differs_and_follows_a_change(db):
    cast = Cast(FIVE, start=False)
    assert "Played by the Modern rules, with no changes." in cast.text(None)
    signups.join(cast.move("Ann"))
    hosting.change_rules(cast.move("Gwen"), {"flip": "side"})
    for path in ("", "rules/", "live/?room=signup", "live/?tab=rules"):
        page = cast.text(None, path)
        assert "Flips: Mafia or not (usually The role)" in page
        assert cast.get(None, path).content.count(b"Differs from the ruleset") == 1
    assert "Flips: Mafia or not (was The role)." in cast.text(None)
    form = cast.get("Gwen", "host/rules/")
    assert "Changed. Modern's default: The role." in plain(form)
    assert set(rule_fields()) - set(LENGTHS) <= set(form.context["form"].fields)

    hosting.change_rules(cast.move("Gwen"), {"role_list": "secret"})
    assert "Doctor" in cast.text("Gwen")
    assert "Doctor" not in cast.text("Ann")
    assert "× Mafia Goon" in plain(client_for(None).get("/host/setup-preview/?setup=d6"))


def test_answers_are_for_the_host_who_approves_or_declines(db):
    cast = Cast(FIVE, start=False)
    cast.send("Gwen", "host/joining/", needs_approval="on", questions="When?\n\n Why? ")
    when, why = JoinForm(None, ["When?", "Why?"]).asked
    half = cast.send("Ann", "join/", **{when: "At dusk"})
    assert "asks for an answer" in plain(half)
    assert "At dusk" in plain(half)
    with pytest.raises(RefusedError, match="Answer the host's questions"):
        signups.join(cast.move("Ann"))
    for name in ("Ann", "Bob"):
        cast.send(name, "join/", luck=name, **{when: "At dusk", why: "For fun"})
    assert not cast.game.signups.exists()
    assert "Ann" not in cast.text("Cat")
    assert "2 sign-ups to approve" in cast.text("Gwen", "host/")

    as_host(cast, "host/signups/", name="Ann", answer="player")
    as_host(cast, "host/signups/", name="Bob", answer="no")
    assert [*cast.game.signups.values_list("user__username", "luck")] == [("Ann", "Ann")]
    assert "taken you as a player" in told("Ann")
    assert "declined" in told("Bob")
    assert "has declined" in plain(cast.send("Bob", "join/", **{when: "Now", why: "Please"}))
    assert "When? At dusk" in cast.text("Gwen", "host/signups/")
    cohosts.invite(cast.move("Gwen"), user("Zed").username, runs_clock=True, sees_secrets=False)
    cohosts.accept(cast.move("Zed"))
    for name in ("Ann", "Zed"):
        for path in ("host/signups/", "host/rules/", "host/flavour/"):
            assert cast.get(name, path).status_code == 404


def test_an_unlisted_game_exists_only_for_those_with_its_link(db):
    fields = {"title": "Back Room", "setup": "classic-7", "unlisted": "on"}
    client_for("Gwen").post("/host/new/", fields)
    game = Game.objects.get()
    url, link = game.get_absolute_url(), f"/invitation/{game.invitation}/"
    assert game.slug != "back-room"
    assert link in plain(client_for("Gwen").get(f"{url}host/"))
    stranger = client_for("Zed")
    for path in ("", "rules/", "fair/", "live/", "join/", "export.json", "export.html"):
        assert stranger.get(url + path).status_code == 404
    assert stranger.post(f"{url}join/").status_code == 404
    assert stranger.get(f"/api/v1/games/{game.slug}/").status_code == 404
    with pytest.raises(RefusedError, match="by invitation"):
        signups.join(hosting.Move(game.pk, user("Zed")))

    ann = client_for("Ann")
    assert "Log in to open it" in plain(client_for(None).post(link))
    for client in (ann, stranger):
        assert client.post(link).url == url
    ann.post(f"{url}join/")
    assert "Back Room" in plain(ann.get("/"))
    entry.renew_invitation(hosting.Move(game.pk, user("Gwen")))
    assert [c.get(url).status_code for c in (ann, stranger)] == [200, 404]
    assert stranger.post(link).status_code == 404

    for status in Game.Status.values:
        Game.objects.update(status=status, finished_at=timezone.now())
        for path in ("/", "/api/v1/games/", "/people/Gwen/"):
            assert "Back Room" not in plain(stranger.get(path))


def test_the_clock_waits_for_confirmations_and_a_redeal_leaves_nothing_behind(db, time_machine):
    cast = Cast(FIVE, start=False, post_minimum=0)
    entry.change_entry(cast.move("Gwen"), entry.Entry(confirms_roles=True))
    cast.fill()
    cast.start()
    assert "confirm it" in told("Eve")
    cast.say("Ann", "Old plans, @Gwen", "mafia")
    cast.say("Gwen", "Old word", "host-1")
    with pytest.raises(RefusedError, match="once everyone has confirmed"):
        cast.say("Ann", "Hello")
    cast.send("Ann", "role/confirm/")
    assert "4 to confirm" in cast.text(None)
    assert "Yet to confirm their role: Bob, Cat, Dan and Eve." in cast.text("Gwen", "host/")

    old_turn = cast.game.turn
    assert "Are you sure?" in plain(cast.send("Gwen", "host/redeal/", reason="A slip."))
    cast.send("Gwen", "host/redeal/", reason="A slip.", confirmed="yes")
    assert cast.posts("mafia") == cast.posts("host-1") == []
    assert "mentioned" not in told("Gwen")
    assert "wrote to you" not in told("Ann")
    assert "read your new card" in plain(cast.send("Bob", "role/confirm/", phase=old_turn)).lower()
    assert "5 to confirm" in cast.text(None)
    assert "A slip." in cast.text(None)

    time_machine.move_to(timezone.now() + timedelta(days=9), tick=False)
    sweep()
    for name in cast.names:
        cast.send(name, "role/confirm/")
    assert (cast.phase, cast.due_at) == ("Day 1", timezone.now() + timedelta(hours=48))

    cast.vote("Bob", "Ann")
    redeal(cast.move("Gwen"), "Another.")
    cast.send("Gwen", "host/resume/")
    assert (cast.votes, cast.game.paused_at, cast.game.confirming) == ({}, None, False)
    clock.call_draw(cast.move("Gwen"))
    assert "voted" not in cast.text(None, "story/")
    assert cast.get(None, "votes/").status_code == 200


def test_the_wait_ends_when_the_last_to_confirm_is_removed_or_the_game_ends(db):
    cast = Cast(FIVE, start=False)
    Game.objects.update(confirms_roles=True)
    cast.fill()
    cast.start()
    with transaction.atomic():
        clock.call_draw(cast.move("Gwen"))
        assert "Start a rematch" in cast.text("Gwen", "host/")
        transaction.set_rollback(True)
    for name in cast.names[:-1]:
        confirmation.confirm(cast.move(name))
    for act in (seating.force_out, seating.remove_seat):
        act(cast.move("Gwen"), 4, confirmed=True)
    assert (cast.game.confirming, cast.game.paused_at) == (False, None)


@pytest.mark.parametrize(("flip", "role_shown"), [("role", True), ("side", False)])
def test_flavour_is_on_the_card_and_no_more_of_it_on_the_flip_than_the_rule_shows(
    db, flip, role_shown
):
    cast = Cast(
        ["mafia", "mafia", *["townsperson"] * 5], "tabletop", start=False, opening="day", flip=flip
    )
    few = cast.send("Gwen", "host/flavour/", seats="The Cook")
    assert "1 character for 7 seats" in plain(few)
    seats = "\n".join(f"Guest {n}: <b>Came</b> late: sorry" for n in range(7))
    cast.send("Gwen", "host/flavour/", seats=seats, name_mafia="Smuggler")
    cast.fill()
    cast.start()
    own = f"Guest {cast.game.players.get(seat=0).flavour} : <b>Came</b> late: sorry"
    assert own in cast.text("Ann", "role/")
    assert "Smuggler" in cast.text("Ann", "role/")
    assert "Guest" not in cast.text(None)
    cast.vote("Ann", "Cat", "Dan", "Eve", "Fay")
    assert own in cast.text(None)
    assert ("Smuggler" in cast.text(None)) == role_shown


def test_every_seat_is_as_likely_to_get_any_character():
    deals = [deal_flavour(seed_from(n), 3, 4)[0] for n in range(800)]
    assert all(len(set(deal)) == 3 for deal in deals)
    counts = Counter(pair for deal in deals for pair in enumerate(deal))
    assert len(counts) == 12
    assert all(160 < count < 240 for count in counts.values())


def test_a_cohost_has_only_the_rights_that_they_accepted(db):
    cast = Cast(FIVE)
    user("Zed")
    refused = as_host(cast, "host/hosts/", act="invite", name="ann")
    assert "a player cannot host" in refused.context["invite"].errors["name"][0]
    as_host(cast, "host/hosts/", act="invite", name="zed", runs_clock="on")
    assert cast.get("Zed", "host/").status_code == 404
    assert "invites you" in told("Zed")
    assert "Will you co-host" in cast.text("Zed")
    cast.send("Zed", "hosting/", answer="accept")
    clock.pause(cast.move("Zed"))
    assert cast.get("Zed", "rooms/mafia/").status_code == 404
    assert "Goon" not in cast.text("Zed", "host/")
    assert not cast.game.spoiled.filter(user=user("Zed")).exists()

    cohosts.invite(cast.move("Gwen"), "Zed", runs_clock=False, sees_secrets=True)
    cohosts.accept(cast.move("Zed"))
    assert cast.get("Zed", "rooms/mafia/").status_code == 200
    with pytest.raises(RefusedError):
        clock.resume(cast.move("Zed"))
    with pytest.raises(RefusedError):
        cohosts.remove(cast.move("Zed"), "Gwen")
    as_host(cast, "host/hosts/", act="remove", name="Zed", confirmed="yes")
    assert cast.get("Zed", "rooms/mafia/").status_code == 404
    assert cast.game.spoiled.filter(user=user("Zed")).exists()

    as_host(cast, "host/hosts/", act="handover", name="Zed", stay="on", confirmed="yes")
    cohosts.accept(cast.move("Zed"))
    assert (cast.game.owner, cast.game.hosts.count()) == (user("Zed"), 2)


def test_whoever_joins_after_being_invited_cannot_accept(db):
    cast = Cast(FIVE, start=False)
    cohosts.offer_game(cast.move("Gwen"), user("Ann").username, stay=False)
    signups.join(cast.move("Ann"))
    with pytest.raises(RefusedError, match="a player cannot host"):
        cohosts.accept(cast.move("Ann"))


def test_staff_hand_a_game_over_only_in_public_and_never_to_a_player(db):
    cast = Cast(FIVE)
    User.objects.filter(pk__in=[user("Sam").pk, user("Ann").pk]).update(is_staff=True)

    def ask(staff, name):
        url = f"/admin/games/game/{cast.id}/handover/"
        return client_for(staff).post(url, {"name": name, "reason": "Gone for a week."})

    assert "another member of staff" in plain(ask("Ann", "Sam"))
    assert "a player cannot host" in plain(ask("Sam", "Bob"))
    assert "login" in ask("Bob", "Sam").url
    ask("Sam", "Sam")
    assert "Sam, of the site's staff, has asked Sam" in cast.text(None)
    assert all("Gone for a week." in told(name) for name in ("Gwen", "Eve"))
    assert cast.get("Sam", "rooms/mafia/").status_code == 404
    cohosts.accept(cast.move("Sam"))
    assert "takes over as host" in told("Eve")
    assert [cast.get(name, "rooms/mafia/").status_code for name in ("Sam", "Gwen")] == [200, 404]
    assert cast.game.log.filter(command__has_key="host_act").count() == 2
