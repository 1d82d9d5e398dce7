"""What every reply says about scripts and caches, and how a request behind TLS is recognised."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy() -> str:
    """Only this site's own files: a remote image would report who reads what, and when."""
    # Older Safari does not count a socket as 'self'.
    socket = settings.SITE_URL.replace("http", "ws", 1)
    return "; ".join(
        [
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "font-src 'self'",
            "manifest-src 'self'",
            "worker-src 'self'",
            "media-src 'self' blob:",  # Table mode plays music from the host's own device.
            f"connect-src 'self' {socket}".rstrip(),
            "form-action 'self'",
            "base-uri 'none'",
            "frame-ancestors 'none'",
        ]
    )


def headers_middleware(get_response: Handler) -> Handler:
    policy = content_security_policy()

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_PROXY_SSL_HEADER:
            # An https site stands behind a proxy. One that does not say how it was reached would
            # loop for ever if we redirected, so only an outright "http" is sent to https.
            plain = request.META.get("HTTP_X_FORWARDED_PROTO") == "http"
            request.META[settings.SECURE_PROXY_SSL_HEADER[0]] = "http" if plain else "https"
        response = get_response(request)
        if settings.SECURE_PROXY_SSL_HEADER and not settings.SECURE_HSTS_SECONDS:
            # Django would send nothing, and browsers would go on obeying the last header they saw.
            response.setdefault("Strict-Transport-Security", "max-age=0")
        # Django's debug pages are made of inline styles.
        if not (settings.DEBUG and response.status_code >= 400):
            response.setdefault("Content-Security-Policy", policy)
        # Every page names its reader, so none is kept unless its view says that it may be.
        response.setdefault("Cache-Control", "no-store, private")
        if "immutable" in response["Cache-Control"]:
            # Cookies change as a thread is read, and each change would fetch every avatar again.
            del response["Vary"]
        response.setdefault("Cross-Origin-Resource-Policy", "same-origin")
        return response

    return middleware
