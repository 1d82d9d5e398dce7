"""Who may read which saved setup."""

from django.db.models import Q, QuerySet

from games.models import Setup
from games.workshop.models import SavedSetup
from mafiasite.accounts.models import User

PUBLIC_IN_PICKER = 50
_SHARED = Q(secret=False, owner__is_active=True) & ~Q(sharing=SavedSetup.Sharing.PRIVATE)


def readable(user: User | None) -> QuerySet[SavedSetup]:
    """By someone who has the key. Site staff get no exception."""
    rows = SavedSetup.objects.select_related("owner")
    return rows.filter(_SHARED | Q(owner=user) if user else _SHARED)


def public() -> QuerySet[SavedSetup]:
    listed = readable(None).filter(sharing=SavedSetup.Sharing.PUBLIC)
    return listed.defer("source", "faults", "warnings")


def offered(user: User, key: str) -> list[Setup]:
    playable = readable(user).exclude(seats=None).defer("source", "faults", "warnings")
    near = playable.filter(Q(owner=user) | Q(key=key))
    others = public().exclude(seats=None).exclude(owner=user).exclude(key=key)
    return [
        Setup(
            slug=saved.key,
            name=f"{saved.name}, {'yours' if saved.owner == user else f'by {saved.owner}'}",
            ruleset=saved.ruleset,
            seats=saved.seats or 0,
        )
        for saved in (*near, *others[:PUBLIC_IN_PICKER])
    ]


def chosen(user: User, key: str) -> Setup | None:
    """It has no slug, so nothing in a game leads back to the workshop."""
    saved = readable(user).exclude(seats=None).filter(key=key).first()
    return Setup(source=saved.source) if saved else None
