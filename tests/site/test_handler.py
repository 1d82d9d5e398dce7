import asyncio
import threading
from itertools import count

import pytest
from django.db import connection, connections
from django.http import HttpResponse

from mafiasite.doorway import Doorway
from mafiasite.downloads import Download
from mafiasite.handler import Pages


async def ask(application, address, leaves=None):
    """The messages of the reply. Its reader stays until `leaves` is set."""
    path, _, query = f"/games/inn/{address}".partition("?")
    scope = {"type": "http", "method": "GET", "path": path, "headers": []}
    arriving, sent = [{"type": "http.request"}], []

    async def receive():
        if arriving:
            return arriving.pop()
        await (leaves or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    await application(scope | {"query_string": query.encode()}, receive, send)
    return sent


class Stalled(Pages):
    """Every request waits to be released, unless its path ends as `quick` does."""

    def __init__(self, quick):
        super().__init__()
        self.quick, self.begun, self.release = quick, [], threading.Event()

    def get_response(self, request):
        self.begun.append(request.path)
        assert request.get_full_path().endswith(self.quick) or self.release.wait(30)
        return HttpResponse()

    async def until_begun(self, how_many):
        while len(self.begun) < how_many:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_players_new_forms_wait_for_no_chore_not_even_their_own():
    pages = Stalled("/live/")
    site, chores = Doorway(pages), ["rooms/thread/7/read/", "live/?look=yes"] * 4
    asking = [asyncio.create_task(ask(site, address)) for address in chores]
    await pages.until_begun(2)
    assert (await ask(site, "live/"))[0]["status"] == 200
    assert sorted(path.rsplit("/", 2)[1] for path in pages.begun) == ["live", "live", "read"]
    pages.release.set()
    await asyncio.gather(*asking)


async def test_a_download_stops_when_its_reader_leaves():
    loop, leaves, closed = asyncio.get_running_loop(), asyncio.Event(), []

    def parts():
        try:
            for number in count():
                if number == 3:
                    loop.call_soon_threadsafe(leaves.set)
                yield "part"
        finally:
            closed.append(True)

    class Exporting(Pages):
        def get_response(self, request):
            return Download(parts(), "text/plain", "a.txt")

    sent = await ask(Exporting(), "export.json", leaves)
    assert (sent[-1]["more_body"], closed) == (True, [True])


@pytest.mark.postgres
@pytest.mark.django_db
async def test_a_download_holds_no_connection_while_it_waits_for_its_first_turn():
    used = []

    class Exporting(Pages):
        def get_response(self, request):
            connection.ensure_connection()
            used.append(connections["default"])
            return Download(parts(), "text/plain", "a.txt")

    def parts():
        yield str(used[0].connection)

    assert (await ask(Exporting(), "export.json"))[1]["body"] == b"None"
