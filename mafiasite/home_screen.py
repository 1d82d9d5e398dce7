"""What lets a phone install the site. All of it is the same for everyone."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from mafiasite.branding.current import brand

# A browser would otherwise ask for the worker again with every page.
_kept_an_hour = cache_control(public=True, max_age=60 * 60)


@require_safe
@_kept_an_hour
def manifest(request: HttpRequest) -> HttpResponse:
    look = brand()
    files = {512: look.icon_url} if look.logo else {n: static(f"icon-{n}.png") for n in (192, 512)}
    icons = [
        {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, url in files.items()
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": look.name,
        "description": "Play-by-post Mafia",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#141215",
        "theme_color": "#141215",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@_kept_an_hour
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: it must lie at the root, and change when the offline page does."""
    edition = sha256(_offline_page().encode()).hexdigest()[:12]
    script = render_to_string("home_screen/worker.js", {"edition": edition, "brand": brand()})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """Drawn without the request, so the copy that a browser keeps can name nobody."""
    return render_to_string("home_screen/offline.html", {"brand": brand()})
