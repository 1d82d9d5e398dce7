"""A picture's address, the text that puts it in a post, and its HTML."""

import re
from typing import TypedDict
from uuid import UUID

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Picture
from games.pictures.limits import LONGEST_ALT

ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Users' text cannot match, since its angle brackets were escaped when it was posted.
_IMAGE = re.compile(rf'<img class="[a-z]+" src="/pictures/({ID})/')
_NO_ALT = "A picture"


class Shown(TypedDict):
    """All that it takes to draw one."""

    id: str
    width: int
    height: int
    animated: bool
    alt: str


def shown(picture: Picture, alt: str) -> Shown:
    return Shown(
        id=str(picture.pk),
        width=picture.width,
        height=picture.height,
        animated=picture.animated,
        alt=" ".join(alt.replace("\0", "").split())[:LONGEST_ALT],
    )


def address(picture_id: UUID | str) -> str:
    return f"/pictures/{picture_id}/"


def typed(picture: Picture, alt: str) -> str:
    """As Markdown. Marks that could end the description early are left out of it."""
    words = shown(picture, re.sub(r"[][\\`<>]", " ", alt))["alt"]
    return f"![{words or _NO_ALT}]({address(picture.pk)})"


def html(picture: Shown, url: str = "") -> SafeString:
    """A link to the full copy. An animation stands still for those who ask for less motion."""
    url = url or address(picture["id"])
    image = format_html(
        '<img class="picture" src="{}" alt="{}" width="{}" height="{}" loading="lazy">',
        url if picture["animated"] else f"{url}small/",
        picture["alt"] or _NO_ALT,
        picture["width"],
        picture["height"],
    )
    if picture["animated"]:
        still = '<picture><source media="(prefers-reduced-motion)" srcset="{}small/">{}</picture>'
        image = format_html(still, url, image)
    return format_html('<a href="{}">{}</a>', url, image)


def ids_in(markup: str) -> set[str]:
    return set(_IMAGE.findall(markup))
