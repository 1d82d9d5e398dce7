"""Reading settings from the environment, with a plain word for each that makes no sense."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def listed(name: str) -> list[str]:
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isascii() and text.isdecimal()):
        raise ImproperlyConfigured(f"{name} must be a whole number. It is {text!r}.")
    return int(text)


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    text = os.environ.get(name, "").strip().lower() or choices[0]
    if text not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}. It is {text!r}.")
    return text


@contextmanager
def reading_url(name: str, url: str, example: str) -> Iterator[None]:
    """A parser's own complaint names no setting, and can quote part of a password."""
    try:
        if _password_was_cut(url):
            raise ValueError
        yield
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            f"{name} must look like {example}, or be unset. "
            "Percent-encode any of # / ? @ [ ] in a password."
        ) from None


def _password_was_cut(url: str) -> bool:
    """A bare / ? or # ends the host, so `user:12/34@host` would read as port 12 of `user`."""
    parts = urlsplit(url)
    # After a database's name, an option's value may hold an @, as in `/mafia?user=me@server`.
    query = re.sub("=[^&]*", "", parts.query) if parts.path else parts.query
    return "@" in parts.path + query + parts.fragment


def switch(name: str) -> bool:
    """A misspelt "true" must not quietly leave a safeguard off."""
    yes = ("true", "yes", "on", "1")
    return one_of(name, "false", "no", "off", "0", *yes) in yes


def hosts(name: str, default: list[str]) -> list[str]:
    """Names such as `a.example`, `a.example:8443` or `*.a.example`. `off` gives none."""
    names = [each.lower() for each in listed(name)]
    if names == ["off"]:
        return []
    for each in names:
        if not re.fullmatch(r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+(:[0-9]+)?", each):
            raise ImproperlyConfigured(
                f"{name} must list hosts, such as push.example.org, or be off. It has {each!r}."
            )
    return names or default
