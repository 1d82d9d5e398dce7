"""Reset and confirmation mail, on its way through `mafiasite.outbox`."""

from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string

from mafiasite import outbox
from mafiasite.accounts import links
from mafiasite.accounts.models import AccountMail, UnprovedAddress, User
from mafiasite.outbox import Outcome


def due() -> QuerySet[AccountMail]:
    return outbox.due(AccountMail.objects.all())


def deliver() -> None:
    """Safe to run anywhere, any number at once."""
    if not settings.MAIL_ENABLED:
        return
    for email, user_id in dict.fromkeys(due().values_list("email", "user_id")[: outbox.ROUND]):
        bundle = AccountMail.objects.filter(email=email, user_id=user_id)
        if not (outbox.is_ready(bundle) and (claimed := outbox.claim(bundle)).exists()):
            continue
        if user_id is None:
            outcome = _send_reset(claimed, email)
        else:
            outcome = _send_confirmation(claimed, email, user_id)
        if outcome is Outcome.SERVER_DOWN:
            return


def _send_reset(claimed: QuerySet[AccountMail], email: str) -> Outcome | None:
    """One mail, however many accounts have the address."""
    users = list(User.objects.filter(email__iexact=email, is_active=True).order_by("pk"))
    outcome = outbox.send(claimed, partial(_reset_mail, users)) if users else None
    if outcome in {None, Outcome.SENT}:
        claimed.delete()  # No account's deletion would take this address with it.
    return outcome


def _send_confirmation(claimed: QuerySet[AccountMail], email: str, user_id: int) -> Outcome | None:
    waiting = UnprovedAddress.objects.filter(user_id=user_id, email=email, user__is_active=True)
    if (row := waiting.first()) is None:
        claimed.delete()
        return None
    outcome = outbox.send(claimed, partial(_confirmation_mail, row))
    if outcome is Outcome.REFUSED:
        waiting.update(refused=True)
    return outcome


def _reset_mail(users: list[User]) -> EmailMessage:
    context = {"links": [(user, links.reset_link(user)) for user in users], "days": links.LIFE.days}
    body = render_to_string("account/email/reset.txt", context)
    # To the address as it is stored, never as a stranger has spelt it.
    return outbox.message(users[0].email, "Reset your password", body)


def _confirmation_mail(row: UnprovedAddress) -> EmailMessage:
    context = {"user": row.user, "link": links.confirmation_link(row), "days": links.LIFE.days}
    body = render_to_string("account/email/confirm.txt", context)
    return outbox.message(row.email, "Confirm your email", body)
