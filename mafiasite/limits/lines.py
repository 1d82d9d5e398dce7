"""Queues on the event loop, where a request that waits has no thread and no connection."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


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
