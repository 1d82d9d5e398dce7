"""Keeps other sites' pages from opening a socket with a player's cookies."""

from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from mafiasite.address import origin_of


class SameOriginOnly:
    """Channels' own validator compares host names, so it admits a page on any other port."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        application: Any = self.application if _is_same_origin(scope) else WebsocketDenier.as_asgi()
        await application(scope, receive, send)


def _is_same_origin(scope: dict[str, Any]) -> bool:
    headers = dict(scope.get("headers", ()))
    origin = origin_of(headers.get(b"origin", b"").decode("latin-1"))
    if origin is None:
        return False
    if origin == settings.SITE_URL:
        return True
    host = headers.get(b"host", b"").decode("latin-1")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    # Behind a proxy that ends TLS, the socket arrives here in the clear.
    secure = settings.SITE_URL.startswith("https:") or scope.get("scheme") == "wss"
    return origin == origin_of(f"{'https' if secure else 'http'}://{host}")
