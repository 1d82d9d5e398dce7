"""An open page in the rush: it listens, catches up as the real script does, and may play."""

import asyncio
import json
import re
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from aiohttp import ClientError, ClientSession

from benchmarks.sockets import connect
from benchmarks.talk import talk
from benchmarks.visitor import headers_of

# A table then makes 1,170 posts an hour.
SECONDS_BETWEEN_POSTS = 40
MARK = re.compile(r"mark(\d+)x[0-9a-f]{12}")
THREAD, CHAT = "thread", "mafia"
# As in live.js, on a page that hears something every minute: a look for anything missed, and a
# report of how far it has been read.
LOOK_SECONDS = 300
FIRST_REPORT_SECONDS, REPORT_SECONDS = 3, 60


@dataclass
class Seen:
    accepted: list[str] = field(default_factory=list)
    refused: int = 0
    errors: list[str] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    refreshes: list[float] = field(default_factory=list)
    reports: int = 0


class Page:
    def __init__(
        self, web: ClientSession, port: int, game: Any, name: str, session: str, seen: Seen
    ) -> None:
        self.web, self.port, self.game, self.name, self.seen = web, port, game, name, seen
        self.session, self.headers, self.turn = session, headers_of(session), game["turn"]
        self.url = f"http://127.0.0.1:{port}{game['path']}"
        self.heard: list[tuple[str, str]] = []
        self.chat_from_elsewhere = 0
        self.dusk_at: float | None = None
        self.redrawn_at: float | None = None
        self._last, self._asking = 0, asyncio.Lock()
        self._stale, self._unread = asyncio.Event(), asyncio.Event()

    async def open(self) -> None:
        self._socket = await connect(self.web, self.port, self.game["path"], self.session)
        works = self._listen(), self._catch_up(), self._report()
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

    async def look_now_and_then(self, chance: Random, until: float) -> None:
        wait = chance.uniform(0, LOOK_SECONDS)
        while time.time() + wait < until:
            await asyncio.sleep(wait)
            self._stale.set()
            wait = LOOK_SECONDS

    async def play(self, chance: Random, until: float) -> None:
        while time.time() + (wait := chance.expovariate(1 / SECONDS_BETWEEN_POSTS)) < until:
            await asyncio.sleep(wait)
            mark = f"mark{self.port}x{secrets.token_hex(6)}"
            text, room = f"{talk(chance)} {mark}", THREAD
            if self.name in self.game["gang"] and chance.random() < 0.4:
                room = CHAT
            elif chance.random() < 0.5:
                text += f"\n\n/vote {chance.choice(list(self.game['players']))}"
            await self._post(room, text, mark)

    def astray(self, rooms: dict[str, dict[str, list[str]]]) -> int:
        """Frames that differ from the stored posts that this page's user could read."""
        due = Counter((THREAD, mark) for mark in rooms[THREAD])
        due.update((CHAT, mark) for mark, readers in rooms[CHAT].items() if self.name in readers)
        heard = Counter(self.heard)
        return (due - heard).total() + (heard - due).total()

    async def _post(self, room: str, text: str, mark: str) -> None:
        form = {"text": text, "phase": self.turn, "key": secrets.token_hex(12)}
        headers = self.headers | {"HX-Request": "true"}
        began = time.perf_counter()
        try:
            async with self.web.post(f"{self.url}rooms/{room}/", data=form, headers=headers) as got:
                got.raise_for_status()
                await got.read()
        except ClientError as error:
            self.seen.errors.append(f"A post: {error!r}")
            return
        self.seen.replies.append(time.perf_counter() - began)
        if "posted" in got.headers.get("HX-Trigger", ""):
            self.seen.accepted.append(mark)
            self._stale.set()
        else:
            self.seen.refused += 1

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
            elif frame["type"] != "tally":
                self._stale.set()

    async def _report(self) -> None:
        # Pages that have been open for a while are at any point of their wait.
        wait = Random(self.session).uniform(FIRST_REPORT_SECONDS, REPORT_SECONDS)
        while await self._unread.wait():
            await asyncio.sleep(wait)
            self._unread.clear()
            wait, address = REPORT_SECONDS, f"{self.url}rooms/{THREAD}/{self._last}/read/"
            try:
                async with self.web.post(address, headers=self.headers) as got:
                    got.raise_for_status()
                    self.seen.reports += 1
            except ClientError as error:
                self.seen.errors.append(f"Reporting what was read: {error!r}")

    async def _catch_up(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            began = time.perf_counter()
            address = f"{self.url}live/?room={THREAD}&tab={THREAD}&after={self._last}&revision=0"
            try:
                async with self._asking, self.web.get(address, headers=self.headers) as got:
                    got.raise_for_status()
                    turn = (await got.json())["phase"]
                    if turn != self.turn:
                        self.turn, self.redrawn_at = turn, time.time()
            except ClientError as error:
                self.seen.errors.append(f"Catching up: {error!r}")
            self.seen.refreshes.append(time.perf_counter() - began)
