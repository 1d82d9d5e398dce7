"""Keeps sites that share a Redis apart. Its pub/sub ignores the database number."""

import hmac
from collections.abc import Mapping
from urllib.parse import urlsplit


def database_number(url: str) -> int:
    """Raises `ValueError` for a bad port too, which would otherwise first fail at a login."""
    parts = urlsplit(url)
    _ = parts.port
    return int(parts.path.strip("/") or 0)


def site_prefix(secret_key: str, database: Mapping[str, object], redis_database: int) -> str:
    """The same in all of a site's processes.

    The key alone would not do, since a copy restored from a backup has the same one.
    """
    site = repr([redis_database, *(str(database.get(part)) for part in ("HOST", "PORT", "NAME"))])
    return "mafiasite-" + hmac.digest(secret_key.encode(), site.encode(), "sha256").hex()[:16]
