"""How an upload is let in: in turn, and with no more of it kept than is wanted."""

import asyncio
from unittest import mock

import pytest

from mafiasite import uploads
from mafiasite.limits.senders import Senders
from mafiasite.uploads import ENCODED_AT_ONCE, Uploads

MB = 1024 * 1024
FILE = (b"content-type", b"multipart/form-data; boundary=x")


class Site:
    def __init__(self):
        self.bodies, self.others, self.go_on = [], 0, asyncio.Event()
        self.door = Uploads(self.pages, self.otherwise, "/profile/", 5 * MB)

    async def pages(self, scope, receive, send):
        size, message = 0, {"more_body": True}
        while message.get("more_body"):
            message = await receive()
            size += len(message["body"])
        self.bodies.append((scope["user"], size // MB))
        await self.go_on.wait()
        await send({"type": "http.response.start"})

    async def otherwise(self, *_):
        self.others += 1

    async def send(self, user, megabytes=1, path="/profile/", declared=True):
        parts = [
            {"type": "http.request", "body": bytes(MB), "more_body": left > 1}
            for left in range(megabytes, 0, -1)
        ]
        length = [(b"content-length", b"%d" % (megabytes * MB))] * declared
        scope = {"method": "POST", "path": path, "headers": [FILE, *length], "user": user}
        await self.door(scope, mock.AsyncMock(side_effect=parts), mock.AsyncMock())


@pytest.fixture
def site():
    with mock.patch.object(Senders, "user_id", mock.AsyncMock(side_effect=lambda s: s["user"])):
        yield Site()


async def test_only_a_users_upload_to_a_page_that_takes_one_may_be_large(site):
    await site.send(None)
    await site.send(1, path="/verify/")
    assert (site.others, site.bodies) == (2, [])


async def test_a_body_that_is_too_long_is_cut_short(site):
    site.go_on.set()
    await site.send(1, 5)
    await site.send(2, 50)
    await site.send(3, 50, declared=False)
    assert site.bodies == [(1, 5), (2, 3), (3, 6)]


async def test_few_are_encoded_at_once_and_only_one_of_each_users(site):
    sent = asyncio.gather(*(site.send(user) for user in (1, 1, 1, 2, 3)))
    for _ in range(20):
        await asyncio.sleep(0)
    assert [user for user, _ in site.bodies] == [1, 2][:ENCODED_AT_ONCE]
    site.go_on.set()
    await sent
    assert [user for user, _ in site.bodies] == [1, 2, 3, 1, 1]


async def test_an_upload_that_falls_silent_is_dropped(site, monkeypatch):
    monkeypatch.setattr(uploads, "SILENT_SECONDS", 0)
    heard = []

    async def pages(scope, receive, send):
        heard.append(await receive())

    scope = {"method": "POST", "path": "/profile/", "headers": [FILE], "user": 1}
    await Uploads(pages, None, "/profile/", MB)(scope, asyncio.Event().wait, None)
    assert heard == [{"type": "http.disconnect"}]
