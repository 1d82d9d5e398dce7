"""Where the site is reached."""

from urllib.parse import urlsplit

from django.conf import settings

DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str | None:
    """Spell an address as a browser's Origin header does; None if it is not a bare web address."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
        return None
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    suffix = "" if port in {None, DEFAULT_PORTS[parts.scheme]} else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def site_url() -> str:
    """The base for links made outside a request: MAFIASITE_URL, or where `serve` last listened."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    try:
        return str((settings.DATA_DIR / "address").read_text())
    except FileNotFoundError:
        return "http://127.0.0.1:8000"


def remember_address(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)
