import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator

from mafiasite.lifespan import Lifespan
from mafiasite.origin import SameOriginOnly

# Channels tidies database connections whenever a consumer handles a message.
pytestmark = pytest.mark.django_db(transaction=True)


async def accept(scope, receive, send):
    await send({"type": "websocket.accept"})


async def connects(application, host, origin):
    headers = [(b"host", host.encode())] + ([(b"origin", origin.encode())] if origin else [])
    scope = {"type": "websocket", "path": "/ws/no-such-socket/", "headers": headers}
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    reply = await socket.receive_output(5)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait()
    return reply["type"] == "websocket.accept"


@pytest.mark.parametrize(
    ("site_url", "host", "origin", "allowed"),
    [
        ("", "localhost:8000", "http://localhost:8000", True),
        ("", "localhost:80", "http://localhost", True),
        ("", "[::1]:8000", "http://[::1]:8000", True),
        ("", "localhost:8000", "http://localhost:9000", False),
        ("", "localhost:8000", "https://localhost:8000", False),
        ("", "localhost:8000", "http://localhost:port", False),
        ("", "localhost:8000", "null", False),
        ("", "localhost:8000", None, False),
        ("", "other.example", "http://other.example", False),
        ("https://mafia.example", "127.0.0.1:8000", "https://mafia.example", True),
        ("https://mafia.example", "mafia.example", "http://mafia.example", False),
    ],
)
async def test_a_socket_opens_only_from_this_site(settings, site_url, host, origin, allowed):
    settings.SITE_URL = site_url
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "mafia.example"]
    assert await connects(SameOriginOnly(accept), host, origin) is allowed


async def test_an_unknown_socket_is_refused_without_an_error():
    from mafiasite.asgi import application

    assert not await connects(application, "localhost", "http://localhost")


async def test_background_jobs_run_until_shutdown_and_failures_are_logged(caplog):
    stopped = asyncio.Event()

    async def endless():
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async def broken():
        raise RuntimeError("out of order")

    server = ApplicationCommunicator(Lifespan([broken, endless]), {"type": "lifespan"})
    await server.send_input({"type": "lifespan.startup"})
    assert await server.receive_output() == {"type": "lifespan.startup.complete"}
    assert await server.receive_nothing()
    assert "out of order" in caplog.text
    assert not stopped.is_set()
    await server.send_input({"type": "lifespan.shutdown"})
    assert await server.receive_output() == {"type": "lifespan.shutdown.complete"}
    assert stopped.is_set()
