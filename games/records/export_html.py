"""A game as one HTML file that needs no network and runs no script."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from django.contrib.staticfiles import finders
from django.db.models import F
from django.utils import timezone

from games.access import SIGNUP, THREAD, Viewer
from games.core.locked_game import render_for_all
from games.core.telling.tally import seat_rows, tally_context
from games.models import Post
from games.pages.start.cards import card_context
from games.play.conduct.host_log import host_acts
from games.play.thread.index import entries
from games.play.thread.rooms import OpenRoom, open_rooms
from games.records import facts
from games.records.file_links import FileLinks
from games.records.pictures import Embedder
from games.records.story import story_for
from games.templatetags.faces import Face, cleared_faces, face_of
from games.templatetags.responses import responses_html
from mafiasite.branding.colours import stylesheet
from mafiasite.branding.current import brand, site_name

# Where the page is cut to let the posts in. Escaping keeps it out of users' text.
_POSTS = "<!-- posts -->"
_SHEETS = (
    "site.css",
    "game.css",
    "thread.css",
    "composer.css",
    "cards.css",
    "prose.css",
    "post.css",
    "records.css",
)


def export_html(viewer: Viewer, site: str) -> Iterator[str]:
    """Who may read what is settled before this returns. Only the posts are fetched later."""
    game, rooms = viewer.game, open_rooms(viewer)
    links = FileLinks(site, game.get_absolute_url(), rooms)
    shown = [room for room in rooms.values() if room.last_number]
    shown.sort(key=lambda room: room.rule.key == SIGNUP)
    context = {
        "_viewer": viewer,
        "game": game,
        "about": facts.game(viewer, site),
        "slug": game.slug,
        "me": viewer.player,
        "rooms": shown,
        "now": timezone.now(),
        "index": entries(game),
        "acts": host_acts(viewer),
        "css": _css(),
        "site_name": site_name(),
    }
    if not game.in_signup:
        story = story_for(viewer)
        seats = seat_rows(viewer)
        context |= {"story": story, "seats": seats, "living": sum(seat.alive for seat in seats)}
        context |= {"openings": _openings(rooms[THREAD])}
        context |= card_context(viewer) | tally_context(viewer)
    if game.running:
        private = any(room.rule.kind != "public" for room in shown)
        context["holds_secrets"] = private or viewer.player or viewer.sees_secrets
    page = links.rewrite(render_for_all("records/export.html", **context), game.get_absolute_url())
    face = partial(face_of, game=game, cleared=cleared_faces(viewer.table))
    parts = _parts(page.split(_POSTS), shown, links, face)
    return chain.from_iterable(map(Embedder(viewer).parts, parts))


def _parts(
    frame: list[str], rooms: list[OpenRoom], links: FileLinks, face: Callable[[Post, str], Face]
) -> Iterator[str]:
    yield frame[0]
    for room, following in zip(rooms, frame[1:], strict=True):
        key = room.rule.key
        for after, through in facts.batches(room):
            rows = facts.post_rows(room, after, through).defer("source").select_related("author")
            posts = [
                (post, face(post, key), links.rewrite(post.html, room.url), _responses(post, key))
                for post in rows
            ]
            yield render_for_all("records/export_posts.html", posts=posts, key=key)
        yield following


def _responses(post: Post, key: str) -> str:
    return responses_html(post, lambda number: f"#{key}-p{number}", may=False)


def _openings(thread: OpenRoom) -> list[tuple[str, int]]:
    """Each phase's title, and the number of the notice that began it."""
    notices = facts.post_rows(thread, 0, thread.last_number).filter(tone=F("phase__kind"))
    found = notices.values_list("phase__kind", "phase__number", "number")
    return [(f"{kind.capitalize()} {nth}", number) for kind, nth, number in found]


def _css() -> str:
    sheets = [Path(str(finders.find(name))).read_text(encoding="utf-8") for name in _SHEETS]
    if (look := brand()).accent_url:
        sheets.append(stylesheet(look.accent))
    return "\n".join(sheets)
