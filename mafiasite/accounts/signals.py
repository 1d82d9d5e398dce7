"""What follows from a ban or a deletion, whichever page or command made it."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.utils import timezone

from mafiasite.accounts.models import FormerName, RetiredName, User


def connect() -> None:
    post_save.connect(_after_save, sender=User)
    post_delete.connect(_after_delete, sender=User)
    post_delete.connect(_after_former_name_goes, sender=FormerName)


def _after_save(instance: User, created: bool, **_: Any) -> None:
    if not (created or instance.is_active):
        _end_sessions(instance.pk)


def _after_delete(instance: User, **_: Any) -> None:
    _retire(instance.username)
    _end_sessions(instance.pk)


def _after_former_name_goes(instance: FormerName, **_: Any) -> None:
    _retire(instance.name)


def _retire(name: str) -> None:
    for digest in RetiredName.digests_of(name):
        RetiredName.objects.get_or_create(digest=digest)


def _end_sessions(user_id: int) -> None:
    """Django only ignores them, so they would work again once a ban was lifted."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    theirs = [row.pk for row in live if row.get_decoded().get(SESSION_KEY) == str(user_id)]
    Session.objects.filter(pk__in=theirs).delete()
