"""Where a request arrives: it is timed, and waits for its sender's earlier ones.

Any page can be made costly, and all share one interpreter. So each person has a few lines, each
served one request at a time, and sending many at once holds up nobody but the sender. Before it
starts, a request also lets other people's votes, orders and short posts finish.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Any

from django.utils import timezone

from games.core import arrivals
from mafiasite.handler import is_catching_up, is_chore
from mafiasite.limits.lines import Lines, RightOfWay
from mafiasite.limits.senders import Senders, address_of

Message = dict[str, Any]

# A post of a few paragraphs, in any script.
SHORT_BODY = 8_000
# Visitors who are not logged in share their address's lines.
VISITORS_AT_ONCE = 2
# A page asked for behind this many of its reader's does not run beside their forms either.
HEAP_OF_PAGES = 3

_GAME = re.compile(r"/games/(?P<slug>[^/]+)/(?P<rest>.*)")
_PLAY = re.compile(r"|rooms/[^/]+/|vote/|nominate/|act/")
# Sent to a game by POST, but no move.
_ASKING = re.compile(r"rooms/[^/]+/(verdict|\d+/quote)/")
_PICTURE = re.compile(r"/pictures/.*|/games/[^/]+/role/art/.*")
_PREVIEW = re.compile(rb"(?:^|&)preview=")


class Kind(Enum):
    """Each has a line, so that a vote waits for no preview, and a page for no lock."""

    QUICK_MOVE = auto()
    MOVE = auto()
    FORM = auto()
    PAGE = auto()
    PICTURE = auto()
    CATCHING_UP = auto()
    CHORE = auto()


# With this many of their own ahead of it, a move arrives only when its turn comes. Otherwise one
# player could hold up a deadline by sending a heap of them.
MOST_AHEAD = {Kind.QUICK_MOVE: 20, Kind.MOVE: 3}


class Doorway:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._lines, self._way = Lines(), RightOfWay()
        self._senders = Senders()

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        if scope["path"] == "/healthz":
            await self._application(scope, receive, send)
            return
        body = await _whole_body(receive)
        if body is None:
            return
        now, kind = timezone.now(), self._kind_of(scope, body)
        game = _GAME.fullmatch(scope["path"]) if kind in MOST_AHEAD else None
        with ExitStack() as meanwhile:
            if game and not self._senders.is_known(scope):
                meanwhile.enter_context(arrivals.waiting(game["slug"], None, now))
            user_id = await self._senders.user_id(scope)
            place = _Place(self._lines, self._way, user_id or address_of(scope), kind)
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

    def _kind_of(self, scope: Message, body: bytes) -> Kind:
        if is_chore(scope):
            return Kind.CHORE
        if is_catching_up(scope):
            return Kind.CATCHING_UP
        if scope["method"] != "POST":
            return Kind.PICTURE if _PICTURE.fullmatch(scope["path"]) else Kind.PAGE
        game = _GAME.fullmatch(scope["path"])
        if not game or _ASKING.fullmatch(game["rest"]) or _PREVIEW.search(body):
            return Kind.FORM
        quick = len(body) <= SHORT_BODY and _PLAY.fullmatch(game["rest"])
        return Kind.QUICK_MOVE if quick else Kind.MOVE


@dataclass(frozen=True, slots=True)
class _Place:
    """The line that a request belongs in."""

    lines: Lines
    way: RightOfWay
    # A user's id, or else an address.
    sender: int | str
    kind: Kind

    @property
    def ahead(self) -> int:
        return self.lines.length((self.sender, self.kind))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        is_user = isinstance(self.sender, int)
        at_once = 1 if is_user else VISITORS_AT_ONCE
        goes_first = is_user and self.kind is Kind.QUICK_MOVE and not self.ahead
        heaped = self.kind is Kind.PAGE and self.ahead >= HEAP_OF_PAGES
        async with AsyncExitStack() as held:
            await held.enter_async_context(self.lines.turn((self.sender, self.kind), at_once))
            if heaped or self.kind in (Kind.MOVE, Kind.FORM):  # These lines' heads take turns.
                await held.enter_async_context(self.lines.turn(self.sender, at_once))
            if goes_first:
                held.enter_context(self.way.taken(self.sender))
            else:
                await self.way.give(self.sender)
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
        if self.arrived_at or not self._place.ahead:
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
