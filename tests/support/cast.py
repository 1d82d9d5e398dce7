"""A fixed cast that plays a game through the real actions, for tests that need one in progress."""

import html
import re
from datetime import timedelta
from itertools import count
from unittest import mock

from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.lock import Move
from games.core.outages import OUTAGE
from games.models import Deadline, Game, Heartbeat, Post, Setup
from games.play.orders import orders
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import posting
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Deal, Dealer, seed_from

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]
TOWN = "vanilla_town"
MODERN = ["mafia_goon", "mafia_role_cop", "doctor", "tracker", "innocent_child", *[TOWN] * 4]
CLASSIC = ["mafia_don", "mafia_goon", "lover", "inspector", "terrorist", "innocent", "innocent"]

_numbers = count(1)


def user(name):
    return User.objects.named(name).first() or User.objects.create_user(name)


def client_for(name):
    client = Client()
    if name:
        client.force_login(user(name))
    return client


def setup_of(roles, ruleset="modern"):
    source = f'name = "Test"\nruleset = "{ruleset}"\nroles = {sorted(roles)}'
    slug = f"test-{next(_numbers)}"
    return Setup.objects.create(slug=slug, name="Test", source=source, seats=len(roles))


class Cast:
    """Gwen hosts. The players join in the order of `names`, and get `roles` in that order."""

    def __init__(self, roles=MODERN, ruleset="modern", names=NAMES, start=True, **options):
        self.roles = list(roles)
        self.names = list(names[: len(roles)])
        plan = hosting.Plan("The Inn", setup_of(roles, ruleset), options=options)
        self.id = hosting.create_game(user("Gwen"), plan).pk
        self.url = self.game.get_absolute_url()
        if start:
            self.fill()
            self.start()

    def fill(self):
        for name in self.names:
            signups.join(self.move(name))

    def start(self):
        with mock.patch.object(Dealer, "deal", return_value=Deal(self.roles, [])):
            hosting.start_game(self.move("Gwen"), seed_from(1))

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    @property
    def state(self):
        return Table(self.game).state

    @property
    def phase(self):
        return "over" if self.game.finished else str(self.game.phase)

    @property
    def dead(self):
        return [self.names[seat] for seat in self.state.deaths]

    @property
    def votes(self):
        return {self.names[a]: None if b is None else self.names[b] for a, b in self.state.votes}

    @property
    def due_at(self):
        return Deadline.objects.get(game_id=self.id, clock="phase").due_at

    def seat(self, name):
        return self.names.index(name)

    def move(self, name, key=""):
        game = Game.objects.only("phase_id", "voting").get(pk=self.id)
        return Move.now(game, user(name), key)

    def say(self, name, text, room="thread", **more):
        return posting.post(self.move(name), room, text, **more)

    def vote(self, target, *voters):
        for voter in voters:
            self.say(voter, f"/vote {target}")

    def act(self, name, ability, *targets, by=None):
        seats = [self.seat(target) for target in targets]
        carrier = self.seat(by) if by else None
        return orders.act(self.move(name), ability, seats, carrier, confirmed=True)

    def posts(self, room="thread"):
        return list(Post.objects.filter(room__game_id=self.id, room__key=room))

    def let_pass(self, **length):
        """Brings every deadline nearer, as time would, without sweeping."""
        # A slow test is no outage.
        Heartbeat.objects.filter(swept_at__gt=timezone.now() - OUTAGE).update(
            swept_at=timezone.now()
        )
        Deadline.objects.filter(game_id=self.id).update(due_at=F("due_at") - timedelta(**length))

    def reach_deadline(self):
        self.let_pass(seconds=(self.due_at - timezone.now()).total_seconds())
        sweep()

    def get(self, name, path=""):
        return client_for(name).get(self.url + path)

    def text(self, name, path=""):
        response = self.get(name, path)
        assert response.status_code == 200
        return plain(response)

    def send(self, name, path="", headers=None, **fields):
        """Submit a form as that user's browser would, and follow it to the page that results."""
        fields.setdefault("phase", self.game.turn)
        return client_for(name).post(self.url + path, fields, follow=True, headers=headers)


def plain(response):
    """What a reader sees of a page."""
    text = re.sub(r"<[^>]+>", " ", response.content.decode())
    return " ".join(html.unescape(text).split())
