"""For tests in which time must really pass, since the post minimum is a share of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.deadlines import sweep
from games.models import Heartbeat
from tests.support.cast import TOWN

FIVE = ["mafia_goon", "doctor", TOWN, TOWN, TOWN]


@pytest.fixture
def wait(db, time_machine):
    """Lets hours pass on a site that is up, or with `down` on one that is not."""
    time_machine.move_to(timezone.now(), tick=False)
    sweep()

    def hours(count, down=False):
        time_machine.shift(timedelta(hours=count))
        if not down:
            Heartbeat.objects.update(swept_at=timezone.now())
        sweep()

    return hours


def chat(cast, **posts):
    for name, count in posts.items():
        for number in range(count):
            cast.say(name, f"Thought {number}")
