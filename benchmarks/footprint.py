"""The embedded site's memory, a socket's, and the weight of a first visit."""

import asyncio
import re
from collections.abc import Iterator
from typing import Any

import psutil

from benchmarks.rows import Row, at_most
from benchmarks.sockets import Listeners, allow_many_files, client
from benchmarks.stage import Stage, inside, web_process
from benchmarks.visitor import Visitor

SOCKETS = 1_000


def measure(stage: Stage) -> Iterator[Row]:
    allow_many_files()
    site = stage.site(postgres=False)
    site.manage("collectstatic", "--no-input")
    game = inside(site, "thread", 5_000, site.folder / "posts.json")
    readers = inside(site, "crowd", 0, SOCKETS)["spectators"]
    with web_process(site) as (port, web):
        player = Visitor(port, next(iter(game["players"].values())))
        for page in range(1, 101):
            player.get(f"{game['path']}?page={page}")
        for path in ("role/", "rules/", "votes/", "find/?q=wagon"):
            player.get(game["path"] + path)
        player.say(game["path"], "Good *morning*.", game["turn"])
        yield at_most("The embedded site's memory, in use", _resident(web.pid) / 1e6, 200, "MB")
        each = asyncio.run(_for_each_socket(port, web.pid, game, player, readers))
        yield at_most("Memory for each open socket", each / 1e3, 150, "KB")
        weight = _weight(player, f"{game['path']}?page=2")
        yield at_most("A first visit to a page of 50 posts, as sent", weight / 1e3, 100, "KB")


async def _for_each_socket(
    port: int, pid: int, game: Any, player: Visitor, readers: list[str]
) -> float:
    before, pages = _resident(pid), Listeners()
    async with client() as web:
        await pages.open(web, port, game["path"], readers)
        await asyncio.to_thread(player.say, game["path"], "Is everyone here?", game["turn"])
        await pages.one_each()
        return (_resident(pid) - before) / len(readers)


def _resident(pid: int) -> int:
    return int(psutil.Process(pid).memory_info().rss)


def _weight(player: Visitor, path: str) -> int:
    files = set(re.findall(r'"(/static/[^"]+)"', player.get(path).decode()))
    return sum(len(player.get(each, **{"Accept-Encoding": "gzip"})) for each in [path, *files])
