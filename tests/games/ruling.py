"""The ruling desk's forms, sent as a browser would."""

import re

from games.inbox.models import Note
from tests.games.repairing import agree
from tests.support.cast import TOWN, plain

DESK = "host/rulings/"
ROLES = ["mafia_goon", "mafia_goon", "doctor", "cop", "one_shot_vigilante", *[TOWN] * 4]


def send(cast, act, who="Gwen", **fields):
    return plain(cast.send(who, f"{DESK}{act}/", **fields))


def confirm(cast, act, **fields):
    return agree(cast, f"{DESK}{act}/", **fields)


def rule(cast, effect, name, **fields):
    return send(cast, "effect", kind=effect, seat=cast.seat(name), **fields)


def keys(cast):
    return re.findall(r'name="ruling" value="(\w+)"', cast.get("Gwen", DESK).content.decode())


def hold_dusk(cast):
    assert "now waits for you" in send(cast, "dusk", hold_dusk="on", dusk_limit="3 h")


def inbox(name):
    return [note.text for note in Note.objects.filter(user__username=name).order_by("pk")]


def thread(cast):
    return "\n".join(f"{post.name}\n{post.source}" for post in cast.posts())
