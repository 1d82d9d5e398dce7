"""A subscription's address comes from a user, so the site posts only to services that it knows."""

import re
from collections.abc import Iterable
from typing import NamedTuple

LONGEST = 2000
# So narrow that no two readers of addresses could find different hosts in one.
_ADDRESS = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[0-9]+)?)(/[!$-\[\]-~]*)")


class Address(NamedTuple):
    # With its port, if it has one.
    host: str
    path: str


def trusted(endpoint: str, services: Iterable[str]) -> Address | None:
    """Each service is a host, or `*.` and a domain for the hosts just below it."""
    if len(endpoint) > LONGEST or not (found := _ADDRESS.fullmatch(endpoint)):
        return None
    host, path = found.groups()
    return Address(host, path) if {host, f"*.{host.partition('.')[2]}"} & {*services} else None
