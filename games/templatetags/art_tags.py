"""The host's pictures on a game's pages."""

from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game, Picture
from games.pictures import art, drawing
from games.pictures.limits import CHOOSER

register = template.Library()


@register.simple_tag
def banner(game: Game) -> str:
    found = art.art_of(game, Picture.Use.BANNER)
    if found is None:
        return ""
    return format_html(
        '<img class="banner" src="{}small/" alt="{}" width="{}" height="{}">',
        *(drawing.address(found["id"]), found["alt"], found["width"], found["height"]),
    )


@register.simple_tag(takes_context=True)
def card_art(context: template.Context) -> str:
    """At one address for every player, so that nobody can prove a role by naming its art's."""
    viewer = context.get("_viewer")
    found = art.card_art(viewer.table, viewer.player.seat) if viewer and viewer.player else None
    if viewer is None or found is None:
        return ""
    url = reverse("card_art", args=[viewer.game.slug])
    return format_html("<p>{}</p>", drawing.html(found, url))


@register.simple_tag
def picture_chooser(element_id: str) -> str:
    return format_html('<input type="file" name="picture" id="{}"{}>', element_id, flatatt(CHOOSER))


@register.filter
def picture(found: drawing.Shown) -> str:
    return drawing.html(found)
