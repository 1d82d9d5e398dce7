"""A crowd is served a few at a time, and the urgent first."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from mafiasite.limits.kinds import Kind
from mafiasite.limits.shared_lines import AT_ONCE, SharedLines

BY_THEMSELVES = [Kind.CATCHING_UP, Kind.LOOK, Kind.CHORE]


class Crowd:
    """A request that has begun runs until it is finished by hand."""

    def __init__(self, seconds):
        self.lines, self.begun, self.tasks = SharedLines(), [], []
        self.lines.SECONDS = seconds

    async def ask(self, *kinds):
        self.tasks += [asyncio.create_task(self._run(kind)) for kind in kinds]
        await settle()

    async def finish(self, index):
        self.tasks[index].cancel()
        await settle()

    async def _run(self, kind):
        async with self.lines.turn(kind):
            self.begun.append(kind)
            await asyncio.Event().wait()


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@asynccontextmanager
async def crowd(seconds=60):
    made = Crowd(seconds)
    yield made
    for task in made.tasks:
        task.cancel()
    await settle()
    assert not any(made.lines.is_full(kind) for kind in Kind)


@pytest.mark.parametrize("kind", Kind)
async def test_the_next_of_a_kind_begins_when_one_has_finished(kind):
    async with crowd() as site:
        await site.ask(*[kind] * 5)
        assert len(site.begun) == AT_ONCE[kind]
        await site.finish(0)
        assert len(site.begun) == AT_ONCE[kind] + 1


async def test_a_vote_goes_ahead_of_a_queue_of_open_pages_catching_up():
    async with crowd() as site:
        await site.ask(*[Kind.CATCHING_UP, Kind.CHORE] * 9, Kind.QUICK_MOVE)
        assert site.begun == [*[Kind.CATCHING_UP] * AT_ONCE[Kind.CATCHING_UP], Kind.QUICK_MOVE]


async def test_a_page_waits_for_the_whole_queue_of_players_catching_up():
    async with crowd() as site:
        await site.ask(*[Kind.CATCHING_UP] * 6, Kind.PAGE)
        for index in range(6):
            assert Kind.PAGE not in site.begun
            await site.finish(index)
        assert site.begun[-1] is Kind.PAGE


async def test_a_page_does_not_wait_for_one_vote_that_began_after_it():
    async with crowd() as site:
        await site.ask(Kind.QUICK_MOVE, Kind.PAGE, Kind.QUICK_MOVE)
        await site.finish(0)
        assert site.begun[-1] is Kind.PAGE


@pytest.mark.parametrize("kind", Kind)
async def test_a_slow_request_is_passed_unless_pages_send_it_by_themselves(kind):
    async with crowd(seconds=0) as site:
        await site.ask(*[kind] * 5)
        assert len(site.begun) == (AT_ONCE[kind] if kind in BY_THEMSELVES else 5)


async def test_a_request_dropped_while_it_gives_way_leaves_its_place():
    async with crowd() as site:
        await site.ask(Kind.QUICK_MOVE, Kind.LOOK)
        assert site.lines.is_full(Kind.LOOK)
        await site.finish(1)
        assert not site.lines.is_full(Kind.LOOK)
