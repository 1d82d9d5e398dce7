"""Co-hosts, and handing a game over."""

import pytest

from games.core.refusals import RefusedError
from games.play.clock import clock
from games.play.hosts import cohosts
from games.play.signups import signups
from tests.games.entering import FIVE, as_host, told
from tests.support.cast import Cast, user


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
