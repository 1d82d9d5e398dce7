"""Co-hosts, and handing a game over."""

import pytest

from games.actions import clock, cohosts, signups
from games.actions.refusals import RefusedError
from mafiasite.accounts.models import User
from tests.games.entering import FIVE, as_host, told
from tests.support.cast import Cast, client_for, plain, user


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
