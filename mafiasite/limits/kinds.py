"""What kind of request has arrived, as far as its address and its size tell."""

import re
from enum import Enum, auto
from typing import Any

# A post of a few paragraphs, in any script.
SHORT_BODY = 8_000

IN_A_GAME = re.compile(r"/games/(?P<slug>[^/]+)/(?P<rest>.*)")
_PLAY = re.compile(r"|rooms/[^/]+/|vote/|nominate/|act/")
# Sent to a game by POST, but no move.
_ASKING = re.compile(r"rooms/[^/]+/(verdict|\d+/quote)/")
_PREVIEW = re.compile(rb"(?:^|&)preview=")
_PICTURE = re.compile(r"/pictures/.*|/games/[^/]+/role/art/.*")
_CATCHING_UP = re.compile(r"/games/[^/]+/live/")
_CHORE = re.compile(r"/games/[^/]+/rooms/[^/]+/\d+/read/|/inbox/count/")


class Kind(Enum):
    """Each has its own lines, so that a vote waits for no preview, and a page for no lock."""

    QUICK_MOVE = auto()
    MOVE = auto()
    FORM = auto()
    PAGE = auto()
    PICTURE = auto()
    # An open page asks for its new posts and forms.
    CATCHING_UP = auto()
    # The same, when it knows of no change or has no forms.
    LOOK = auto()
    # A report of what was read, or a count.
    CHORE = auto()


def kind_of(scope: dict[str, Any], body: bytes) -> Kind:
    path = scope["path"]
    if _CHORE.fullmatch(path):
        return Kind.CHORE
    if _CATCHING_UP.fullmatch(path):
        return Kind.LOOK if b"look=" in scope.get("query_string", b"") else Kind.CATCHING_UP
    if scope["method"] != "POST":
        return Kind.PICTURE if _PICTURE.fullmatch(path) else Kind.PAGE
    game = IN_A_GAME.fullmatch(path)
    if not game or _ASKING.fullmatch(game["rest"]) or _PREVIEW.search(body):
        return Kind.FORM
    quick = len(body) <= SHORT_BODY and _PLAY.fullmatch(game["rest"])
    return Kind.QUICK_MOVE if quick else Kind.MOVE
