"""Many open pages, as far as their sockets go."""

import asyncio
import resource
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import ClientSession, ClientWebSocketResponse, DummyCookieJar, TCPConnector

from benchmarks.visitor import headers_of


@asynccontextmanager
async def client() -> AsyncIterator[ClientSession]:
    async with ClientSession(connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar()) as web:
        yield web


def allow_many_files() -> None:
    """Before any server starts, since they inherit it."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 16_384) if hard > 0 else 16_384, hard))


async def connect(
    web: ClientSession, port: int, path: str, session: str
) -> ClientWebSocketResponse:
    """It offers compression, as browsers do."""
    site = f"http://127.0.0.1:{port}"
    return await web.ws_connect(
        f"{site}{path}socket/", origin=site, headers=headers_of(session), compress=15
    )


class Listeners:
    """Sockets that note when each frame arrives."""

    def __init__(self) -> None:
        self.heard: asyncio.Queue[tuple[float, str]] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self, web: ClientSession, port: int, path: str, sessions: Sequence[str]) -> None:
        for session in sessions:
            socket = await connect(web, port, path, session)
            self._tasks.append(asyncio.create_task(self._listen(socket)))

    async def one_each(self) -> list[tuple[float, str]]:
        async with asyncio.timeout(30):
            return [await self.heard.get() for _ in self._tasks]

    async def _listen(self, socket: ClientWebSocketResponse) -> None:
        async for frame in socket:
            self.heard.put_nowait((time.time(), frame.data))
