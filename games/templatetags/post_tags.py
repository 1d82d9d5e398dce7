"""A post as every page shows it. As a template, fifty of them took half of a page's time."""

from collections.abc import Iterable
from datetime import tzinfo
from html import escape

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from games.access import THREAD
from games.models import Post
from games.templatetags.game_tags import hue, when

register = template.Library()

_NOTICE, _HOST = Post.Kind.NOTICE.value, Post.Kind.HOST.value
# Without JavaScript, only the focus can bring a page down to its first unread post.
_FOCUS = '<noscript><span tabindex="-1" autofocus></span></noscript>'
# A post is the same for every reader, so its buttons send a form that the page has.
_OWN_TOOL = 'class="for-members" form="post-tools"'


@register.simple_tag
def posts_html(
    posts: Iterable[Post], slug: str, room_key: str, first_unread: int, start: str
) -> SafeString:
    parts, zone = [], timezone.get_current_timezone()
    for post in posts:
        if post.number == first_unread:
            focus = _FOCUS if start == "unread" else ""
            parts.append(f'<p class="unread-line" id="unread">New{focus}</p>')
        parts.append(post_html(post, slug, room_key, zone))
    return mark_safe("".join(parts))  # noqa: S308


@register.simple_tag
def post_html(post: Post, slug: str, room_key: str, zone: tzinfo | None = None) -> SafeString:
    """The same for every reader but for its time zone. The stylesheet hides others' links."""
    home, room, number = f"/games/{escape(slug)}/", escape(room_key), post.number
    classes = f"post by-{post.kind}" + f" tone-{escape(post.tone)}" * bool(post.tone)
    counted = post.counted and f'<span class="badge accent counted">{escape(post.counted)}</span>'
    footer = post.name and f"<footer>{' '.join(_links(post, home, room))}</footer>"
    return mark_safe(  # noqa: S308 - `html` was cleaned when it was stored.
        f'<article class="{classes}{"" if post.name else " aside"}" id="p{number}">\n'
        f"<header>{_byline(post, home)} {counted}\n"
        f'<a class="stamp" href="{home}rooms/{room}/{number}/">'
        f"{when(post.created_at, zone)} <span>#{number}</span></a></header>\n"
        f'<div class="prose">{post.html}</div>\n{footer}</article>\n'
    )


def _byline(post: Post, home: str) -> str:
    name = escape(post.name)
    if post.kind == _NOTICE:
        return name and f"<h2>{name}</h2>"
    if post.seat is not None:
        name = f'<a href="{home}find/?seat={post.seat}" title="Only their posts">{name}</a>'
    return (
        f'<span class="avatar {hue(post.name)}" aria-hidden="true">{escape(post.name[:1].upper())}'
        f'</span><strong class="author">{name}</strong>'
        + '<span class="badge accent">Host</span>'
        * (post.kind == _HOST)
    )


def _links(post: Post, home: str, room: str) -> list[str]:
    number, links = post.number, []
    here = f"{home}rooms/{room}/"
    if not post.hidden:
        links += [
            f'<a class="for-writers" href="{here}?quote={number}#end" data-quote="{number}">'
            "Quote</a>",
            f'<button class="for-writers" data-collect="{number}" data-room="{room}"'
            ' aria-pressed="false" aria-label="Multi-quote">Multi<span>-quote</span></button>',
            f'<button {_OWN_TOOL} formaction="{home}notes/" name="keep" value="{room}:{number}">'
            "Bookmark</button>",
        ]
    links.append(
        f'<button {_OWN_TOOL} formaction="{here}{number}/unread/" data-unread'
        ' aria-label="Mark unread from here">Unread<span> from here</span></button>'
    )
    in_play = room == THREAD and post.phase_id
    if in_play:
        links.append(
            f'<a href="{home}votes/?at={number}" aria-label="Tally then">'
            "Tally<span> then</span></a>"
        )
    if post.kind != _NOTICE:
        if not post.hidden:
            links.append(f'<a class="for-players" href="{here}{number}/report/">Report</a>')
        hide = "Show again" if post.hidden else "Hide"
        links.append(f'<a class="for-hosts" href="{here}{number}/hide/">{hide}</a>')
    if in_play and post.seat is not None and not post.vote_only:
        strike = f"{home}host/activity/{post.seat}/?post={number}#p{number}"
        words = "Struck" if post.filler else "Filler?"
        links.append(f'<a class="for-strikers" href="{strike}">{words}</a>')
    return links
