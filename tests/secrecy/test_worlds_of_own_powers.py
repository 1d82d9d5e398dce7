"""A player cannot tell what the host rules from what a role does, nor that an order waits.

In one world the host rules every power and moves every item. In the other, automatic roles do the
same deeds, and the host does nothing. Gus is a cop in both, and is handed a vial.
"""

from types import SimpleNamespace

import pytest

from games.models import Setup
from games.play.rulings import answers, desk, goals, items
from games.play.start import hosting
from games.table import Table
from rules_engine import Ruling
from rules_engine.game.state import Deed
from rules_engine.rules.additions import OwnItem, OwnPower
from tests.secrecy import routes
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.tour import CARRIER, LAST, Tour
from tests.secrecy.worlds import HOUSE, PEOPLE, PLAYERS, VIEWERS, Play
from tests.support.cast import TOWN, user
from tests.support.theme import OWN, Ordering

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

BLIND = tuple(VIEWERS)
# The deal is rolled, so that each world's roles are in the rules of both.
SOURCE = f"""
name = "Test"
ruleset = "modern"
roles = {["mafia_goon", "witch", *[TOWN] * 6]}
rolls = [{{ one_of = [["fool", "{TOWN}"], ["sleuth", "vigilante"]] }}]
{OWN}
"""
RULED = SimpleNamespace(number=0, blind=BLIND, cop="fool", cat=TOWN)
AUTOMATIC = SimpleNamespace(number=1, blind=BLIND, cop="sleuth", cat="vigilante")


class OwnPlay(Ordering, Play):
    def __init__(self, stage, story, world):
        self.stage, self.world, self.names = stage, world, list(PLAYERS)
        self.roles = ["mafia_goon", "witch", world.cat, *[TOWN] * 3, world.cop, *[TOWN] * 3]
        setup = Setup.objects.create(slug="test", name="Test", source=SOURCE, seats=len(PLAYERS))
        house = {"opening": "night", "unsent": "none", "role_list": "secret", "flip": "side"}
        plan = hosting.Plan("The Inn", setup, options=HOUSE | house | {"kill_mandatory": False})
        self.id = hosting.create_game(user("Gwen"), plan).pk
        self.url = self.game.get_absolute_url()
        self.fill()

    def answer(self, name, text="", *deeds):
        queue = answers.queue(Table(self.game))
        queued = next(q for q in queue if q.referral.order.seat == self.seat(name))
        answers.answer_order(self.move("Gwen"), queued.name, queued.seen, text, deeds)

    def moments(self):
        ruled, gwen = self.world is RULED, lambda: self.move("Gwen")
        self.start()
        self.gather()
        self.use("Gus", "Inspect", "Ann")
        if ruled:
            self.use("Bob", "Curse", "Hal", text="Toad")
            self.answer("Bob", "Croak.", Deed("attack", self.seat("Hal")))
            self.answer("Gus", "Ann reads as mafia.")
            desk.rule(gwen(), Ruling("give_item", self.seat("Gus"), item="vial"))
            horn = OwnItem(name="Horn", power="the_new_power")
            items.make_and_give(gwen(), self.seat("Dan"), horn, OwnPower(name="Horn"))
            goals.judge_goal(gwen(), self.seat("Bob"), True)
        else:
            self.use("Cat", "Shoot", "Hal")
            self.use("Bob", "Give away: Vial", "Gus")
        yield "orders"
        self.reach_deadline()
        assert self.game.result_held
        yield "the hold"
        self.reach_deadline()
        assert self.dead == ["Hal"]
        if ruled:
            self.use("Bob", "Ask", "Bob", text="Is it Ann?")
            desk.rule(gwen(), Ruling("take_item", self.seat("Dan"), item="made-1", to=4))
        yield "dawn"
        if ruled:
            self.answer("Bob", "Yes.")
        yield "the host's messages"
        self.reach_deadline()
        if ruled:
            self.use("Bob", "Curse", "Gus", text="Newt")
        self.reach_deadline()
        yield LAST


class OwnTour(Tour):
    plays, turns = OwnPlay, ("orders", "the hold", "dawn", LAST)


def reading(moment, kind):
    own = ["role/", "rooms/host-7/", "export.json"] if kind == "town" else []
    host = ["host/orders/", "host/goals/", "host/rulings/make-item/"]
    whole = moment == LAST and kind in ("town", "logged out")
    return ["", *own, *([*routes.PAGES, *host] if whole else [])]


def test_a_world_that_the_host_rules_looks_like_one_that_runs_by_itself():
    with still_site(PEOPLE) as stage:
        one, two = (OwnTour(stage, None, world, reading) for world in (RULED, AUTOMATIC))
    found = {}
    for kind in (*BLIND, CARRIER):
        apart = differences(one.seen[kind], two.seen[kind])
        found |= {(kind, *place): what for place, what in apart.items()}
    assert not found, f"{len(found)} things tell the worlds apart:\n{report(found)}"
    seen = "\n".join(one.seen["town"].values())
    assert "Ann reads as mafia." in seen
    assert "You now hold: Vial." in seen
