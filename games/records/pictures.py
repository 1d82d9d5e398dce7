"""Pictures in a saved file, which must not need the site."""

import re
from collections.abc import Iterator
from uuid import UUID

from django.urls import reverse

from games.access import Viewer
from games.access.pictures import visible_pictures
from games.models import Picture
from games.pictures import art, drawing
from games.pictures.store import read_base64
from games.records import export_shapes

_STILL = re.compile(r'<source media="\(prefers-reduced-motion\)" srcset="[^"]*">')
_AVATAR = re.compile(rf'<img class="avatar" src="/pictures/({drawing.ID})/small/"[^<>]*>')


class Embedder:
    """What the viewer may see is settled when it is made. Only the bytes are fetched later."""

    def __init__(self, viewer: Viewer) -> None:
        ids = visible_pictures(viewer).values_list("pk", flat=True)
        self._ids: dict[str, UUID | str] = {drawing.address(each): each for each in ids}
        if viewer.player and (own := art.card_art(viewer.table, viewer.player.seat)):
            self._ids[reverse("card_art", args=[viewer.game.slug])] = own["id"]
        self._faces: set[str] = set()

    def parts(self, html: str) -> Iterator[str]:
        """A picture at a time, since a page of posts can hold many megabytes of them."""
        at, html = 0, _AVATAR.sub(self._face, _STILL.sub("", html))
        for image in re.finditer(r'(<img class="[a-z]+" src=")(/[^"]*?/)(small/)?"', html):
            found = self._ids.get(image[2])
            data = read_base64(found, small=bool(image[3])) if found else ""
            yield f'{html[at : image.start()]}{image[1]}data:image/webp;base64,{data}"'
            at = image.end()
        yield html[at:]

    def _face(self, image: re.Match[str]) -> str:
        """Its bytes go in once, however many posts it stands beside. Every face is public."""
        found = image[1]
        inside = f'<use href="#face-{found}"/>'
        if found not in self._faces:
            self._faces.add(found)
            data = f"data:image/webp;base64,{read_base64(found, small=True)}"
            inside = f'<image id="face-{found}" width="1" height="1" href="{data}"/>'
        return f'<svg class="avatar" viewBox="0 0 1 1" aria-hidden="true">{inside}</svg>'


def exported(viewer: Viewer) -> Iterator[export_shapes.Picture]:
    """Those that have been shown. Which they are is settled before this returns."""
    rows = visible_pictures(viewer).exclude(use=Picture.Use.POST, post=None)
    rows = rows.exclude(post__hidden=True)
    # In an order that says nothing of when or for whom each was made.
    found = list(rows.order_by("use", "digest").values_list("pk", "use"))
    return (
        export_shapes.Picture(path=drawing.address(each), use=use, webp_base64=read_base64(each))
        for each, use in found
    )
