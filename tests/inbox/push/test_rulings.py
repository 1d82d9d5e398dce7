"""A host's answer to a power must not ring the phone of whoever has that power."""

import pytest

from games.inbox.models import Kind, Letter
from games.play.rulings import repairs
from games.play.rulings.answers import answer_order, queue
from games.table import Table
from tests.inbox.helpers import notes
from tests.support.theme import Themed


def answer(cast):
    cast.use("Bob", "Ask", "Bob", text="Is it Ann?")
    (queued,) = queue(Table(cast.game))
    answer_order(cast.move("Gwen"), queued.name, queued.seen, "Yes")


def enter(cast):
    repairs.enter_action(cast.move("Gwen"), 1, cast.ability("Bob", "Curse"), [4], text="Newt")


def cancel(cast):
    cast.use("Bob", "Curse", "Eve", text="Newt")
    repairs.cancel_action(cast.move("Gwen"), 1, cast.ability("Bob", "Curse"))


def send_result(cast):
    repairs.send_result(cast.move("Gwen"), 1, "Ann is mafia")


def change_role(cast):
    repairs.change_role(cast.move("Gwen"), 1, "sleuth")


@pytest.mark.parametrize("ruling", [answer, enter, cancel, send_result, change_role])
def test_a_ruling_on_a_role_reaches_only_the_inbox(office, phone, ruling):
    cast = Themed(opening="day" if ruling is answer else "night")
    phone("Bob")
    ruling(cast)
    assert notes("Bob", Kind.LINE)
    assert not Letter.objects.filter(kind=Kind.LINE).exists()
