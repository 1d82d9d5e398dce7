"""Two worlds that differ only in who holds which alias must look the same to the host."""

from dataclasses import dataclass
from datetime import timedelta
from unittest import mock
from uuid import uuid4

import pytest
from django.utils import timezone

from games.core.lock import writing
from games.core.refusals import RefusedError
from games.models import Offer, PostReport
from games.play.activity import absences
from games.play.conduct import conduct
from games.play.hosts import cohosts
from games.play.rulings import repairs
from games.play.seats import open_seats, seating
from games.play.signups import admission, signups
from games.play.spectators import conversations, spectating
from mafiasite.accounts.models import User
from rules_engine.proof import scheme
from tests.secrecy import routes
from tests.secrecy.actions import DAY, NIGHT, SIGNUP
from tests.secrecy.stage import differences, masked, report, still_site, whole
from tests.secrecy.tour import LAST, Tour
from tests.secrecy.worlds import FIRST, PEOPLE, PLAYERS, STORIES, Play
from tests.support.row_ids import undone

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

SIGN_UPS, REPLACING = "sign-ups", "an open seat"
ZONES = {"Cat": "Asia/Tokyo", "Rex": "America/Chicago"}
# Between them, these are every kind of person in one world, and another kind in the other.
ASKED_ABOUT = ["Cat", "Dan", "Rex", "Bea", "Sam", "Ida", "Staff"]


@dataclass(frozen=True)
class Aliases:
    # Each seat's place among the sign-ups.
    order: list[int]
    # As they join. The first takes a seat.
    backups: list[str]
    watcher: str


ONE = Aliases([*range(10)], ["Staff", "Bea"], "Sam")
TWO = Aliases([2, 9, 3, 8, 0, 1, 7, 6, 5, 4], ["Rex", "Sam"], "Rex")


class Masquerade(Play):
    """The roles go with the seats in both worlds, and so does all that the seats do."""

    def __init__(self, stage, story, aliases):
        self.aliases = aliases
        super().__init__(stage, story, FIRST, dead_see_secrets=True)

    def fill(self):
        admission.change_entry(self.move("Gwen"), admission.JoiningRules(anonymous=True))
        super().fill()

    def moments(self):
        yield from self._sign_up()
        yield from self._play()
        yield from self._replace()
        self.reach_deadline()
        yield LAST

    def _sign_up(self):
        first, second = self.aliases.backups
        signups.join(self.move(first), backup=True)
        spectating.watch(self.move(self.aliases.watcher))
        admission.change_entry(
            self.move("Gwen"), admission.JoiningRules(anonymous=True, needs_approval=True)
        )
        signups.join(self.move(second), backup=True)
        conduct.report_post(self.move("Cat"), "signup", self._greeting(), "Curt")
        yield SIGN_UPS
        signups.approve(self.move("Gwen"), self.game.applications.get().handle)

    def _greeting(self):
        return self.say("Gwen", "Hello", "signup").post.number

    def _play(self):
        with mock.patch.object(scheme, "seat_order", return_value=self.aliases.order):
            self.start()
        self.names = [PLAYERS[place] for place in self.aliases.order]
        yield "the deal"
        # As a log may hold them: acts of staff who play, or who later take a seat in one world.
        with writing(self.move("Cat")) as locked:
            locked.log({"type": "Pause"})
        with writing(self.move("Staff")) as locked:
            locked.log_host_act("OfferGame", "Asked for a new host.")
        self.stage.wait_until(timezone.now() + timedelta(minutes=1))
        alder, bramble, clover, damson, *_ = self.names
        self.say(alder, "@Bramble, are you @Cat? Tell @Gwen.\n/vote Bramble")
        self.say(bramble, "Alone here", "mafia")
        self.say(clover, "A question", "host-3")
        conversations.send_message(self.move(clover), 3, "Hush")
        conduct.report_post(self.move(damson), "host-4", self._warning(), "Unfair")
        absences.declare(self.move(damson), 12)
        for report_id in PostReport.objects.order_by("text").values_list("pk", flat=True):
            conduct.close_report(self.move("Gwen"), report_id)
        yield "talk"

    def _warning(self):
        return self.say("Gwen", "Mind", "host-4").post.number

    def _replace(self):
        host, leaver = self.move("Gwen"), self.names[2]
        # Whoever has seen the secrets from the grave loses the seat when it is revived.
        repairs.modkill(host, 2)
        spectating.see_secrets(self.move(leaver), confirmed=True)
        repairs.revive(host, 2)
        with pytest.raises(RefusedError, match="whose alias"):
            spectating.ask_for_secrets(self.move(leaver), confirmed=True)
        for name in ("Cat", "Dan"):
            cohosts.invite(host, name, runs_clock=True, sees_secrets=True)
            with pytest.raises(RefusedError):
                cohosts.accept(self.move(name))
        yield REPLACING
        seating.take_seat(self.move(Offer.objects.get().user.username), confirmed=True)
        self.say(self.aliases.backups[0], "New here.")
        yield "a new player"
        seating.force_out(host, 4, confirmed=True)
        seating.strike_backup(host, Offer.objects.get().pk, confirmed=True)
        seating.join_backups(self.move(self.aliases.backups[1]))
        yield "no backup left"


