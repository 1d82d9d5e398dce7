"""Plays a story in a world, and records all that reaches each viewer, by any channel."""

import os
from collections import defaultdict
from unittest import mock

from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator
from django.core import mail
from django.test import TestCase

from games.core import push
from games.core.telling.fair_deal import seal_of, secret_of
from games.inbox.calendar import feed
from games.inbox.discord import courier as webhooks
from games.inbox.discord.counts import queue_counts
from games.inbox.discord.models import Webhook
from games.inbox.outbox import deliver
from games.inbox.push import courier
from games.inbox.reminders import remind
from mafiasite.asgi import application
from tests.secrecy import channels, routes
from tests.secrecy.stage import masked, whole
from tests.secrecy.worlds import PLAYERS, VIEWERS, Play
from tests.support.row_ids import undone

LAST = "the last night"
TURNS = ("votes", "orders", "dawn", LAST)
# Whoever carries mail or pushes sees every player's, and in what order it is sent.
CARRIER = "mail carrier"
INSIDERS = {"host": "Gwen"}
# Every viewer reads every address in every story, which takes several minutes.
IN_FULL = bool(os.environ.get("SECRECY_IN_FULL"))
_NO_MORE = "no more"


class Tour:
    plays = Play
    # The moments at which pages are read.
    turns = TURNS

    def __init__(self, stage, story, world, reading, viewers=None, until=LAST):
        """`reading(moment, kind)` gives the addresses that this kind of viewer then reads."""
        self.stage, self.reading, self.until = stage, reading, until
        self.viewers = {kind: (VIEWERS | INSIDERS)[kind] for kind in viewers or world.blind}
        self.seen = defaultdict(dict)
        # Channels would close the connection that holds the world.
        with stage.world(), mock.patch("channels.db.close_old_connections"):
            Webhook.objects.create(address=channels.SITES)
            self.play = self.plays(stage, story, world)
            Webhook.objects.create(game=self.play.game, address=channels.GAMES)
            self.secret = secret_of(seal_of(self.play.game))
            async_to_sync(self._listen)()

    async def _listen(self):
        self.sockets = {}
        for kind, name in self.viewers.items():
            headers = [(b"host", b"testserver"), (b"origin", b"http://testserver")]
            if name:
                session = self.stage.cookies[name]["sessionid"].value
                headers.append((b"cookie", f"sessionid={session}".encode()))
            socket = WebsocketCommunicator(application, f"{routes.GAME}socket/", headers)
            assert (await socket.connect(timeout=30))[0]
            self.sockets[kind] = socket
        try:
            await sync_to_async(self._walk)()
        finally:
            for socket in self.sockets.values():
                await socket.disconnect(timeout=30)

    def _walk(self):
        moments, moment, step, visited = self.play.moments(), None, 0, set()
        while moment != self.until:
            mail.outbox, self.stage.phones.rung, self.stage.channels.posted = [], [], []
            with TestCase.captureOnCommitCallbacks(execute=True):
                moment, step = next(moments), step + 1
                remind()
                deliver()
                courier.deliver()
                queue_counts()
                webhooks.deliver()
            when = f"{step}. {moment}"
            for kind in (*self.viewers, CARRIER):
                self.seen[kind][when, "discord"] = "\n".join(self.stage.channels.posted)
            async_to_sync(self._hear)(when)
            private = moment in ("private talk", "the host's messages")
            self._open_mail(when, private)
            self._watch_phones(when, private)
            if moment in self.turns and moment not in visited:
                visited.add(moment)
                self._read(when, moment)

    async def _hear(self, when):
        """A socket keeps order, so a last frame of our own shows that it has nothing more."""
        last = {"type": "frame", "text": _NO_MORE}
        await get_channel_layer().group_send(push.public_group(self.play.id), last)
        for kind, socket in self.sockets.items():
            frames = []
            while (frame := await socket.receive_from(timeout=30)) != _NO_MORE:
                frames.append(frame)
            self.seen[kind][when, "socket"] = masked("\n".join(frames))

    def _open_mail(self, when, private):
        letters = [(each.to[0], masked(each.message().as_string())) for each in mail.outbox]

        def sent_to(*names):
            addresses = {self.stage.users[name].email for name in names if name}
            return "\n".join(text for to, text in letters if to in addresses)

        for kind, name in self.viewers.items():
            self.seen[kind][when, "mail"] = sent_to(name)
        if not private:
            self.seen[CARRIER][when, "mail"] = sent_to(*PLAYERS, "Rex")

    def _watch_phones(self, when, private):
        def sent_to(*names):
            return "\n".join(push for to, push in self.stage.phones.rung if to in names)

        for kind, name in self.viewers.items():
            self.seen[kind][when, "pushes"] = sent_to(name)
        if not private:
            self.seen[CARRIER][when, "pushes"] = sent_to(*PLAYERS, "Rex")

    def _read(self, when, moment):
        if moment == LAST:
            feeds = (feed(self.stage.users[name]).decode() for name in PLAYERS)
            self.seen[CARRIER][when, "calendars"] = masked("\n".join(feeds))
        turn = self.play.game.turn
        circle = "chat-masons" if "mason" in self.play.roles else "lovers-3-5"
        for kind, name in self.viewers.items():
            for entry in self.reading(moment, kind):
                address, fields = (entry, None) if isinstance(entry, str) else entry
                url = routes.filled(address, self.stage, name, circle)
                browser = self.stage.browser(name)
                if fields is None:
                    self.seen[kind][when, masked(url)] = whole(browser.get(url))
                    continue
                with undone():
                    reply = browser.post(url, fields | {"phase": turn})
                self.seen[kind][when, f"{url} {fields}"] = whole(reply)


def _share(addresses, kind, turn):
    """Two kinds of viewer read each address, and other kinds in the next story."""
    kinds = list(VIEWERS)
    return [
        address
        for number, address in enumerate(addresses)
        if IN_FULL or (number + turn - kinds.index(kind)) % (len(kinds) // 2) == 0
    ]


def usual_reading(turn, moment, kind):
    if moment != LAST:
        return _share(routes.OFTEN, kind, turn + TURNS.index(moment))
    staff = routes.admin_pages(everything=False) if kind == "staff" else ()
    more = [*routes.MORE, *routes.WAYS_IN] if IN_FULL else ()
    return [*routes.OFTEN, *_share(routes.PAGES, kind, turn), *more, *staff]


def whole_reading(moment, kind):
    if moment != LAST:
        return routes.OFTEN if IN_FULL else routes.OFTEN[:1]
    staff = routes.admin_pages(everything=True) if kind == "staff" else ()
    ways_in = routes.WAYS_IN if IN_FULL or kind in ("logged out", "town") else ()
    more = _share([*routes.MORE, *routes.APART], kind, 0)
    return [*routes.OFTEN, *routes.PAGES, *ways_in, *more, *staff]
