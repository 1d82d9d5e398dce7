"""Adds up members' records. Always afresh from their parts, so that a sum cannot drift."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Count, Sum

from games.records.models import Part, Record, Result
from games.records.ratings import SIDES, rating

BATCH = 500
_ALIKE = ("user", "kind", "outcome", "role", "role_kind", "best", "rated_as")
_SUMS = ["played", "won", "hosted", "best", "roles"] + [
    f"{side}_{column}" for side in SIDES for column in ("played", "won", "rating")
]


@transaction.atomic
def add_up(users: Collection[int]) -> None:
    # Locked first and in order, since two games with the same players can end at once.
    ordered = sorted(users)
    for start in range(0, len(ordered), BATCH):
        batch = ordered[start : start + BATCH]
        Record.objects.bulk_create([Record(pk=user) for user in batch], ignore_conflicts=True)
        list(Record.objects.filter(pk__in=batch).select_for_update().order_by("pk").values("pk"))
        groups = defaultdict(list)
        parts = Part.objects.filter(user__in=batch).exclude(outcome=Part.Outcome.ABANDONED)
        for group in parts.values(*_ALIKE).annotate(games=Count("pk"), chances=Sum("chance")):
            groups[group["user"]].append(group)
        Record.objects.bulk_create(
            [_record(user, groups[user]) for user in batch],
            update_conflicts=True,
            update_fields=_SUMS,
            unique_fields=["user"],
        )


def _record(user: int, groups: list[Any]) -> Record:
    def total(of: str = "games", **wanted: object) -> int:
        return sum(group[of] for group in groups if wanted.items() <= group.items())

    won = Part.Outcome.WON
    record = Record(
        pk=user,
        played=total(kind=Part.Kind.PLAYED),
        won=total(outcome=won),
        hosted=total(kind=Part.Kind.HOSTED),
        best=total(best=True),
        roles=_by_role([group for group in groups if group["kind"] == Part.Kind.PLAYED]),
    )
    for side in SIDES:
        played, wins = total(rated_as=side), total(rated_as=side, outcome=won)
        setattr(record, f"{side}_played", played)
        setattr(record, f"{side}_won", wins)
        setattr(record, f"{side}_rating", rating(played, wins, total("chances", rated_as=side)))
    return record


def _by_role(groups: list[Any]) -> list[tuple[str, str, int, int]]:
    """By the role dealt, so that a promotion does not count a game twice."""
    played, won = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for group in groups:
        role = group["role"], group["role_kind"]
        played[role] += group["games"]
        won[role] += group["games"] * (group["outcome"] == Part.Outcome.WON)
    most_first = sorted(played, key=lambda role: (-played[role], role))
    return [(*role, played[role], won[role]) for role in most_first]


def take_out(instance: Result, **_: Any) -> None:
    """Staff are deleting its game."""
    users = set(instance.parts.values_list("user", flat=True))
    instance.parts.all().delete()
    add_up(users)
