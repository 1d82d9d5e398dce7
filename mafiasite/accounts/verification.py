"""An address that a user types reaches `User.email` only by its link being followed.

So nothing else that sends mail needs to ask whether an address is proved.
"""

import re

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from mafiasite import limits
from mafiasite.accounts.models import AccountMail, UnprovedAddress, User

# The session's note of someone who gave the right password, and is not let in yet.
WAITING = "waiting_for_mail"


def keeps_out(user: User) -> bool:
    """Only accounts made under verification: turning it on locks out nobody who is playing."""
    waiting = UnprovedAddress.objects.filter(user=user, new_account=True)
    return settings.VERIFY_EMAIL and waiting.exists()


def awaited_by(request: HttpRequest) -> UnprovedAddress | None:
    """The address of the account whose password this browser gave, if it was not let in."""
    user_id, password = request.session.get(WAITING, (None, ""))
    row = UnprovedAddress.objects.filter(user_id=user_id, user__is_active=True).first()
    return row if row and password == row.user.get_session_auth_hash() else None


def count_mail(email: str) -> None:
    """Before whatever queues one. Most servers put ann+1@ and ann+2@ in one mailbox."""
    if settings.MAIL_ENABLED:
        limits.spend("mail", re.sub(r"\+[^@]*@", "@", email))


@transaction.atomic
def ask(user: User, email: str, *, new_account: bool = False) -> None:
    UnprovedAddress.objects.update_or_create(
        user=user,
        defaults={"email": email, "refused": False},
        create_defaults={"email": email, "new_account": new_account},
    )
    if settings.MAIL_ENABLED:
        AccountMail.objects.queue(email, user)


@transaction.atomic
def set_email(user: User, email: str) -> None:
    user.email = email
    user.save(update_fields=["email"])
    give_up(user)
    EmailAddress.objects.filter(user=user).delete()  # allauth's copy of an earlier one.


@transaction.atomic
def give_up(user: User) -> None:
    UnprovedAddress.objects.filter(user=user).delete()
    AccountMail.objects.filter(user=user).delete()
