"""The host's repair forms, sent as a browser would."""

import re

from tests.support.cast import plain


def seat_page(cast, name):
    return f"host/repair/seat/{cast.seat(name)}/"


def agree(cast, path, **fields):
    """Sends a form, and says yes to its question. Returns the question."""
    asked = cast.send("Gwen", path, **fields)
    token = re.search(r'name="agreed" value="(\w+)"', asked.content.decode())
    assert token, plain(asked)
    assert cast.send("Gwen", path, agreed=token[1], **fields).redirect_chain
    return plain(asked)
