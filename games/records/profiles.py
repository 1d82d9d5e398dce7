"""A person's record. Only finished games are read, so no running game can show through it."""

from typing import Any

from django.http import HttpRequest

from games.pages.frame.paging import page_of
from games.records.models import Part, Record
from mafiasite.accounts.models import User
from rules_engine.views import Label

PER_PAGE = 20
_OF_A_GAME = ("finished_at", "setup_name", "game__slug", "game__title", "game__verdict")


def profile_context(request: HttpRequest, person: User) -> dict[str, Any]:
    record = Record.objects.filter(user=person).first() or Record()
    columns = [field.name for field in Part._meta.fields]
    columns += [f"result__{name}" for name in _OF_A_GAME]
    parts = person.parts.select_related("result__game").only(*columns)
    newest = parts.order_by("-finished_at", "-result")
    return {
        "person": person,
        "record": record,
        "roles": [(Label(role, kind), played, won) for role, kind, played, won in record.roles],
        **{
            kind: page_of(request, newest.filter(kind=kind), PER_PAGE, kind)
            for kind in Part.Kind.values
        },
    }
