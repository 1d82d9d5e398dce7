"""The lines that everyone shares: a few requests of each kind run at a time, the urgent first.

Threads take turns on one interpreter. A crowd let in together is served no sooner, and it starves
whichever of them holds a game's lock, and the event loop that sends the pushes.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from mafiasite.limits.kinds import Kind

# One can work while the other waits for the database.
AT_ONCE = dict.fromkeys(Kind, 2) | {Kind.LOOK: 1, Kind.CHORE: 1}
# Every other kind gives way to these.
_URGENT = (Kind.QUICK_MOVE, Kind.CATCHING_UP)
# How many times as long as the others these may be kept waiting by a queue of urgent ones.
_PATIENCE = {Kind.LOOK: 4, Kind.CHORE: 4}
# Pages send these by themselves, in crowds that must never take all the database's connections.
_NEVER_PASSED = (Kind.CATCHING_UP, Kind.LOOK, Kind.CHORE)


class SharedLines:
    # The longest that a request is waited for. By then it is costly, or is itself waiting.
    SECONDS = 0.5

    def __init__(self) -> None:
        self._places = {kind: asyncio.Semaphore(most) for kind, most in AT_ONCE.items()}
        self._urgent: set[asyncio.Future[None]] = set()

    def is_full(self, kind: Kind) -> bool:
        return self._places[kind].locked()

    @asynccontextmanager
    async def turn(self, kind: Kind) -> AsyncIterator[None]:
        loop, places = asyncio.get_running_loop(), self._places[kind]
        await places.acquire()
        over = loop.create_future()
        over.add_done_callback(lambda _: places.release())
        over.add_done_callback(self._urgent.discard)
        try:
            if kind in _URGENT:
                self._urgent.add(over)
            else:
                await self._give_way(_PATIENCE.get(kind, 1) * self.SECONDS)
            if kind not in _NEVER_PASSED:
                loop.call_later(self.SECONDS, over.cancel)
            yield
        finally:
            over.cancel()

    async def _give_way(self, seconds: float) -> None:
        """To those that have begun, and to more only in a crowd, which one person cannot make."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._urgent:
                    await asyncio.wait(self._urgent)
                    if not any(self.is_full(kind) for kind in _URGENT):
                        return
