"""A rematch asks its players first, unless the game is one of rounds."""

import pytest

from games.core.lock import Move
from games.inbox.models import Note
from games.models import Game
from games.play.clock import clock
from games.play.seats import seating
from games.play.signups import signups
from tests.games.entering import as_host
from tests.support.cast import client_for, plain, user


def invited():
    notes = Note.objects.filter(text__contains="invites you to a rematch of The Inn")
    return sorted(notes.values_list("user__username", flat=True))


def test_a_rematch_opens_sign_ups_and_invites_the_last_holders_once(day):
    seating.seat_directly(day.move("Gwen"), 8, user("Zed").username, confirmed=True)
    clock.call_draw(day.move("Gwen"))
    assert "Opens sign-ups" in day.text("Gwen", "host/")
    for _ in range(2):
        assert "0 of 9 seats taken" in plain(as_host(day, "host/rematch/"))
    again = Game.objects.exclude(pk=day.id).get()
    assert (again.in_signup, again.options, again.setup) == (True, day.game.options, day.game.setup)
    assert invited() == [*day.names[:8], "Zed"]
    assert "Sign-ups are open: The Inn, game 2" in day.text(None)
    assert again.get_absolute_url() in client_for("Ann").get("/inbox/").text


@pytest.mark.parametrize("secrecy", ["anonymous", "unlisted"])
def test_a_rematch_is_as_secret_as_the_game_before(day, secrecy):
    Game.objects.update(**{secrecy: True})
    clock.call_draw(day.move("Gwen"))
    as_host(day, "host/rematch/")
    again = day.game.rematch
    signups.join(Move(again.pk, user("Ann")))
    pages = {name: client_for(name).get(again.get_absolute_url()) for name in ("Bob", "Zed")}
    assert ("Ann" in plain(pages["Bob"])) == (secrecy != "anonymous")
    assert pages["Zed"].status_code == (404 if secrecy == "unlisted" else 200)
