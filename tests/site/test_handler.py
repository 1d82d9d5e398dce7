import asyncio
import threading

import pytest
from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.test import RequestFactory

from mafiasite.asgi import CHORES
from mafiasite.handler import CHORES_AT_ONCE, Pages


def test_a_vote_goes_ahead_of_a_queue_of_open_pages_catching_up():
    begun, release = [], threading.Event()

    class Stalled(Pages):
        def get_response(self, request):
            begun.append(request.path)
            assert request.path.endswith("/vote/") or release.wait(30)
            return HttpResponse()

    async def ask(pages, path):
        async with ThreadSensitiveContext():
            return await pages.get_response_async(RequestFactory().get(f"/games/inn/{path}"))

    async def rush():
        pages = Stalled(CHORES)
        chores = [asyncio.create_task(ask(pages, p)) for p in ["live/", "rooms/thread/7/read/"] * 9]
        while len(begun) < CHORES_AT_ONCE:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await ask(pages, "vote/")
        ahead = len(begun) - 1
        release.set()
        return ahead, len(await asyncio.gather(*chores))

    assert asyncio.run(rush()) == (CHORES_AT_ONCE, 18)


@pytest.mark.postgres
@pytest.mark.django_db
def test_a_download_holds_no_connection_while_it_waits_for_its_first_turn():
    class Exporting(Pages):
        def get_response(self, request):
            connection.ensure_connection()
            return StreamingHttpResponse(["part"])

    async def held():
        async with ThreadSensitiveContext():
            await Exporting(CHORES).get_response_async(RequestFactory().get("/export.json"))
            return await sync_to_async(lambda: connection.connection)()

    assert asyncio.run(held()) is None
