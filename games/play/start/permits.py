"""Asking the staff for leave to host, and their answer."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.core import hooks
from games.core.refusals import RefusedError
from games.models import HostingPermit
from mafiasite.accounts.models import User

ASK_AGAIN_AFTER = timedelta(days=7)
_ANSWERS = {
    HostingPermit.Standing.APPROVED.value: "The staff have approved you, so you can host a game.",
    HostingPermit.Standing.DECLINED.value: "The staff have not approved you as a host.",
}


def may_ask(permit: HostingPermit | None) -> bool:
    if permit is None:
        return True
    declined = permit.standing == HostingPermit.Standing.DECLINED
    return declined and permit.changed_at + ASK_AGAIN_AFTER <= timezone.now()


@transaction.atomic
def ask(user: User, words: str) -> None:
    if not may_ask(HostingPermit.objects.filter(user=user).first()):
        raise RefusedError("You have asked already.")
    fresh = {"standing": HostingPermit.Standing.ASKED, "answer": "", "changed_at": timezone.now()}
    HostingPermit.objects.update_or_create(user=user, defaults=fresh | {"request": words})
    staff = User.objects.filter(is_staff=True).values_list("pk", flat=True)
    hooks.site_news.send(None, users=staff, kind="staff", text=f"{user} asks to host games.")


@transaction.atomic
def answer(permit: HostingPermit) -> None:
    """Saves what the staff have decided, and tells the member."""
    permit.changed_at = timezone.now()
    permit.save()
    if text := _ANSWERS.get(permit.standing):
        text += f" They wrote: “{permit.answer}”" if permit.answer else ""
        hooks.site_news.send(None, users=[permit.user_id], kind="host", text=text)
