"""A limit on a whole request to another server. A socket's timeout starts afresh with each byte."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Answer = TypeVar("Answer")


def within(seconds: float, ask: Callable[[], Answer]) -> Answer:
    """Raises TimeoutError, and leaves `ask` to end by itself. So it must not use the database."""
    answer: Future[Answer] = Future()

    def run() -> None:
        try:
            answer.set_result(ask())
        except BaseException as error:
            answer.set_exception(error)

    # Not a pool's thread, for which the process would wait when it stops.
    threading.Thread(target=run, daemon=True).start()
    return answer.result(seconds)
