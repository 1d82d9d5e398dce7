"""Tells the operator when the site starts with a secret key that it has not run with before."""

import os

from django.conf import settings
from django.utils.crypto import salted_hmac

from mafiasite.models import KnownKey


def note_key() -> str | None:
    """Returns a warning the first time that a key takes another's place."""
    fingerprint = salted_hmac("known key", "", algorithm="sha256").hexdigest()
    _, new = KnownKey.objects.get_or_create(fingerprint=fingerprint)
    if not new or KnownKey.objects.count() == 1:
        return None
    place = settings.DATA_DIR / "secret_key"
    cause = f"The site's secret key was lost or changed, and {place} holds a new one."
    if os.environ.get("MAFIASITE_SECRET_KEY"):
        cause = "MAFIASITE_SECRET_KEY is not the secret key that this site had."
    return (
        f"{cause} Games are unharmed, but everyone is logged out, and links in mail that was "
        "already sent no longer work. To undo that, put the old key back and restart."
    )
