"""An open page in the rush: it listens, and asks the site for what the real scripts would."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from aiohttp import ClientError, ClientSession

from benchmarks.sockets import connect
from benchmarks.visitor import headers_of

MARK = re.compile(r"mark(\d+)x[0-9a-f]{12}")
THREAD, CHAT = "thread", "mafia"
# As in live.js, on a page that hears something every minute: a look for anything missed, and a
# report of how far it has been read.
LOOK_SECONDS = 300
FIRST_REPORT_SECONDS, REPORT_SECONDS = 3, 60
SECONDS_BETWEEN_LOADS = 300


@dataclass
class Seen:
    accepted: list[str] = field(default_factory=list)
    refused: int = 0
    errors: list[str] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    orders: list[float] = field(default_factory=list)
    loads: list[float] = field(default_factory=list)
    refreshes: list[float] = field(default_factory=list)
    looks: list[float] = field(default_factory=list)
    reports: list[float] = field(default_factory=list)
    counts: list[float] = field(default_factory=list)


class Page:
    # Of its player. A spectator's has none.
    name = ""

    def __init__(self, web: ClientSession, port: int, game: Any, session: str, seen: Seen) -> None:
        self.web, self.port, self.game, self.seen = web, port, game, seen
        self.session, self.headers, self.turn = session, headers_of(session), game["turn"]
        self.url = f"http://127.0.0.1:{port}{game['path']}"
        self.heard: list[tuple[str, str]] = []
        self.chat_from_elsewhere = 0
        self.dusk_at: float | None = None
        self.redrawn_at: float | None = None
        self.night_forms: asyncio.Future[str] = asyncio.Future()
        self._last, self._onlooker, self._asking = 0, False, asyncio.Lock()
        self._stale, self._unread, self._news = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._only_in_case = False
        self._looking: asyncio.Task[None] | None = None

    async def open(self) -> None:
        self._socket = await connect(self.web, self.port, self.game["path"], self.session)
        await self._fetch([], look=True)
        works = self._listen(), self._catch_up(), self._report(), self._count_news()
        self._tasks = [asyncio.create_task(work) for work in works]

    async def caught_up(self) -> None:
        async with self._asking:
            pass

    async def close(self) -> None:
        for task in self._tasks:
            if task.done():
                self.seen.errors.append(f"A page stopped early: {task.exception()!r}")
            task.cancel()
        await self._socket.close()

    def look(self) -> None:
        self._only_in_case = not (self._asking.locked() or self._stale.is_set())
        self._stale.set()

    def refresh(self) -> None:
        self._only_in_case = False
        if self._looking and not self._onlooker:
            self._looking.cancel()
        self._stale.set()

    async def look_now_and_then(self, chance: Random, until: float) -> None:
        wait = chance.uniform(0, LOOK_SECONDS)
        while time.time() + wait < until:
            await asyncio.sleep(wait)
            self.look()
            wait = LOOK_SECONDS

    async def load_now_and_then(self, chance: Random, until: float) -> None:
        while time.time() + (wait := chance.expovariate(1 / SECONDS_BETWEEN_LOADS)) < until:
            await asyncio.sleep(wait)
            await self.load()

    async def load(self) -> None:
        """It keeps its socket, so that every frame can be accounted for."""
        await self.ask(self.url, self.seen.loads)
        self.look()

    async def ask(self, url: str, times: list[float], form: Any = None) -> tuple[Any, bytes]:
        """The reply's headers and body. Both are empty after an error."""
        method, began = "GET" if form is None else "POST", time.perf_counter()
        headers = self.headers | ({"HX-Request": "true"} if form else {})
        try:
            async with self.web.request(method, url, data=form, headers=headers) as got:
                got.raise_for_status()
                body = await got.read()
        except ClientError as error:
            self.seen.errors.append(f"{method} {url}: {error!r}")
            return {}, b""
        times.append(time.perf_counter() - began)
        return got.headers, body

    def astray(self, rooms: dict[str, dict[str, list[str]]]) -> int:
        """Frames that differ from the stored posts that this page's user could read."""
        due = Counter((THREAD, mark) for mark in rooms[THREAD])
        due.update((CHAT, mark) for mark, readers in rooms[CHAT].items() if self.name in readers)
        heard = Counter(self.heard)
        return (due - heard).total() + (heard - due).total()

    async def _listen(self) -> None:
        async for message in self._socket:
            frame = json.loads(message.data)
            if frame["type"] == "post" and (mark := MARK.search(frame["html"])):
                self.heard.append((frame["room"], mark[0]))
                self.chat_from_elsewhere += frame["room"] == CHAT and int(mark[1]) != self.port
            if frame.get("room") == THREAD:
                self._last = frame["number"]
                self._unread.set()
                if " begins</h2>" in frame["html"]:
                    self.dusk_at = time.time()
            elif frame["type"] == "news":
                self._news.set()
            elif self._onlooker and "onlookers" in frame:
                self.redrawn_at = self.redrawn_at or time.time()
            elif frame.get("room") == CHAT and not self._asking.locked():
                continue  # It only counts it on the chat's tab.
            elif frame["type"] not in ("tally", "allowance"):
                self.refresh()

    async def _report(self) -> None:
        # Pages that have been open for a while are at any point of their wait.
        wait = Random(self.session).uniform(FIRST_REPORT_SECONDS, REPORT_SECONDS)
        while await self._unread.wait():
            await asyncio.sleep(wait)
            self._unread.clear()
            wait = REPORT_SECONDS
            await self.ask(f"{self.url}rooms/{THREAD}/{self._last}/read/", self.seen.reports, {})

    async def _count_news(self) -> None:
        while await self._news.wait():
            self._news.clear()
            await self.ask(f"http://127.0.0.1:{self.port}/inbox/count/", self.seen.counts)

    async def _catch_up(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            async with self._asking:
                look = self._only_in_case or self._onlooker
                times = self.seen.looks if look else self.seen.refreshes
                fetching = asyncio.create_task(self._fetch(times, look=look))
                self._looking = fetching if look else None
                await asyncio.wait([fetching])
                if not fetching.cancelled():
                    fetching.result()

    async def _fetch(self, times: list[float], *, look: bool) -> None:
        query = f"room={THREAD}&tab={THREAD}&after={self._last}&revision=0" + "&look=yes" * look
        _, body = await self.ask(f"{self.url}live/?{query}", times)
        if not body:
            return
        page = json.loads(body)
        self._onlooker, self._last = page["onlooker"], max(self._last, page["number"])
        if page["phase"] != self.turn:
            self.turn, self.redrawn_at = page["phase"], self.redrawn_at or time.time()
            self.night_forms.set_result(page["regions"]["move"])
