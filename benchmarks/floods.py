"""The costliest requests that the site accepts, and a sender who repeats them without a pause."""

import json
import secrets
import socket
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from benchmarks.visitor import FORM, headers_of

CONNECTIONS = 30
# Stands for a word that differs each time, or a repeat would be turned away cheaply.
FRESH = "FRESH"
# Each is as much as a post may hold, in marks, lines or commands.
LINKS = "http://a.b " * 9_000 + FRESH
NOMINATIONS = "".join(f"/nominate Marlo{n} {'and so on ' * 190}\n" for n in range(50))
QUOTED_LINES = "".join(f"> the vote {n} is on\n" for n in range(2_900)) + f"\n{FRESH}"
CROWD = ["mafia_goon"] * 6 + ["cop", "doctor", "tracker", "vanilla_town"] * 6


@dataclass(frozen=True, slots=True)
class Request:
    path: str
    # Without one it is a GET.
    form: str | None = None


def floods(game: str, turn: str, practice: list[list[str]]) -> dict[str, list[Request]]:
    def post(path: str, **fields: str) -> Request:
        return Request(path, urlencode({"phase": turn, "key": FRESH, **fields}))

    setup = {"name": FRESH, "ruleset": "modern", "roles": CROWD, "x": [[1]] * 70_000}
    bots = [post(f"{path}practice/finish/", phase=phase) for path, phase in practice]
    each = {
        "previews": [post(game, text=LINKS, preview="")],
        "verdicts": [post(f"{game}rooms/thread/verdict/", text=NOMINATIONS)],
        "long posts": [post(game, text=LINKS)],
        "pasted quotes": [post(game, text=QUOTED_LINES)],
        "the Quote button": [post(f"{game}rooms/thread/2/quote/", part=LINKS)],
        "short posts": [post(game, text="*a* " * 900 + FRESH)],
        "searches": [Request(f"{game}find/?q=a+e+i+o")],
        "exports": [Request(f"{game}export.html")],
        "setup files": [post("/workshop/import/", text=json.dumps(setup))],
    }
    together = [request for some in each.values() for request in some]
    return each | {"bots playing on": bots[:1], "all of these": together + bots[1:]}


@contextmanager
def flooding(port: int, session: str, requests: Sequence[Request]) -> Iterator[Counter[int]]:
    """Yields the count of each status that has been answered so far."""
    statuses: Counter[int] = Counter()
    lines = [HTTPConnection("127.0.0.1", port, timeout=300) for _ in range(CONNECTIONS)]
    headers, over = headers_of(session) | FORM, threading.Event()

    def repeat(line: HTTPConnection, request: Request) -> None:
        with suppress(OSError, HTTPException):
            while not over.is_set():
                body = request.form and request.form.replace(FRESH, secrets.token_hex(12))
                line.request("POST" if body else "GET", request.path, body, headers)
                reply = line.getresponse()
                while reply.read(1 << 16):
                    pass
                statuses[reply.status] += 1

    senders = [
        threading.Thread(target=repeat, args=(line, requests[number % len(requests)]))
        for number, line in enumerate(lines)
    ]
    for line, sender in zip(lines, senders, strict=True):
        line.connect()
        sender.start()
    try:
        yield statuses
    finally:
        over.set()
        for line, sender in zip(lines, senders, strict=True):
            with suppress(OSError, AttributeError):
                line.sock.shutdown(socket.SHUT_RDWR)
            sender.join()
            line.close()
