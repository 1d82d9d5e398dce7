"""The site's signing key (VAPID). As a row, it is every process's, and is in every backup."""

from typing import Any

from django.apps import apps as installed
from django.apps.registry import Apps
from webpush.vapid import VAPID

from games.inbox.models import PushKey


def make_key(using: str, apps: Apps = installed, **_: Any) -> None:
    """After each migration, since a page that needs it may not write."""
    try:
        keys = apps.get_model("inbox", "PushKey").objects.using(using)
    except LookupError:  # A partial migration.
        return
    if not keys.exists():
        private, public, for_browsers = VAPID.generate_keys()
        pair = {"private": private.decode(), "public": public.decode()}
        keys.get_or_create(pk=1, defaults=pair | {"for_browsers": for_browsers})


def site_key() -> PushKey:
    return PushKey.objects.get()
