"""The wait for players to confirm their roles, and a redeal during it."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.refusals import RefusedError
from games.models import Game
from games.play.clock import clock
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.signups import admission, confirmation
from games.play.start.redeal import redeal
from tests.games.entering import FIVE, told
from tests.support.cast import Cast, plain


def test_the_clock_waits_for_confirmations_and_a_redeal_leaves_nothing_behind(db, time_machine):
    cast = Cast(FIVE, start=False, post_minimum=0)
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(confirms_roles=True))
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
    assert "Not yet:" not in cast.text("Gwen", "host/")
    assert "No votes yet" not in cast.text(None)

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
    for act in (seating.force_out, repairs.remove_seat):
        act(cast.move("Gwen"), 4, confirmed=True)
    assert (cast.game.confirming, cast.game.paused_at) == (False, None)
