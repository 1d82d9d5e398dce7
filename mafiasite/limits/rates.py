"""The limits, and how MAFIASITE_RATE_LIMITS changes them. The settings read this."""

import re
from typing import NamedTuple

from django.core.exceptions import ImproperlyConfigured


class Limit(NamedTuple):
    what: str
    rates: str


class Rate(NamedTuple):
    most: int
    seconds: int


# A club on one wifi shares an address, so the tight limits are those on a name or a user.
LIMITS = {
    "signup": Limit("sign-ups from your network", "100/m 300/h"),
    "login": Limit("logins from your network", "120/m"),
    "wrong_password": Limit("wrong passwords", "5/5m"),
    "wrong_password_name": Limit("wrong passwords", "20/5m"),
    "wrong_password_address": Limit("wrong passwords", "60/m 600/h"),
    "reset": Limit("password resets from your network", "20/m 200/h"),
    "mail": Limit("mails to that address", "5/m 10/h"),
    "account": Limit("changes to your account", "10/m 100/h"),
    "push": Limit("tries at push", "10/m 60/h"),
    "discord": Limit("tests of a webhook", "5/m 30/h"),
    "export": Limit("downloads of your data", "10/h"),
    # Each kind has its own count, so that no amount of talk can cost a player a vote or an order.
    "post": Limit("posts", "60/m 1200/h"),
    "chat": Limit("chat messages", "120/m 3000/h"),
    "posted_vote": Limit("votes in posts", "30/m"),
    "reaction": Limit("reactions", "60/m 600/h"),
    "move": Limit("moves", "240/m"),
    "form": Limit("forms", "240/m"),
    "preview": Limit("previews", "600/m"),
    "picture": Limit("pictures", "30/m 300/h"),
    "search": Limit("searches", "120/m"),
    "simulation": Limit("simulations", "30/m 300/h"),
    "workshop": Limit("changes to setups", "120/m 2000/h"),
    "game": Limit("new games", "20/m 60/h"),
    "download": Limit("downloads of games", "30/m 300/h"),
    "api": Limit("API requests from your network", "600/m"),
    "socket": Limit("connections", "300/m"),
    "socket_address": Limit("connections from your network", "3000/m"),
}

_RATE = re.compile(r"([1-9][0-9]{0,8})/([1-9][0-9]{0,4})?([smhd])")
_SECONDS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}


def read_limits(changes: list[str]) -> dict[str, list[Rate]]:
    """Each change is like `post=10/m 100/h` or `chat=off`. A bare `off` lifts them all."""
    written = {name: limit.rates for name, limit in LIMITS.items()}
    for change in changes:
        name, _, rates = (part.strip() for part in change.lower().partition("="))
        if (name, rates) == ("off", ""):
            written = dict.fromkeys(written, "off")
        elif name in written:
            written[name] = rates
        else:
            raise ImproperlyConfigured(
                f"MAFIASITE_RATE_LIMITS has no limit called {name!r}. They are {', '.join(LIMITS)}."
            )
    return {name: _read_rates(name, rates) for name, rates in written.items()}


def _read_rates(name: str, text: str) -> list[Rate]:
    if text == "off":
        return []
    counts: dict[int, int] = {}
    for word in text.split() or [""]:
        if not (match := _RATE.fullmatch(word)):
            raise ImproperlyConfigured(
                f"MAFIASITE_RATE_LIMITS must look like {name}=60/m 1200/h, or {name}=off. "
                f"It has {name}={text}."
            )
        counts[int(match[2] or 1) * _SECONDS[match[3]]] = int(match[1])
    return [Rate(counts[seconds], seconds) for seconds in sorted(counts)]
