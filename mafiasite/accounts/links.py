"""The links that reset a password and confirm an address. They are signed, and never stored.

None is built from a request, whose Host header the person asking chooses.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36

from mafiasite.accounts.models import UnprovedAddress, User
from mafiasite.address import site_url

LIFE = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
_CONFIRMATION_SALT = "mafiasite.accounts.verification"


class _ResetKeys(PasswordResetTokenGenerator):
    """A key dies with a login, a new password or a new address."""

    key_salt = "mafiasite.accounts.reset"


def reset_link(user: User) -> str:
    parts = [int_to_base36(user.pk), _ResetKeys().make_token(user)]
    return site_url() + reverse("account_reset_password_from_key", args=parts)


def user_to_reset(uidb36: str, key: str) -> User | None:
    try:
        user = User.objects.filter(pk=base36_to_int(uidb36), is_active=True).first()
    except ValueError:
        return None
    return user if _ResetKeys().check_token(user, key) else None


def confirmation_link(row: UnprovedAddress) -> str:
    token = signing.dumps([row.user_id, row.proof], salt=_CONFIRMATION_SALT)
    return site_url() + reverse("account_verify", args=[token])


def address_to_confirm(token: str) -> UnprovedAddress | None:
    try:
        user_id, proof = signing.loads(token, salt=_CONFIRMATION_SALT, max_age=LIFE)
    except signing.BadSignature:
        return None
    row = UnprovedAddress.objects.filter(user_id=user_id, user__is_active=True).first()
    return row if row and row.proof == proof else None
