from games.inbox.entries import readable
from games.inbox.models import Kind
from tests.support.cast import client_for, user


def notes(name, kind=None):
    """Oldest first."""
    return [note.text for note in readable(user(name)) if kind in {None, note.kind}][::-1]


def switch_off(name, inbox=(), mail=()):
    kept = {"inbox": {*Kind.values} - {*inbox}, "mail": {*Kind.values} - {*mail}}
    client_for(name).post("/inbox/settings/", {way: list(kinds) for way, kinds in kept.items()})
