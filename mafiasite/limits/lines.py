"""Queues on the event loop, where a request that waits has no thread and no connection."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager


class Lines:
    """First come, first served. A line exists only while somebody is in it."""

    def __init__(self) -> None:
        self._gates: dict[Hashable, asyncio.Semaphore] = {}
        self._lengths: Counter[Hashable] = Counter()

    def length(self, name: Hashable) -> int:
        """With those being served."""
        return self._lengths[name]

    @asynccontextmanager
    async def turn(self, name: Hashable, at_once: int = 1) -> AsyncIterator[None]:
        gate = self._gates.setdefault(name, asyncio.Semaphore(at_once))
        self._lengths[name] += 1
        try:
            async with gate:
                yield
        finally:
            self._lengths[name] -= 1
            if not self._lengths[name]:
                del self._lengths[name], self._gates[name]


class RightOfWay:
    """Lets short and urgent work finish before other work starts to share the interpreter."""

    # The longest that any one piece of work is waited for.
    SECONDS = 0.25

    def __init__(self) -> None:
        self._under_way: dict[asyncio.Future[None], Hashable] = {}

    @contextmanager
    def taken(self, by: Hashable) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        over = loop.create_future()
        self._under_way[over] = by
        timer = loop.call_later(self.SECONDS, over.cancel)
        try:
            yield
        finally:
            timer.cancel()
            over.cancel()
            del self._under_way[over]

    async def give(self, who: Hashable) -> None:
        """Only to what has begun already, so a stream of urgent work holds nobody for long."""
        others = [over for over, by in self._under_way.items() if by != who and not over.done()]
        if others:
            await asyncio.wait(others)
