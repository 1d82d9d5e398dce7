"""What the limits on each user share."""

import math
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.practice.models import OddsRun, Practice
from mafiasite.accounts.models import User
from rules_engine.text.words import duration

# Within this time, the same request again is a second tap or a resend, and makes nothing new.
JUST_NOW = timedelta(minutes=10)


def take_turn(user: User) -> None:
    """Locks the user's row, so that two requests at once cannot both slip under a limit."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def wait_for(rows: QuerySet[OddsRun] | QuerySet[Practice], most: int, within: timedelta) -> str:
    """How long until there may be one more of these rows; empty if there may be now."""
    now = timezone.now()
    recent = rows.filter(created_at__gt=now - within).order_by("-created_at")
    for oldest in recent.values_list("created_at", flat=True)[most - 1 : most]:
        return duration(math.ceil((oldest + within - now) / timedelta(minutes=1)) / 60)
    return ""
