"""Who may create an account."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from mafiasite.accounts.models import Invitation


def _usable(key: str) -> QuerySet[Invitation]:
    if settings.REGISTRATION != "invitation" or not (key.isascii() and key.isprintable()):
        return Invitation.objects.none()
    return Invitation.objects.filter(key=key, used__lt=F("uses"), expires_at__gt=timezone.now())


def admits(key: str) -> bool:
    return settings.REGISTRATION == "open" or _usable(key).exists()


def use(key: str) -> bool:
    """One statement, so two people cannot both have an invitation's last place."""
    return settings.REGISTRATION == "open" or bool(_usable(key).update(used=F("used") + 1))
