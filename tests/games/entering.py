"""What the tests of a game before its start share."""

from games.inbox.models import Note
from games.models import Game
from tests.support.cast import NAMES, TOWN, Cast, client_for, plain, user

FIVE = ["mafia_goon", "doctor", TOWN, TOWN, TOWN]


def as_host(cast, path, **fields):
    return client_for("Gwen").post(cast.url + path, fields, follow=True)


def told(name):
    return " ".join(Note.objects.filter(user=user(name)).values_list("text", flat=True))


def open_game(setup, players, joined=0, **more):
    sent = {"title": "The Inn", "setup": setup, "players": players, **more}
    reply = client_for("Gwen").post("/host/new/", sent)
    assert reply.status_code == 302, plain(reply)
    cast = Cast.__new__(Cast)
    cast.id, cast.url, cast.names = Game.objects.get().pk, "/games/the-inn/", NAMES[:joined]
    cast.fill()
    return cast
