from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from mafiasite.accounts import known_browsers, sessions

Handler = Callable[[HttpRequest], HttpResponse]


def time_zone_middleware(get_response: Handler) -> Handler:
    """Show times, and read typed ones, in the user's own zone. Visitors get UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if request.user.is_authenticated else None):
            return get_response(request)

    return middleware


def renewal_middleware(get_response: Handler) -> Handler:
    """Once a day, gives a browser in use its full term again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        is_due = isinstance(session, sessions.SessionStore) and session.is_due
        # A shared cache would hand the cookies to the next visitor.
        is_shared = "public" in response.get("Cache-Control", "")
        if is_due and not is_shared and request.user.is_authenticated and session.session_key:
            sessions.renew(session.session_key, response)
            known_browsers.remember(request, response, request.user)
        return response

    return middleware
