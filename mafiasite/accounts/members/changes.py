"""Renaming a member, and suspending them from joining games."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from mafiasite.accounts import hooks, names
from mafiasite.accounts.models import NAME_TAKEN, Claim, FormerName, User


def rename(user: User, name: str, *, show_old: bool = True) -> None:
    """Seats and posts keep the name that they have, so no vote or quote changes its meaning."""
    names.validate_name(name)
    key = names.name_key(name)
    try:
        with transaction.atomic():
            user = User.objects.select_for_update().get(pk=user.pk)
            # A member who registered under another name is given the one that was held for them.
            Claim.objects.filter(name_key=key).delete()
            if refusal := User.objects.why_taken(name, by=user):
                raise ValidationError(refusal)
            if key != user.username_key:
                FormerName.objects.update_or_create(
                    user=user,
                    name_key=user.username_key,
                    defaults={"name": user.username, "shown": show_old},
                )
            user.username = name
            user.save(update_fields=["username"])
    except IntegrityError:
        raise ValidationError(NAME_TAKEN) from None
    hooks.renamed.send(None, user=user)


def suspend(user: User, until: datetime | None, reason: str = "") -> None:
    """None lifts it."""
    user.suspended_until, user.suspension_reason = until, reason
    User.objects.filter(pk=user.pk).update(suspended_until=until, suspension_reason=reason)
    if until:
        hooks.suspended.send(None, user=user)
