"""A player's pages: beside django-machina at 5,000 posts, and beside themselves at 50,000."""

import gzip
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.rows import Row, faster, no_slower, ratio, timed
from benchmarks.stage import PEERS, Stage, ask, inside, peer_server, web_process
from benchmarks.visitor import FORM, Visitor, side_by_side

TIMES = 100
PAGE = 50


class Thread:
    """A site of its own, with one long game."""

    def __init__(self, stage: Stage, stack: ExitStack, posts: int) -> None:
        site = stage.site()
        site.manage("collectstatic", "--no-input")
        self.posts, self.copy = posts, site.folder / "posts.json"
        self.game = inside(site, "thread", posts, self.copy)
        port, _ = stack.enter_context(web_process(site))
        self.players = [Visitor(port, session) for session in self.game["players"].values()]
        self._votes = count()

    def page(self, number: int, **headers: str) -> None:
        page = self._get(f"?page={number}", b"<article ", PAGE, **headers)
        if b'id="vote-choice"' not in page or b'class="wagons"' not in page:
            raise RuntimeError("That is not a player's page with a tally")
        if b'<img class="avatar"' not in page or b'class="reaction"' not in page:
            raise RuntimeError("That page has no avatars or no reactions")

    def first_page(self) -> None:
        self.page(1)

    def last_page(self) -> None:
        self.page(self.posts // PAGE)

    def iso(self) -> None:
        self._get(f"find/?seat={self.game['seat']}&page=2", b"<article ", PAGE)

    def old_tally(self) -> None:
        self._get(f"votes/?at={self.posts // 2}", b"<progress ", 1)

    def download(self, name: str) -> bytes:
        return self.players[0].get(self.game["path"] + name)

    def vote(self) -> None:
        """The players take turns, and each moves their vote every time."""
        rounds, voter = divmod(next(self._votes), len(self.players))
        target = list(self.game["players"])[(voter + rounds) % len(self.players)]
        self.players[voter].say(self.game["path"], f"Now.\n\n/vote {target}", self.game["turn"])

    def _get(self, path: str, mark: bytes, at_least: int, **headers: str) -> bytes:
        page = self.players[0].get(self.game["path"] + path, **headers)
        page = gzip.decompress(page) if headers else page
        if page.count(mark) < at_least:
            raise RuntimeError(f"{path} lacks what it should show")
        return page


def measure(stage: Stage) -> Iterator[Row]:
    with ExitStack() as stack:
        short = Thread(stage, stack, 5_000)
        yield from _beside_the_forum(stage, short)
        long = Thread(stage, stack, 50_000)
        for work, do in [
            ("The first page", Thread.first_page),
            ("The last page", Thread.last_page),
            ("An ISO page", Thread.iso),
            ("The tally at an old post", Thread.old_tally),
            ("A vote", Thread.vote),
        ]:
            ours, base = side_by_side(partial(do, long), partial(do, short), times=TIMES)
            yield no_slower(f"{work} at 50,000 posts", ours, base, most=1.25, aim=1.0)
        for name in ("export.json", "export.html"):
            began, size = time.perf_counter(), len(long.download(name))
            found = f"{size / 1e6:.0f} MB in {timed(time.perf_counter() - began)}"
            yield Row(f"{name} at 50,000 posts", found)


def _beside_the_forum(stage: Stage, thread: Thread) -> Iterator[Row]:
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "benchmarks.peers.forum.settings",
        "DATABASE_URL": stage.postgres.new_database(),
        "FORUM_SECRET_KEY": secrets.token_hex(),
    }
    topic = ask("peers.forum.fill", Path(thread.copy), python=PEERS, env=env)
    with peer_server("benchmarks.peers.forum.asgi:application", stage.folder, env) as port:
        reader = Visitor(port, topic["session"])
        # Every page in turn, on both sides, as someone who reads the game through.
        ours, theirs = count(), count()
        pages = thread.posts // PAGE

        def our_page(**headers: str) -> None:
            thread.page(next(ours) % pages + 1, **headers)

        def their_page() -> None:
            page = reader.get(f"{topic['path']}?page={next(theirs) % pages + 1}")
            if page.count(b'class="post-content"') != PAGE:
                raise RuntimeError(f"The forum's page does not hold {PAGE} posts")

        def their_reply() -> None:
            """Without the page to which it redirects, as our vote is without any."""
            form = urlencode({"subject": "Re: The Inn", "content": "Now.\n\n/vote Marlow"})
            status, _ = reader.request("POST", topic["reply"], form, FORM)
            if status != 302:
                raise RuntimeError(f"The forum refused a reply with {status}")

        plain, peer = side_by_side(our_page, their_page, times=TIMES)
        compressed = partial(our_page, **{"Accept-Encoding": "gzip"})
        _, busy, peer_again = side_by_side(thread.vote, compressed, their_page, times=TIMES)
        vote, reply = side_by_side(thread.vote, their_reply, times=TIMES)
    yield faster("A player's page of 50 posts in 5,000", plain, peer, must=5, aim=10)
    yield ratio("The same just after a vote, and compressed", busy, peer_again)
    yield Row(f"Its queries (the peer makes {topic['queries']})", str(thread.game["queries"]))
    yield faster("A vote, beside a reply in the forum", vote, reply, must=2, aim=5)
