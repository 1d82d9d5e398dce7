from datetime import timedelta

import pytest

from games.inbox.models import Reminder
from games.inbox.outbox import deliver
from games.inbox.reminders import remind
from games.models import Heartbeat
from games.play.clock import clock as hand
from tests.inbox.helpers import notes
from tests.support.cast import NAMES, Cast


def after(cast, **length):
    """Fay's reminders, once that much time has passed."""
    cast.let_pass(**length)
    remind()
    remind()
    return notes("Fay", "deadline")


def test_a_reminder_comes_once_four_hours_ahead(day):
    assert after(day, hours=43) == []
    assert after(day, hours=1) == ["Day 1 ends in 4 hours."]
    assert len(after(day, hours=3)) == 1


def test_every_living_player_gets_the_same_reminder_whatever_they_have_sent(day, office):
    day.vote("Ivy", "Ann", "Bob", "Cat", "Dan", "Eve")
    day.act("Cat", "heal", "Ann")
    deliver()
    office.empty()
    after(day, hours=21)
    deliver()
    assert [mail["To"][:3].title() for mail in office.mails] == NAMES[:-1]
    assert len({mail.get_content().partition("-- ")[0] for mail in office.mails}) == 1
    assert office.subjects("Fay") == ["The deadline of Night 1 is near."]


def test_a_short_phase_is_reminded_in_its_last_quarter(office, clock):
    cast = Cast(day_hours=1)
    assert after(cast, minutes=44) == []
    assert after(cast, minutes=1) == ["Day 1 ends in 15 minutes."]


def test_a_phase_of_a_few_minutes_gets_no_reminder(office, clock):
    assert after(Cast(day_hours=0.1), minutes=5) == []


@pytest.mark.parametrize(("hours", "reminders"), [(0.5, 1), (24, 2)])
def test_only_a_real_extension_makes_a_new_deadline(day, hours, reminders):
    after(day, hours=44)
    hand.extend(day.move("Gwen"), hours)
    assert len(after(day, hours=0)) == 1
    assert len(after(day, hours=hours + 1)) == reminders


def test_a_pause_holds_the_reminder_and_never_repeats_it(day, clock):
    for reminders in (0, 1):
        hand.pause(day.move("Gwen"))
        clock.shift(timedelta(hours=46))
        assert len(after(day, hours=0)) == reminders
        hand.resume(day.move("Gwen"))
        assert len(after(day, hours=0)) == reminders
        assert len(after(day, hours=0 if reminders else 45)) == 1


def test_an_outage_does_not_bring_the_reminder_forward(day, clock):
    Heartbeat.objects.create(pk=1, swept_at=day.game.started_at, via="web")
    clock.shift(timedelta(hours=46))
    assert after(day, hours=0) == []


def test_a_secret_clock_brings_no_reminder(day):
    day.reach_deadline()
    day.game.deadlines.create(clock="grace", due_at=day.due_at - timedelta(hours=23))
    assert after(day, hours=0) == after(day, minutes=59) == []


def test_a_game_from_before_the_inbox_is_reminded_too(day):
    Reminder.objects.all().delete()
    assert after(day, hours=1) == []
    assert len(after(day, hours=44)) == 1


def test_a_reminder_that_missed_its_deadline_is_not_mailed(day, office):
    after(day, hours=45)
    day.reach_deadline()
    deliver()
    assert office.subjects("Fay") == ["Night 1 has begun."]
