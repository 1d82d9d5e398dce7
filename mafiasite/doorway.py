"""Where a request arrives: it is timed, and waits for its sender's earlier ones.

Any page can be made costly, and all share one interpreter. So each person has a few lines, each
served one request at a time, and sending many at once holds up nobody but the sender. From there
a request goes on to the lines that everyone shares.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.core import arrivals
from mafiasite.limits.kinds import IN_A_GAME, Kind, kind_of
from mafiasite.limits.lines import Lines
from mafiasite.limits.senders import Senders, address_of
from mafiasite.limits.shared_lines import SharedLines

Message = dict[str, Any]

# Visitors who are not logged in share their address's lines.
VISITORS_AT_ONCE = 2
# A page asked for behind this many of its reader's does not run beside their forms either.
HEAP_OF_PAGES = 3
# With this many of their own ahead of it, a move arrives only when its turn comes. Otherwise one
# player could hold up a deadline by sending a heap of them.
MOST_AHEAD = {Kind.QUICK_MOVE: 20, Kind.MOVE: 3}


class Doorway:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._lines, self._shared = Lines(), SharedLines()
        self._senders = Senders()

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            await self._application(scope, receive, send)
            return
        body = await _whole_body(receive)
        if body is None:
            return
        now, kind = timezone.now(), kind_of(scope, body)
        game = IN_A_GAME.fullmatch(scope["path"]) if kind in MOST_AHEAD else None
        with ExitStack() as meanwhile:
            if game and not self._senders.is_known(scope):
                meanwhile.enter_context(arrivals.waiting(game["slug"], None, now))
            user_id = await self._senders.user_id(scope)
            place = _Place(self._lines, self._shared, user_id or address_of(scope), kind)
            visit = _Visit(place, body, receive, send)
            if game and user_id and place.ahead < MOST_AHEAD[kind]:
                visit.arrive(game["slug"], user_id, now)
        async with aclosing(visit):
            if not await visit.wait():
                return
            if game and user_id and not visit.arrived_at:
                visit.arrive(game["slug"], user_id, timezone.now())
            with arrivals.judged_at(visit.arrived_at):
                await self._application(scope, visit.receive, visit.send)


@dataclass(frozen=True, slots=True)
class _Place:
    """The line that a request belongs in."""

    lines: Lines
    shared: SharedLines
    # A user's id, or else an address.
    sender: int | str
    kind: Kind

    @property
    def ahead(self) -> int:
        return self.lines.length((self.sender, self.kind))

    @property
    def has_queue(self) -> bool:
        return bool(self.ahead) or self.shared.is_full(self.kind)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        is_user = isinstance(self.sender, int)
        at_once = 1 if is_user else VISITORS_AT_ONCE
        # A stream of one person's moves must not keep everyone else giving way.
        streamed = self.kind is Kind.QUICK_MOVE and (self.ahead or not is_user)
        heaped = self.kind is Kind.PAGE and self.ahead >= HEAP_OF_PAGES
        async with AsyncExitStack() as held:
            await held.enter_async_context(self.lines.turn((self.sender, self.kind), at_once))
            if heaped or self.kind in (Kind.MOVE, Kind.FORM):  # These lines' heads take turns.
                await held.enter_async_context(self.lines.turn(self.sender, at_once))
            await held.enter_async_context(self.shared.turn(Kind.MOVE if streamed else self.kind))
            yield


class _Visit:
    """One request, which gives up its turn whenever it waits for the network."""

    def __init__(self, place: _Place, body: bytes, receive: Any, send: Any) -> None:
        self._place = place
        self._body: bytes | None = body
        self._receive, self._send = receive, send
        self._held = AsyncExitStack()
        self._answered = asyncio.Event()
        self._streams = False
        self.arrived_at: datetime | None = None

    async def aclose(self) -> None:
        await self._held.aclose()

    def arrive(self, slug: str, user_id: int, moment: datetime) -> None:
        """From here on it is carried out even if its sender hangs up, who cannot take it back."""
        self.arrived_at = moment
        self._held.enter_context(arrivals.waiting(slug, user_id, moment))

    async def wait(self) -> bool:
        """Returns False if the sender left first."""
        if self.arrived_at or not self._place.has_queue:
            await self._take_turn()
            return True
        turn, left = asyncio.create_task(self._take_turn()), asyncio.create_task(self._receive())
        try:
            done, _ = await asyncio.wait([turn, left], return_when=asyncio.FIRST_COMPLETED)
        finally:
            turn.cancel()
            left.cancel()
            await asyncio.wait([turn, left])
        return left not in done

    async def receive(self) -> Message:
        if self._body is not None:
            body, self._body = self._body, None
            return {"type": "http.request", "body": body}
        if self.arrived_at:
            await self._answered.wait()
        message: Message = await self._receive()
        return message

    async def send(self, message: Message) -> None:
        await self._held.aclose()
        self._answered.set()
        if "headers" in message:
            self._streams = all(name.lower() != b"content-length" for name, _ in message["headers"])
        await self._send(message)
        # A download does its work between one part and the next.
        if self._streams and (message.get("more_body") or "headers" in message):
            await self._take_turn()

    async def _take_turn(self) -> None:
        await self._held.enter_async_context(self._place.turn())


async def _whole_body(receive: Any) -> bytes | None:
    """None if the sender left before the end of it."""
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    return None
