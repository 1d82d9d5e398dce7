"""Where the site is reached."""

import socket
import struct
from pathlib import Path
from urllib.parse import urlsplit

import idna
from django.conf import settings
from django.http.request import split_domain_port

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
    host = f"[{parts.hostname}]" if ":" in parts.hostname else ascii_host(parts.hostname)
    if not (host and split_domain_port(host)[0]):
        return None
    suffix = "" if port in {None, DEFAULT_PORTS[parts.scheme]} else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def ascii_host(name: str) -> str | None:
    """A name as browsers send it: `mäfia.example` is `xn--mfia-loa.example`."""
    try:
        return name if name.isascii() else idna.encode(name, uts46=True).decode()
    except idna.IDNAError:
        return None


def container_gateway(routes: Path = Path("/proc/net/route")) -> list[str]:
    """The address from which Docker delivers whatever its own machine sends to a published port."""
    rows = (line.split() for line in routes.read_text().splitlines()[1:])
    defaults = (int(gateway, 16) for _, to, gateway, *_ in rows if not int(to, 16))
    return [socket.inet_ntoa(struct.pack("=I", gateway)) for gateway in defaults if gateway]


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
