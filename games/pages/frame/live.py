"""Brings an open page up to date: the posts after its last, and the parts around them."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.access import SIGNUP, Viewer
from games.access.rights import may_cut_short
from games.pages.clock.forms import ExtendForm
from games.pages.dashboard.overview import desk_context
from games.pages.frame.base import game_view, number_in, require, way_back
from games.pages.frame.context import page_context
from games.pages.frame.onlookers import looks_on
from games.pages.rulings.acts import rulings_context
from games.pages.seats.seat_pages import place_context
from games.pages.spectators.secrets import secrets_context
from games.pages.start.cards import card_context, rules_context
from games.pages.thread.rooms import composer_context
from games.play.spectators.gallery import conversations_context
from games.play.thread.responses import for_open_pages, responded_since
from games.play.thread.rooms import PAGE_SIZE, open_rooms, posts_between, rewritten_since


@require_safe
@game_view
def live(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    key, tab = request.GET.get("room", ""), request.GET.get("tab", "")
    require(not key or key in viewer.rooms)
    rooms = open_rooms(viewer)
    regions = ["status", "tabs", "move", "tally", "players"]
    context = {"tab": tab, "room_key": key, "here": way_back(request, viewer)}
    extra, posts, rewritten, responded = {}, [], [], []
    if key:
        regions.append("lock")
        extra = composer_context(viewer, key)
        if (after := number_in(request.GET.get("after"))) is not None:
            posts = posts_between(rooms[key], after, after + PAGE_SIZE)
        rewritten = rewritten_since(rooms[key], number_in(request.GET.get("revision")))
        first, last = (number_in(request.GET.get(end)) or 0 for end in ("first", "last"))
        count = number_in(request.GET.get("responded"))
        responded = responded_since(rooms[key], count, first, last)
    elif tab == "place":
        regions.append("place")
        extra = place_context(viewer)
    elif tab == "secrets" and not viewer.game.in_signup and (viewer.player or viewer.informed):
        regions.append("secrets")
        extra = secrets_context(viewer, rooms, QueryDict(urlsplit(context["here"]).query))
    elif tab == "messages":
        regions.append("conversations")
        extra = conversations_context(viewer, rooms)
    elif tab == "role" and viewer.player:
        regions.append("card")
        extra = card_context(viewer)
    elif viewer.moderates and context["here"] == reverse("host_rulings", args=[viewer.game.slug]):
        regions += ["rulings", "night_buttons", "night_hold"]
        extra = rulings_context(viewer)
    elif tab == "host" and viewer.host:
        regions += ["host_tasks", "clock", "extend", "desk"]
        extra = desk_context(viewer, rooms)
        extra["extend_form"] = ExtendForm(may_shorten=may_cut_short(viewer))
    if viewer.game.in_signup and (key == SIGNUP or tab == "rules"):
        regions.append("rules_post" if key else "rules")
        extra |= rules_context(viewer)
    if number_in(request.GET.get("opening")) not in (None, viewer.game.opening_revision):
        regions.append("opening")
    page = page_context(viewer, rooms) | context | extra

    def html(template: str, **more: object) -> str:
        return render_to_string(f"games/{template}.html", page | more, request)

    return JsonResponse(
        {
            "now": timezone.now(),
            "status": viewer.game.status,
            "phase": viewer.game.turn,
            "redealt": viewer.game.redealt,
            "standing": page["standing_key"],
            "onlooker": looks_on(viewer, key),
            "names": page.get("names", []),
            "mood": page["mood"],
            "number": page.get("thread_number", 0),
            "posts": [
                {"number": post.number, "html": html("thread/post", post=post)} for post in posts
            ],
            "rewritten": [
                {"number": p.number, "html": html("thread/post", post=p)} for p in rewritten
            ],
            "revision": row.revision if key and (row := rooms[key].row) else 0,
            "responses": for_open_pages(responded, viewer.game.slug, key),
            "responded": row.responded if key and (row := rooms[key].row) else 0,
            "reacts": page.get("may_react", False),
            "opening": viewer.game.opening_revision,
            "more": len(posts) == PAGE_SIZE,
            "regions": {region: html(f"regions/{region}") for region in regions},
        }
    )
