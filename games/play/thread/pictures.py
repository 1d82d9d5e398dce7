"""Pictures in a post. The parser makes a link of each, and the site's own become images here."""

import re
from dataclasses import replace
from html import unescape
from typing import Any

from games.access import Viewer
from games.access.pictures import visible_pictures
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.markup import Parsed
from games.models import Game, Picture, Post
from games.pictures import drawing, store
from games.pictures.limits import MOST_IN_A_POST

Use = Picture.Use
# Only a link of plain words. One that holds a vote or a mention stays as it is, in full view.
_LINK = re.compile(rf'<a href="/pictures/(?P<id>{drawing.ID})/"[^<>]*>(?P<alt>[^<]*)</a>')
# The same words whether it exists or not.
_NOT_HERE = (
    "A picture in this post cannot be shown here: it belongs to another room, or it has been "
    "hidden or removed. Take out its line, which begins with ![, or add the picture again."
)


def with_pictures(viewer: Viewer, key: str, parsed: Parsed) -> Parsed:
    """A picture stays in its room, unless that room is public and it has been posted there."""
    wanted = [link["id"] for link in _LINK.finditer(parsed.html)]
    if not wanted:
        return parsed
    if len(wanted) > MOST_IN_A_POST:
        raise RefusedError(
            f"A post can have {MOST_IN_A_POST} pictures, and this has {len(wanted)}."
        )
    rows = visible_pictures(viewer).filter(use__in=[Use.POST, Use.OPENING], pk__in=wanted)
    found = {
        str(picture.pk): picture
        for picture in rows.exclude(post__hidden=True)
        if picture.use == Use.OPENING
        or picture.room == key
        or (picture.post_id and viewer.rooms[picture.room].audience.public)
    }
    if found.keys() != set(wanted):
        raise RefusedError(_NOT_HERE)

    def image(link: re.Match[str]) -> str:
        alt = "" if link["id"] in link["alt"] else unescape(link["alt"])
        return drawing.html(drawing.shown(found[link["id"]], alt))

    return replace(parsed, html=_LINK.sub(image, parsed.html))


def follow_post(post: Post, room: str, **_: Any) -> None:
    """Its new pictures become its own, to be read and hidden with it."""
    if ids := drawing.ids_in(post.html):
        Picture.objects.filter(pk__in=ids, use=Use.POST, room=room, post=None).update(post=post)


def follow_opening(game: Game) -> None:
    """Its new pictures become the game's, and public, as every version of its words is."""
    ids = drawing.ids_in(game.description_html)
    game.pictures.filter(pk__in=ids, use=Use.POST, post=None).update(use=Use.OPENING, room="")


def follow_step(locked: LockedGame, **_: Any) -> None:
    if locked.game.finished:
        store.forget_departed(locked.game)
