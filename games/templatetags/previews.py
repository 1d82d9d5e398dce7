"""The card that Discord and other sites draw for a link to a game."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.utils.html import format_html_join

from games.models import Game, Picture
from games.pictures import art, drawing
from mafiasite.branding.current import brand

register = template.Library()


@register.simple_tag(takes_context=True)
def link_preview(context: template.RequestContext, game: Game, *, invited: bool = False) -> str:
    """The same for every reader, and from the game's row alone.

    It names no phase or count, since a card is kept long after it was drawn.
    """
    if game.unlisted and not invited:
        return ""
    request = context.request
    site = settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
    about = f"A game of Mafia for {game.size_text} players · {game.setup_name}"
    name, icon = brand().name, site + brand().icon_url
    if invited:  # Its banner is for those who have accepted.
        return _tags(name, game.title, f"You are invited. {about}", site + request.path, icon, "")
    banner = art.art_of(game, Picture.Use.BANNER)
    picture = site + drawing.address(banner["id"]) if banner else ""
    stage = "Sign-ups to come" if game.queued_at else Game.Status(game.status).label
    about = f"{game.verdict if game.finished else stage}. {about}"
    return _tags(name, game.title, about, site + game.get_absolute_url(), icon, picture)


@lru_cache(maxsize=512)
def _tags(site: str, title: str, about: str, url: str, icon: str, banner: str) -> str:
    tags = [
        ("property", "og:type", "website"),
        ("property", "og:site_name", site),
        ("property", "og:title", title),
        ("property", "og:description", about),
        ("property", "og:url", url),
        ("property", "og:image", banner or icon),
        ("name", "twitter:card", "summary_large_image" if banner else "summary"),
    ]
    return format_html_join("", '<meta {}="{}" content="{}">', tags)
