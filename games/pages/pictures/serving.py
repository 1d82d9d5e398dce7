"""A picture's bytes. One that the reader may not see answers exactly as one that does not exist."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.views.decorators.http import require_safe

from games.access import Viewer
from games.access.pictures import visible_pictures
from games.models import Picture
from games.pages.frame.base import game_view, look_at, require
from games.pictures import art, store

Use = Picture.Use
# Faces and banners are on every page, and a new one has a new address.
KEPT = "private, max-age=604800, immutable"
# The browser asks each time, so hiding a post works at once.
CHECKED = "private, no-cache"
# Like a page, it leaves no copy for the next person at this browser.
SECRET = "private, no-store"  # noqa: S105


@require_safe
def picture(request: HttpRequest, picture_id: UUID, small: bool = False) -> HttpResponse:
    columns = ("use", "room", "flipped", "game__slug", "owner__avatar")
    found = Picture.objects.filter(pk=picture_id).values_list(*columns)
    if (row := found.first()) is None:
        raise Http404
    use, room, flipped, slug, avatar = row
    caching = KEPT
    if use == Use.AVATAR:
        require(avatar == picture_id)  # Staff may have cleared it.
    else:
        viewer = look_at(request, slug)
        require(visible_pictures(viewer).filter(pk=picture_id).exists())
        if use in (Use.POST, Use.ROLE):
            public = flipped or (use == Use.POST and viewer.rooms[room].audience.public)
            caching = CHECKED if public else SECRET
    tag = f'"{picture_id}"'
    if caching != SECRET and request.headers.get("If-None-Match") == tag:
        return HttpResponseNotModified(headers={"Cache-Control": caching, "ETag": tag})
    response = _file(picture_id, small)
    response["Cache-Control"] = caching
    if caching != SECRET:
        response["ETag"] = tag
    return response


@require_safe
@game_view
def card_art(request: HttpRequest, viewer: Viewer, small: bool = False) -> HttpResponse:
    found = art.card_art(viewer.table, viewer.player.seat) if viewer.player else None
    if found is None:
        raise Http404
    return _file(found["id"], small)


def _file(picture_id: UUID | str, small: bool) -> HttpResponse:
    require(data := store.read(picture_id, small=small))
    # Naming an encoding spares it a gzip that would gain nothing.
    headers = {"Content-Encoding": "identity"}
    return HttpResponse(data, content_type="image/webp", headers=headers)
