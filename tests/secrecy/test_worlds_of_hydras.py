"""With aliases, two worlds that differ in which seat is a hydra must look the same."""

from unittest import mock
from uuid import uuid4

import pytest
from django.utils import timezone

from games.play.activity import absences
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.signups import admission, hydras
from games.play.spectators import conversations, spectating
from mafiasite.accounts.models import User
from rules_engine.proof import scheme
from tests.secrecy import routes
from tests.secrecy.stage import differences, masked, report, still_site, whole
from tests.secrecy.tour import LAST, Tour
from tests.secrecy.worlds import FIRST, PEOPLE, PLAYERS, STORIES, Play

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.thorough]

# Each seat's place among the sign-ups. Cat and her partners are the third seat, or the fourth.
ORDERS = [*range(10)], [0, 1, 3, 2, *range(4, 10)]
PARTNERS = ["Zoe", "Yan"]
EVERYONE = [
    *("", "live/?room=thread&after=0", "hydras/", "rooms/hydra-3/", "rooms/hydra-4/", "/inbox/"),
    *("activity/", "votes/", "export.json", "find/?q=plan", "place/", routes.API),
]
INSIDERS = ["story/", "secrets/", "export.html", "rooms/host-3/", "live/?room=hydra-3&after=0"]
HOST = ["host/", "host/seats/", "host/activity/", "host/activity/2/", "host/clock/", "host-log/"]


class Shared(Play):
    def __init__(self, stage, story, order):
        self.order = order
        super().__init__(stage, story, FIRST, post_minimum=2)

    def fill(self):
        admission.change_entry(
            self.move("Gwen"), admission.JoiningRules(anonymous=True, hydras=True)
        )
        super().fill()
        for name in PARTNERS:
            hydras.invite(self.move("Cat"), name)
            hydras.accept(self.move(name), "Cat")

    def moments(self):
        with mock.patch.object(scheme, "seat_order", return_value=self.order):
            self.start()
        self.names = [PLAYERS[place] for place in self.order]
        host, chat = self.move("Gwen"), f"hydra-{self.seat('Cat') + 1}"
        spectating.ask_for_secrets(self.move("Ida"), confirmed=True)
        spectating.inform(host, self.stage.users["Ida"].pk, confirmed=True)
        yield "the deal"
        for member in ("Cat", "Zoe"):
            third, fourth = (member if name == "Cat" else name for name in self.names[2:4])
            self.say(member, "The plan, @Gwen", chat)
            self.say(
                third, f"@{member}, or @Damson?\n/vote {'Alder' if member == 'Cat' else 'Iris'}"
            )
            self.say(fourth, "Neither")
            self.say(third, "A question", "host-3")
            conversations.send_message(self.move(fourth), 6, "Hush")
        absences.declare(self.move(third), 12)
        yield "talk"
        hydras.leave(self.move("Cat"), confirmed=True)
        User.objects.get(username="Yan").delete()
        repairs.modkill(host, 9)
        yield "members go"
        for seat in (2, 3):
            seating.force_out(host, seat, confirmed=True)
        seating.join_backups(self.move("Rex"))
        seating.take_seat(self.move("Rex"), confirmed=True)
        yield LAST


class Onlookers(Tour):
    plays = Shared
    turns = ("members go", LAST)

    def _read(self, when, moment):
        addresses = {"Gwen": [*EVERYONE, *INSIDERS, *HOST], "Ida": INSIDERS, "Gus": EVERYONE}
        if moment == LAST:
            addresses = {"Gwen": HOST, "Rex": EVERYONE[:5]}
        for name, some in addresses.items():
            for address in some:
                reply = self.stage.browser(name).get(routes.absolute(address))
                self.seen["pages"][when, name, masked(address)] = whole(reply)
        browser = self.stage.browser("Gwen")
        browser.post(routes.absolute("host/view-as/"), {"seat": 2})
        for address in ("", "place/", "hydras/", "rooms/hydra-3/"):
            self.seen["pages"][when, "viewing", address] = whole(
                browser.get(routes.absolute(address))
            )


def seen(stage, order):
    kinds = ["host", "town", "logged out"]
    tour = Onlookers(stage, STORIES["modern"], order, None, kinds)
    return {(k, place): text for k in (*kinds, "pages") for place, text in tour.seen[k].items()}


def test_nothing_shows_which_alias_is_a_hydra_or_who_is_in_it():
    with still_site([*PEOPLE, *PARTNERS]) as stage:
        face = {"avatar": uuid4(), "pronouns": "they", "face_at": timezone.now()}
        User.objects.filter(username="Zoe").update(time_zone="Asia/Tokyo", **face)
        one, two = (seen(stage, order) for order in ORDERS)
    assert not (found := differences(one, two)), report(found)
    everything = "\n".join(one.values())
    for fact in ("Clover has a new player", "Clover is away", "viewing as", '"changed"'):
        assert fact in everything
    assert "The plan" not in everything