def questions(stage):
    """Each form in which a host can name a person or a row, and so ask about them."""
    for name in ASKED_ABOUT:
        yield "host/hosts/", {"act": "invite", "name": name}
        yield "host/hosts/", {"act": "handover", "name": name, "confirmed": "yes"}
        yield "host/seats/", {"seat": "1", "newcomer": name}
        yield "host/remove/", {"player": name}
        yield "host/signups/", {"name": name, "answer": "backup"}
        for button in ("approve", "inform", "send-away"):
            yield f"host/seats/{button}/", {"number": stage.users[name].pk}
    for number in range(len(PLAYERS), len(PLAYERS) + 3):
        yield "host/seats/strike/", {"number": number}


def acts(table):
    for action in table:
        plain = not action.given and "{" not in f"{action.address}{[*action.fields.values()]}"
        # The end of the game is meant to show who was who.
        if plain and "host" in action.allowed and action.address not in ENDINGS:
            yield action.address, action.fields | {"confirmed": "yes"}


ENDINGS = ("host/draw/", "host/repair/", "host/start/")
PANEL = ["", "host/", "host/signups/", "host/seats/", "host/clock/", "host-log/", "live/?tab=host"]


class HostsTour(Tour):
    plays = Masquerade
    turns = (SIGN_UPS, REPLACING, LAST)

    def _read(self, when, moment):
        everything = [*routes.OFTEN, *routes.PAGES, *routes.MORE]
        forms = [each for each in everything if not isinstance(each, str)]
        pages = [each for each in everything if isinstance(each, str)]
        pages += [f"/people/{name}/" for name in ASKED_ABOUT]
        for address in pages if moment == LAST else PANEL:
            url = routes.filled(address, self.stage, "Gwen")
            self.seen["host"][when, masked(url)] = whole(self.stage.browser("Gwen").get(url))
        if moment != REPLACING:
            forms += questions(self.stage)
        forms += acts({SIGN_UPS: SIGNUP, REPLACING: DAY, LAST: NIGHT}[moment])
        for address, fields in forms:
            sent = fields | {"phase": self.play.game.turn}
            with undone():
                reply = self.stage.browser("Gwen").post(routes.absolute(address), sent, follow=True)
            self.seen["host"][when, f"{address} {fields}"] = whole(reply)


def seen_by_host(stage, aliases):
    def place(signup):
        return aliases.backups.index(signup.user.username)

    with mock.patch.object(open_seats, "secret_place", place):
        return HostsTour(stage, STORIES["modern"], aliases, None, ["host"]).seen["host"]


def test_nothing_shows_the_host_who_holds_which_alias():
    with still_site(PEOPLE) as stage:
        for name, zone in ZONES.items():
            face = {"avatar": uuid4(), "pronouns": zone, "face_at": timezone.now()}
            User.objects.filter(username=name).update(time_zone=zone, **face)
        one, two = seen_by_host(stage, ONE), seen_by_host(stage, TWO)
    assert not (found := differences(one, two)), report(found)
    everything = "\n".join(one.values())
    for fact in ("Clover has a new player", "List-Unsubscribe", "Paused the game", '"changed"'):
        assert fact in everything
