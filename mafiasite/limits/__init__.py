"""How often anyone may do a thing: `limits.spend("search", request)` raises once it is too often.

A view may catch `TooFastError` and show it in its own form. Otherwise it becomes a 429 page that
keeps what was typed.
"""

import ipaddress
import math
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from mafiasite.limits import counters
from mafiasite.limits.rates import LIMITS, Rate

R = TypeVar("R", bound=HttpResponseBase)
TOO_MANY = 429


class TooFastError(Exception):
    """Nothing was done. The message is for the person who asked."""

    def __init__(self, what: str, wait: float) -> None:
        self.seconds = max(1, math.ceil(wait))
        count, unit = self.seconds, "second"
        if self.seconds > 90:
            count, unit = math.ceil(self.seconds / 60), "minute"
        super().__init__(f"Too many {what}. Try again in {count} {unit}{'s' * (count != 1)}.")

    def mark(self, response: R) -> R:
        response.status_code = TOO_MANY
        response["Retry-After"] = str(self.seconds)
        return response


def spend(name: str, who: HttpRequest | str) -> None:
    """Counts a request against its user, or against its address if it has none."""
    for key, rate in _windows(name, who):
        count, wait = counters.add(key, rate.seconds, 1)
        if count > rate.most:
            raise TooFastError(LIMITS[name].what, wait)


def refund(name: str, who: HttpRequest | str) -> None:
    """For a limit on failures. Spending first means that tries sent together are all counted."""
    for key, rate in _windows(name, who):
        counters.add(key, rate.seconds, -1)


def forget(name: str, who: HttpRequest | str) -> None:
    for key, _ in _windows(name, who):
        counters.drop(key)


def visitor(user_id: int | None, address: str) -> str:
    if user_id is not None:
        return f"user {user_id}"
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        # One household has a whole /64.
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address


def address_of(request: HttpRequest) -> str:
    """The server has already put a trusted proxy's X-Forwarded-For here, and no other's."""
    return visitor(None, request.META.get("REMOTE_ADDR", ""))


def _windows(name: str, who: HttpRequest | str) -> list[tuple[str, Rate]]:
    if not isinstance(who, str):
        who = visitor(who.user.pk, who.META.get("REMOTE_ADDR", ""))
    # Keyed, so that Redis does not show who is talking in a private chat.
    key = salted_hmac(f"limit {name}", who, algorithm="sha256").hexdigest()[:32]
    return [(f"limit:{key}:{rate.seconds}", rate) for rate in settings.RATE_LIMITS[name]]
