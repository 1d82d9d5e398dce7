"""A power that acts at once by day shows in nothing that reaches the other players."""

import pytest

from games.play.orders import orders
from tests.secrecy import routes
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.tour import Tour
from tests.secrecy.worlds import FIRST, PEOPLE, Play, Story

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

STORY = Story("modern", "vanilla_town", ("mafia_goon", "mafia_goon", "day_cop", "day_jailkeeper"))
BLIND = ("logged out", "spectator", "town", "mafia")


class BusyDay(Play):
    def whisper(self):
        super().whisper()
        told = orders.act(self.move("Cat"), "inspect", [self.seat("Ann")], confirmed=True)
        assert told == "Done. Inspect: Ann. Ann reads as mafia."
        orders.act(self.move("Dan"), "jail", [self.seat("Gus")], confirmed=True)


class BusyTour(Tour):
    plays = BusyDay


def reading(moment, kind):
    return [*routes.OFTEN, "role/", "activity/", "export.json", routes.API]


def test_nobody_else_can_tell_whether_a_day_power_was_used():
    with still_site(PEOPLE) as stage:
        idle, busy = (
            tour(stage, STORY, FIRST, reading, BLIND, "votes") for tour in (Tour, BusyTour)
        )
    found = {
        (kind, *place): what
        for kind in BLIND
        for place, what in differences(idle.seen[kind], busy.seen[kind]).items()
    }
    assert not found, report(found)
