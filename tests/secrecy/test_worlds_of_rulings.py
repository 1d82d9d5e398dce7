"""In one world the roles do it all, and in the other the host does. Nobody can tell which."""

from functools import partial

import pytest

from games.play.clock import night
from games.play.rulings import course, desk
from rules_engine import Ruling
from tests.secrecy.comparing import require_alike
from tests.secrecy.stage import still_site
from tests.secrecy.tour import LAST, Tour, usual_reading
from tests.secrecy.worlds import FIRST, OTHER_MAFIA, PEOPLE, Play, Story

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.thorough]

PLAIN = "vanilla_town"
SECRET = (*["mafia_goon"] * 2, "one_shot_vigilante", "tabletop.judge", "day_vigilante", "tracker")
BOSS, VIGILANTE, JUDGE, GUNMAN = 0, 2, 3, 4
MAJORITY = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")


class Theme(Story):
    def roles(self, world):
        """Gus is the cop. In the second world Jon is not what his death will show."""
        roles = super().roles(world)
        roles[6] = "cop"
        if world is not FIRST:
            roles[0], roles[9] = roles[9], roles[0]
        return roles


class RuledPlay(Play):
    def rule(self, kind, name, **more):
        if self.world is not FIRST:
            desk.rule(self.move("Gwen"), Ruling(kind, self.seat(name), **more))

    def use(self, name, ability, target=None):
        """In the second world its holder passes."""
        self.act(name, ability, *[target] * (self.world is FIRST))

    def moments(self):
        self.start()
        self.gather()
        course.hold_dusk(self.move("Gwen"), 3)
        night.plan_hold(self.move("Gwen"), "every", 3)
        yield "the deal"
        self.vote("Hal", *MAJORITY)
        self._dither()
        yield "dusk"
        course.go_ahead(self.move("Gwen"))
        yield "nightfall"
        yield from self._night()
        self.vote("Gus", "Ann", "Rex")
        if self.world is FIRST:
            self.act(self.holder(GUNMAN), "day_shoot", "Rex")
        self.rule("kill", "Rex")
        yield "votes"
        self.reach_deadline()
        self.rule("spare", "Gus")
        yield "the second dusk"
        self.reach_deadline()
        assert (self.phase, self.dead) == ("Night 2", ["Hal", "Jon", "Rex"])
        assert [result.finding for result in self.state.seats[6].results] == ["mafia"]
        self.rule("kill", "Gus")
        self.rule("block", "Gus")
        self.rule("flip", "Gus", flip="watcher")
        if self.world is not FIRST:
            course.repeat_phase(self.move("Gwen"), repeat=True)
        yield LAST

    def _dither(self):
        self.rule("spare", "Hal")
        self.rule("eliminate", "Gus")
        for ruling in self.state.rulings:
            desk.take_back(self.move("Gwen"), desk.key_of(ruling))

    def _night(self):
        self.act(self.holder(BOSS), "gang_kill", "Gus")
        self.act("Gus", "inspect", "Ann")
        self.use("Rex", "heal", "Gus")
        self.use(self.holder(VIGILANTE), "shoot", "Jon")
        self.use(self.holder(JUDGE), "pardon", "Gus")
        self.rule("protect", "Gus")
        self.rule("kill", "Jon")
        self.reach_deadline()
        self.rule("flip", "Jon", flip=PLAIN)
        self.rule("rewrite", "Gus", ability="inspect", finding="mafia")
        # Nor do these show, to anyone but those whom they change.
        self.rule("move", "Bob", side="mafia")
        self.rule("weigh", "Dan", amount=3)
        self.rule("give", "Eve", ability="watch", amount=1)
        self.rule("tell", "Fay", text="Hush")
        yield "orders"
        course.go_ahead(self.move("Gwen"))
        yield "dawn"


class RuledTour(Tour):
    plays = RuledPlay
    turns = ("dusk", "orders", "dawn", "votes", "the second dusk", LAST)


def reading(moment, kind):
    return usual_reading(0, moment if moment == LAST else "dawn", kind)


def test_a_ruling_looks_like_the_work_of_a_role():
    tour = partial(RuledTour, story=Theme("modern", PLAIN, SECRET), reading=reading)
    with still_site(PEOPLE) as stage:
        require_alike(*(tour(stage, world=world) for world in (FIRST, OTHER_MAFIA)))
