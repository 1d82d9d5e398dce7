"""Real threads on PostgreSQL, whose row locks are what these rely on."""

from functools import partial

import pytest

from games.models import Holder, Spoiled
from games.play.seats import seating
from tests.support.cast import Cast
from tests.support.races import at_once

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


def test_the_last_open_seat_is_taken_once():
    cast = Cast()
    seating.force_out(cast.move("Gwen"), cast.seat("Bob"), confirmed=True)
    rivals = ["Uma", "Val", "Wes", "Xia", "Yul", "Zed"]
    at_once(*(partial(seating.take_seat, cast.move(name), confirmed=True) for name in rivals))
    winner = cast.game.players.get(seat=cast.seat("Bob")).name
    assert list(Holder.objects.values_list("name", flat=True)) == ["Bob", winner]
    assert winner in rivals
    assert not Spoiled.objects.filter(user__username__in=rivals).exists()
