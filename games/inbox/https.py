"""One POST to a push service or to Discord."""

import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPResponse, HTTPSConnection

from games.inbox.push.addresses import Address


@contextmanager
def reply_to_post(
    address: Address, headers: dict[str, str], body: bytes, timeout: float
) -> Iterator[HTTPResponse]:
    """This client follows no redirect, so a request reaches only the host that was checked."""
    with closing(HTTPSConnection(address.host, timeout=timeout, context=tls())) as line:
        line.request("POST", address.path, body, headers)
        with line.getresponse() as reply:
            yield reply


@cache
def tls() -> ssl.SSLContext:
    return ssl.create_default_context()
