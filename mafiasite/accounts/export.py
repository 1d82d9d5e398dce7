"""All that the site keeps about one user, as one JSON document in pieces."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from mafiasite.accounts import hooks
from mafiasite.accounts.models import UnprovedAddress, User

_FIELDS = ("username", "email", "time_zone", "date_joined", "last_login", "is_staff")
_PROFILE = ("pronouns", "about")
_SUSPENSION = ("suspended_until", "suspension_reason")
_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def export(user: User) -> Iterator[str]:
    opening = {
        "format": "mafiasite-account",
        "version": 1,
        "made_at": timezone.now(),
        "account": {name: getattr(user, name) for name in (*_FIELDS, *_PROFILE, *_SUSPENSION)},
        "unconfirmed_email": list(UnprovedAddress.objects.filter(user=user).values("email")),
    }
    yield _json(opening).removesuffix("}")
    for title, batches in chain(*hooks.answers(hooks.exporting, user=user)):
        yield f",\n{_json(title)}: ["
        for number, rows in enumerate(filter(None, batches)):
            yield ("," if number else "") + ",".join(f"\n {_json(row)}" for row in rows)
        yield "]"
    yield "}\n"
