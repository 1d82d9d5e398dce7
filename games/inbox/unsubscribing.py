"""Links that stop mail without a login. They can do nothing else, so they never expire."""

from collections.abc import Iterable

from django.core import signing
from django.db import transaction
from django.urls import reverse

from games.inbox.models import Kind, Preferences
from mafiasite.accounts.models import User

SALT = "games.inbox.unsubscribe"


def unsubscribe_path(user: User, kind: str) -> str:
    token = signing.Signer(salt=SALT, sep=".").sign(f"{user.pk}.{kind}")
    return reverse("unsubscribe", args=[token])


def read_token(token: str) -> tuple[User, Kind] | None:
    try:
        user_id, kind = signing.Signer(salt=SALT, sep=".").unsign(token).split(".")
        return User.objects.get(pk=user_id), Kind(kind)
    except (signing.BadSignature, ValueError, User.DoesNotExist):
        return None


@transaction.atomic
def stop_mail(user: User, kinds: Iterable[str]) -> None:
    preferences, _ = Preferences.objects.select_for_update().get_or_create(user=user)
    preferences.mail_off = sorted({*preferences.mail_off, *kinds})
    preferences.save(update_fields=["mail_off"])
