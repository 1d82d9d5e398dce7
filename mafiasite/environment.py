"""Reading settings from the environment, with a plain word for each that makes no sense."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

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
def reading_url(name: str, example: str) -> Iterator[None]:
    """A parser's own complaint names no setting, and can quote part of a password."""
    try:
        yield
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            f"{name} must look like {example}, or be unset. "
            "Percent-encode any of # / ? @ [ ] in a password."
        ) from None


def switch(name: str) -> bool:
    """A misspelt "true" must not quietly leave a safeguard off."""
    yes = ("true", "yes", "on", "1")
    return one_of(name, "false", "no", "off", "0", *yes) in yes
