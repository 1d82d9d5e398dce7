"""A signed cookie lists the accounts that a browser has logged in to. It opens none of them.

Names are public, so anyone can use up the tries that strangers share at a name. A known browser
has tries of its own.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from mafiasite.accounts.models import User

COOKIE = "known_browser"
LIFE = timedelta(days=400)  # Browsers keep no cookie for longer.
MOST_ACCOUNTS = 50  # A club's shared laptop, in under 2 KB.


def remember(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    marks = _marks(request)
    marks.pop(user.pk, None)
    # Not random, or a stolen session could be renewed into any number of browsers.
    marks[user.pk] = f"{_mark_of(user.password)}.{_mark_of(request.session.session_key or '')}"
    latest = list(marks.items())[-MOST_ACCOUNTS:]
    response.set_signed_cookie(
        COOKIE,
        "|".join(f"{user_id}.{mark}" for user_id, mark in latest),
        max_age=LIFE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def counted_as(request: HttpRequest, user: User | None) -> str | None:
    """Whose count this browser's tries at the account go on, or None if it is a stranger there."""
    if user is None or (mark := _marks(request).get(user.pk)) is None:
        return None
    password = mark.partition(".")[0]
    # Whoever knew an earlier password could have collected cookies, so all of those share a count.
    return f"browser {user.pk} {mark if password == _mark_of(user.password) else password}"


def owner_of(request: HttpRequest, email: str) -> User | None:
    """An account with this address that the browser has logged in to."""
    return User.objects.filter(pk__in=_marks(request), email__iexact=email).order_by("pk").first()


def _marks(request: HttpRequest) -> dict[int, str]:
    listed = request.get_signed_cookie(COOKIE, default="", max_age=LIFE) or ""
    entries = (entry.partition(".") for entry in listed.split("|") if entry)
    return {int(user_id): mark for user_id, _, mark in entries}


def _mark_of(secret: str) -> str:
    return salted_hmac(COOKIE, secret, algorithm="sha256").hexdigest()[:10]
