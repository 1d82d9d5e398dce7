"""One person's requests, one at a time, over a connection that stays open."""

import secrets
import time
from collections.abc import Callable, Mapping
from http.client import HTTPConnection, RemoteDisconnected
from statistics import median
from urllib.parse import urlencode

CSRF = secrets.token_hex(16)
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def headers_of(session: str) -> dict[str, str]:
    cookie = f"csrftoken={CSRF}" + (f"; sessionid={session}" if session else "")
    return {"Cookie": cookie, "X-CSRFToken": CSRF}


class Visitor:
    def __init__(self, port: int, session: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._headers = headers_of(session)

    def request(
        self, method: str, path: str, body: str = "", headers: Mapping[str, str] | None = None
    ) -> tuple[int, bytes]:
        try:
            return self._exchange(method, path, body, headers or {})
        except (RemoteDisconnected, BrokenPipeError):
            # The server closes a connection that has been idle.
            self._connection.close()
            return self._exchange(method, path, body, headers or {})

    def get(self, path: str, **headers: str) -> bytes:
        status, body = self.request("GET", path, headers=headers)
        if status != 200:
            raise RuntimeError(f"{path} answered {status}")
        return body

    def say(self, path: str, text: str, turn: str) -> None:
        """As the composer's script posts."""
        form = urlencode({"text": text, "phase": turn, "key": secrets.token_hex(12)})
        headers = FORM | {"HX-Request": "true"}
        status, body = self.request("POST", path, form, headers)
        if status != 200 or b'role="alert"' in body:
            raise RuntimeError(f"A post was refused with {status}: {body[:400]!r}")

    def _exchange(
        self, method: str, path: str, body: str, headers: Mapping[str, str]
    ) -> tuple[int, bytes]:
        self._connection.request(method, path, body or None, {**self._headers, **headers})
        response = self._connection.getresponse()
        return response.status, response.read()


def side_by_side(*works: Callable[[], object], times: int) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them alike."""
    taken: list[list[float]] = [[] for _ in works]
    warm_up = 10
    for _ in range(warm_up + times):
        for work, record in zip(works, taken, strict=True):
            began = time.perf_counter()
            work()
            record.append(time.perf_counter() - began)
    return [median(record[warm_up:]) for record in taken]
