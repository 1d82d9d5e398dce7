"""A site on which nothing happens by chance, so that any difference between two runs is a leak."""

import re
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from datetime import UTC, datetime
from difflib import SequenceMatcher
from unittest import mock

import time_machine
from django.conf import settings
from django.core.cache import cache
from django.test import Client, override_settings
from django.utils import timezone

from games.core.deadlines import sweep
from games.inbox.models import Preferences
from games.models import Game, Heartbeat
from mafiasite.accounts.models import User
from tests.secrecy import channels
from tests.secrecy.phones import SERVICE, Phones
from tests.support.row_ids import count_from_one, undone

PASSWORD = "a long enough password"
# All that is masked: the random ids of rows, such as a deadline's, and of mails.
RANDOM_IDS = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=Message-ID: <)\w+")


class Stage:
    def __init__(self, clock, names, phones):
        self.clock, self.start, self.cookies = clock, timezone.now(), {None: Client().cookies}
        self.users, self.phones, self.channels = {}, phones, channels.Channels()
        for name in names:
            person = User.objects.create_user(name, f"{name.lower()}@example.org", PASSWORD)
            person.is_staff = name == "Staff"
            person.save()
            Preferences.objects.create(user=person, calendar_key=f"key-{name}")
            client = Client()
            client.force_login(person)
            phones.give(person, client.session.session_key)
            self.users[name], self.cookies[name] = person, client.cookies
        self.client = Client()

    def browser(self, name):
        """Logged in, and with no message left over from another request."""
        self.client.cookies = deepcopy(self.cookies[name])
        return self.client

    @contextmanager
    def world(self):
        self.clock.move_to(self.start, tick=False)
        cache.clear()
        with undone():
            sweep()
            yield

    def wait_until(self, moment):
        self.clock.move_to(moment, tick=False)
        Heartbeat.objects.update(swept_at=moment)
        sweep()


def _csrf_string():
    return "c" * 32


def _keep_nothing(*_, **__):
    pass


@contextmanager
def still_site(names):
    fixed = {
        "MAIL_ENABLED": True,
        "PUSH_SERVICES": [SERVICE],
        "DISCORD_HOSTS": [channels.HOST],
        "SITE_URL": "http://testserver",
        "RATE_LIMITS": dict.fromkeys(settings.RATE_LIMITS, ()),
    }
    with ExitStack() as stack:
        enter = stack.enter_context
        clock = enter(time_machine.travel(datetime(2031, 3, 3, 12, tzinfo=UTC), tick=False))
        enter(override_settings(**fixed))
        # The forms' tokens, and the secret to which a fair deal commits.
        enter(mock.patch("secrets.token_hex", lambda size=32: "5e" * size))
        enter(mock.patch("django.middleware.csrf._get_new_csrf_string", _csrf_string))
        # The test client would keep a copy of every template's context, which is slow.
        enter(mock.patch("django.test.client.store_rendered_templates", _keep_nothing))
        phones = Phones()
        enter(mock.patch("games.inbox.push.sending.post", phones.post))
        enter(undone())
        # Addresses in /admin/ name the game by its id, which earlier tests must not have moved on.
        assert not Game.objects.exists()
        count_from_one()
        stage = Stage(clock, names, phones)
        enter(mock.patch("games.inbox.discord.sending.post", stage.channels.post))
        yield stage


def masked(text):
    return RANDOM_IDS.sub("(random)", text)


def whole(response):
    """All that a browser is sent."""
    headers = [f"{name}: {value}" for name, value in response.headers.items()]
    head = "\n".join([str(response.status_code), *headers, response.cookies.output()])
    return masked(f"{head}\n\n{response.getvalue().decode(errors='backslashreplace')}")


def differences(one, two):
    """By place, the first lines in which two records differ."""
    return {
        place: _first_difference(one.get(place, ""), two.get(place, ""))
        for place in one | two
        if one.get(place) != two.get(place)
    }


def _first_difference(one, two):
    a, b = (
        [line.strip() for line in re.split(r"\n|\\n", text) if "Content-Length" not in line]
        for text in (one, two)
    )
    for kind, i, j, k, m in SequenceMatcher(None, a, b).get_opcodes():
        if kind != "equal":
            return f"{' '.join(a[i:j])[:300]!r} against {' '.join(b[k:m])[:300]!r}"
    return "in white space"


def report(found):
    return "\n".join(f"{place}: {what}" for place, what in list(found.items())[:12])
