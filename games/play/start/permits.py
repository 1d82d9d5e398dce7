"""Asking the staff for leave to host."""

from datetime import timedelta

from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import HostingPermit
from mafiasite.accounts.models import User

ASK_AGAIN_AFTER = timedelta(days=7)


def may_ask(permit: HostingPermit | None) -> bool:
    if permit is None:
        return True
    declined = permit.standing == HostingPermit.Standing.DECLINED
    return declined and permit.changed_at + ASK_AGAIN_AFTER <= timezone.now()


def ask(user: User, words: str) -> None:
    if not may_ask(HostingPermit.objects.filter(user=user).first()):
        raise RefusedError("You have asked already.")
    fresh = {"standing": HostingPermit.Standing.ASKED, "answer": "", "changed_at": timezone.now()}
    HostingPermit.objects.update_or_create(user=user, defaults=fresh | {"request": words})
