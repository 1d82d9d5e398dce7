"""One person's requests wait for each other, and for nobody else's."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from django.utils import timezone

from games.core import arrivals, shared_numbers
from mafiasite.doorway import HEAP_OF_PAGES, MOST_AHEAD, VISITORS_AT_ONCE, Doorway
from mafiasite.limits.kinds import SHORT_BODY, Kind
from mafiasite.limits.shared_lines import SharedLines
from tests.support.cast import client_for

pytestmark = pytest.mark.django_db(transaction=True)

LONG = b"text=" + b"a" * SHORT_BODY
PREVIEW = LONG + b"&preview="


@pytest.fixture(autouse=True)
def _no_right_of_way(monkeypatch):
    monkeypatch.setattr(SharedLines, "SECONDS", 0)


def session(name):
    return client_for(name).cookies["sessionid"].value


class Hall:
    """Stands in for the pages. A request stays in it until the hall is left."""

    def __init__(self):
        self.doorway, self.inside, self.tasks = Doorway(self.page), [], []
        self.done = asyncio.Event()

    async def page(self, scope, receive, send):
        self.inside.append((scope["path"].removeprefix("/games/inn/"), arrivals.of_this_request()))
        if scope["path"].endswith("export.json"):
            await send({"type": "http.response.start", "status": 200, "headers": []})
        await self.done.wait()

    async def ask(self, key, path, body=None, reads=True):
        """Returns the queue from which the server hears of this client."""
        scope = {
            "method": "GET" if body is None else "POST",
            "path": f"/games/inn/{path}",
            "headers": [(b"cookie", f"sessionid={key}".encode())],
            "client": ("192.0.2.1", 1),
        }
        said = asyncio.Queue()
        said.put_nowait({"type": "http.request", "body": body or b""})

        async def send(_):
            if not reads:
                await self.done.wait()

        await self.doorway._senders.user_id(scope)
        self.tasks.append(asyncio.create_task(self.doorway(scope, said.get, send)))
        await settle()
        return said

    @property
    def paths(self):
        return [path for path, _ in self.inside]


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


@asynccontextmanager
async def hall():
    made = Hall()
    yield made
    made.done.set()
    await asyncio.gather(*made.tasks)
    assert not made.doorway._lines._gates


def test_an_account_runs_one_costly_form_however_many_sessions_it_has():
    anns, bob = [session("Ann") for _ in range(3)], session("Bob")

    async def play():
        async with hall() as site:
            for key in anns:
                await site.ask(key, "", PREVIEW)
                await site.ask(key, "rooms/thread/verdict/", LONG)
                await site.ask(key, "rooms/mafia/", LONG)
            await site.ask(anns[0], "vote/", b"choice=1")
            await site.ask(anns[0], "rules/")
            await site.ask(bob, "rooms/dead/", LONG)
            assert site.paths == ["", "vote/", "rules/", "rooms/dead/"]
        assert (site.paths[4], len(site.paths)) == ("rooms/mafia/", 12)

    asyncio.run(play())


def test_a_request_starts_only_when_another_person_s_vote_is_done(monkeypatch):
    ann, bob, cat = map(session, ("Ann", "Bob", "Cat"))
    monkeypatch.setattr(SharedLines, "SECONDS", 60)

    async def play():
        async with hall() as site:
            await site.ask(ann, "vote/", b"choice=1")
            await site.ask(bob, "find/")
            await site.ask(cat, "act/", b"target=1")
            assert site.paths == ["vote/", "act/"]
        assert site.paths[2:] == ["find/"]

    asyncio.run(play())


def test_a_heap_of_pages_waits_for_its_sender_s_form_too():
    ann = session("Ann")

    async def play():
        async with hall() as site:
            await site.ask(ann, "", PREVIEW)
            site.done, previewing = asyncio.Event(), site.done
            for _ in range(HEAP_OF_PAGES + 2):
                await site.ask(ann, "find/")
            site.done.set()
            for _ in range(5):
                await settle()
            assert site.paths.count("find/") == HEAP_OF_PAGES
            previewing.set()
        assert site.paths.count("find/") == HEAP_OF_PAGES + 2

    asyncio.run(play())


def test_made_up_sessions_share_their_address_s_line(db):
    async def play():
        async with hall() as site:
            for number in range(6):
                await site.ask(f"madeup{number}", "find/")
            assert len(site.paths) == VISITORS_AT_ONCE

    asyncio.run(play())


def test_a_request_whose_sender_has_left_is_dropped_unless_it_is_a_move():
    ann = session("Ann")

    async def play():
        async with hall() as site:
            await site.ask(ann, "", PREVIEW)
            for path in ("rooms/thread/verdict/", "rooms/mafia/"):
                (await site.ask(ann, path, LONG)).put_nowait({"type": "http.disconnect"})
            await settle()
        assert site.paths == ["", "rooms/mafia/"]

    asyncio.run(play())


def test_only_the_first_few_of_a_heap_of_long_posts_hold_a_deadline(time_machine):
    ann, most = session("Ann"), MOST_AHEAD[Kind.MOVE]
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    async def play():
        async with hall() as site:
            for _ in range(most + 2):
                await site.ask(ann, "", LONG)
                time_machine.shift(1)
            assert len(shared_numbers._own) == most
        assert [at for _, at in site.inside[most:]] == [timezone.now()] * 2

    asyncio.run(play())


@pytest.mark.parametrize("reads", [True, False])
def test_a_download_takes_its_turn_while_it_works_but_not_while_its_reader_is_slow(reads):
    ann = session("Ann")

    async def play():
        async with hall() as site:
            await site.ask(ann, "export.json", reads=reads)
            await site.ask(ann, "rules/")
            assert ("rules/" in site.paths) != reads

    asyncio.run(play())
