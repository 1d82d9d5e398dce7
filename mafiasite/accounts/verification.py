"""With MAFIASITE_VERIFY_EMAIL, an address reaches `User.email` only by its link being followed.

So nothing else that sends mail needs to ask whether an address is proved.
"""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse

from mafiasite import limits
from mafiasite.accounts.models import UnprovedAddress, User
from mafiasite.address import site_url

LINK_LIFE = timedelta(days=3)
# The session's note of someone who gave the right password, and is not let in yet.
WAITING = "waiting_for_mail"
# The session's note that its last link could not be mailed.
UNSENT = "link_unsent"
_SALT = "mafiasite.accounts.verification"


def keeps_out(user: User) -> bool:
    """Only accounts made under verification: turning it on locks out nobody who is playing."""
    waiting = UnprovedAddress.objects.filter(user=user, new_account=True)
    return settings.VERIFY_EMAIL and waiting.exists()


def ask(user: User, email: str) -> None:
    limits.spend("mail", email)
    row, _ = UnprovedAddress.objects.update_or_create(user=user, defaults={"email": email})
    send_link(row)


def send_link(row: UnprovedAddress) -> None:
    token = signing.dumps([row.user_id, row.proof], salt=_SALT)
    link = site_url() + reverse("account_verify", args=[token])
    context = {"link": link, "name": row.user.username, "days": LINK_LIFE.days}

    def send() -> None:
        adapter: Any = get_adapter()
        sent = adapter.try_mail("account/email/verify", row.email, context)
        if adapter.request:
            adapter.request.session[UNSENT] = not sent

    transaction.on_commit(send)


def find(token: str) -> UnprovedAddress | None:
    try:
        user_id, proof = signing.loads(token, salt=_SALT, max_age=LINK_LIFE)
    except signing.BadSignature:
        return None
    row = UnprovedAddress.objects.filter(user_id=user_id, user__is_active=True).first()
    return row if row and row.proof == proof else None


@transaction.atomic
def accept(row: UnprovedAddress) -> None:
    set_email(row.user, row.email)


def set_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    UnprovedAddress.objects.filter(user=user).delete()
    # allauth keeps its own copy, through which the old address could still reset the password.
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
