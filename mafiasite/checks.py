"""Explains a bad configuration as the site starts, instead of as a game goes wrong."""

import ipaddress
import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.http.request import split_domain_port

Problems = Iterator[checks.CheckMessage]

ONE_PROCESS = (
    "Without Redis, live updates and rate limits do not cross processes. "
    "Run one web process, or set REDIS_URL for all of them."
)
SHORTEST_KEY = 32
PREFIX = "MAFIASITE_"
VARIABLES = (
    *("ALLOWED_HOSTS", "COMPOSE", "DATA_DIR", "DEBUG", "HSTS_DAYS", "HSTS_SCOPE", "MAIL_FROM"),
    *("PICTURES_MB", "PUSH_SERVICES", "RATE_LIMITS", "REGISTRATION", "SECRET_KEY", "URL"),
    *("VERIFY_EMAIL", "WEB_PROCESS", "DISCORD_HOSTS"),
    *("DISCORD_CLIENT_ID", "DISCORD_SECRET"),
    *("OIDC_CLIENT_ID", "OIDC_ISSUER", "OIDC_NAME", "OIDC_SECRET"),
)


def configuration(**_: Any) -> list[checks.CheckMessage]:
    return [*_ignored(), *_processes(), *_proxies(), *_mail(), *_exposure()]


def _ignored() -> Problems:
    """A misspelt MAFIASITE_REGISTRATION would otherwise leave the site open, in silence."""
    for name in sorted(os.environ):
        if name.startswith(PREFIX) and (rest := name.removeprefix(PREFIX)) not in VARIABLES:
            close = get_close_matches(rest, VARIABLES, 1)
            yield checks.Warning(
                f"{name} is not a setting, so it does nothing.",
                hint=f"Did you mean {PREFIX}{close[0]}?" if close else "See docs/self-hosting.md.",
                id="mafiasite.W008",
            )
    for host in settings.ALLOWED_HOSTS:
        if host != "*" and split_domain_port(host) != (host.lower(), ""):
            yield checks.Warning(
                f"MAFIASITE_ALLOWED_HOSTS has {host!r}, which no request will ever match.",
                hint="Give bare names, such as www.example.org, with no https:// and no port.",
                id="mafiasite.W009",
            )
    key = os.environ.get("MAFIASITE_SECRET_KEY", "")
    if key.startswith("$") and key.lstrip("$") not in os.environ:
        yield checks.Warning(
            "MAFIASITE_SECRET_KEY begins with $, so it is read as a variable's name, and the key "
            "in the data folder is used instead.",
            hint="Give a key that begins with a letter or a digit.",
            id="mafiasite.W010",
        )


def _processes() -> Problems:
    workers = os.environ.get("WEB_CONCURRENCY", "1")
    if workers.isdecimal() and int(workers) > 1 and not settings.REDIS_URL:
        yield checks.Error(
            f"WEB_CONCURRENCY asks for {workers} web processes, and there is no Redis.",
            hint=ONE_PROCESS,
            id="mafiasite.E001",
        )
    if settings.REDIS_URL and "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        yield checks.Warning(
            "REDIS_URL is set, and the database is SQLite.",
            hint="Every process must share MAFIASITE_DATA_DIR on a local disk, or each will have "
            "games of its own. Set DATABASE_URL to use PostgreSQL.",
            id="mafiasite.W001",
        )


def _proxies() -> Problems:
    for proxy in settings.TRUSTED_PROXIES:
        try:
            everyone = proxy == "*" or ipaddress.ip_network(proxy).prefixlen == 0
        except ValueError:
            yield checks.Warning(
                f"FORWARDED_ALLOW_IPS has {proxy!r}, which no proxy will ever match.",
                hint="Give addresses or networks, such as 10.0.0.2,172.18.0.0/16, and no names.",
                id="mafiasite.W002",
            )
            continue
        if everyone:
            yield checks.Warning(
                "FORWARDED_ALLOW_IPS trusts everyone, so a visitor can choose their own address "
                "and escape the rate limits.",
                hint="Name only your proxy's address.",
                id="mafiasite.W003",
            )


def _mail() -> Problems:
    if settings.VERIFY_EMAIL and not settings.MAIL_ENABLED:
        yield checks.Error(
            "MAFIASITE_VERIFY_EMAIL is on, and the site cannot send mail, so nobody could join.",
            hint="Set EMAIL_URL, or turn verification off.",
            id="mafiasite.E002",
        )
    if not (settings.MAIL_ENABLED and _is_public()):
        return
    if "." not in settings.DEFAULT_FROM_EMAIL.partition("@")[2]:
        yield checks.Warning(
            f"Mail would come from {settings.DEFAULT_FROM_EMAIL}, which most servers refuse.",
            hint="Set MAFIASITE_MAIL_FROM to an address at your own domain.",
            id="mafiasite.W004",
        )
    if ".console." in settings.EMAIL_BACKEND:
        yield checks.Warning(
            "EMAIL_URL prints mail into the log, with its password reset links.",
            hint="Use a mail server: smtp+tls://user:password@host:587.",
            id="mafiasite.W005",
        )


def _exposure() -> Problems:
    if settings.DEBUG and settings.SITE_URL.startswith("https:"):
        yield checks.Error(
            "MAFIASITE_DEBUG is on for a public site. Its error pages can show roles to anyone.",
            hint="Unset MAFIASITE_DEBUG.",
            id="mafiasite.E003",
        )
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        yield checks.Warning(
            "The secret key is short enough to guess, and it signs password reset links.",
            hint="Unset MAFIASITE_SECRET_KEY to have one made, or give 50 random characters.",
            id="mafiasite.W006",
        )
    if _is_public() and settings.SITE_URL.startswith("http:"):
        yield checks.Warning(
            f"{settings.SITE_URL} sends passwords and roles in the clear.",
            hint="Put a proxy that ends TLS in front, and give MAFIASITE_URL its https address.",
            id="mafiasite.W007",
        )


def _is_public() -> bool:
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".localhost", ".home.arpa"))
