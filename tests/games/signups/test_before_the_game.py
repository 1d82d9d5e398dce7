"""What someone meets on the way into a game: its rules post, its questions and its link."""

import pytest
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Game
from games.pages.signups.forms import JoinForm
from games.pages.start.forms import LENGTHS
from games.play.hosts import cohosts
from games.play.signups import admission, signups
from games.play.start import hosting
from rules_engine import rule_fields
from tests.games.entering import FIVE, as_host, told
from tests.support.cast import Cast, client_for, plain, user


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
    admission.renew_invitation(hosting.Move(game.pk, user("Gwen")))
    assert [c.get(url).status_code for c in (ann, stranger)] == [200, 404]
    assert stranger.post(link).status_code == 404

    for status in Game.Status.values:
        Game.objects.update(status=status, finished_at=timezone.now())
        for path in ("/", "/api/v1/games/", "/people/Gwen/"):
            assert "Back Room" not in plain(stranger.get(path))
