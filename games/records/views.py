"""The story, profiles and downloads."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.access import Viewer
from games.pages.frame.base import carry_out, game_view, look_at, number_in, render_page, require
from games.records import best_player
from games.records.export_html import export_html
from games.records.export_json import export_json
from games.records.profiles import profile_context
from games.records.story import story_for
from games.snapshot import snapshot
from mafiasite import limits
from mafiasite.accounts.models import User
from mafiasite.downloads import Download


def site_of(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").removesuffix("/")


@require_safe
@game_view
def story(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    told = story_for(viewer)
    require(told)
    context = {"tab": "story", "story": told, "acclaim": best_player.acclaim_for(viewer)}
    return render_page(request, viewer, "records/story.html", context)


@require_POST
@game_view
def name_best(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    seat = number_in(request.POST.get("seat"))
    return carry_out(request, viewer, lambda move: best_player.name_best(move, seat))


@require_safe
@never_cache
@snapshot()
def profile(request: HttpRequest, name: str) -> HttpResponse:
    # PostgreSQL refuses to look for a NUL.
    require("\0" not in name)
    person = get_object_or_404(User.objects.named(name))
    return render(request, "records/profile.html", profile_context(request, person))


@require_safe
@never_cache
def download_json(request: HttpRequest, slug: str) -> Download:
    limits.spend("download", request)
    # A few photos would make the file too large to check or to give to a script.
    wanted = request.GET.get("pictures") == "yes"
    parts = export_json(look_at(request, slug), site_of(request), with_pictures=wanted)
    # Named for the slug, which the route holds to ASCII letters, digits and dashes.
    return Download(parts, "application/json", f"{slug}.json")


@require_safe
@never_cache
def download_html(request: HttpRequest, slug: str) -> Download:
    limits.spend("download", request)
    parts = export_html(look_at(request, slug), site_of(request))
    return Download(parts, "text/html; charset=utf-8", f"{slug}.html")
