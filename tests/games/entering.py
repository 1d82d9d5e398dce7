"""What the tests of a game before its start share."""

from games.inbox.models import Note
from tests.support.cast import TOWN, client_for, user

FIVE = ["mafia_goon", "doctor", TOWN, TOWN, TOWN]


def as_host(cast, path, **fields):
    return client_for("Gwen").post(cast.url + path, fields, follow=True)


def told(name):
    return " ".join(Note.objects.filter(user=user(name)).values_list("text", flat=True))
