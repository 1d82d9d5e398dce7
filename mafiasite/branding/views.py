from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from mafiasite.branding import colours
from mafiasite.branding.models import Branding, LogoFile, Page

# Another colour or logo has another address.
KEPT = "public, max-age=604800, immutable"


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "branding/page.html", {"page": get_object_or_404(Page, slug=slug)})


@require_safe
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    """A file of its own, since no page may have an inline style."""
    sheet = colours.stylesheet(f"#{colour}")
    return HttpResponse(sheet, content_type="text/css", headers={"Cache-Control": KEPT})


@require_safe
def logo(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """An old address, which an installed app may still have, gets today's logo."""
    is_current = Branding.objects.filter(logo=digest).exists()
    file = get_object_or_404(LogoFile, name=name)
    headers = {
        "Cache-Control": KEPT if is_current else "no-cache",
        "Content-Encoding": "identity",  # Spares it a gzip that would gain nothing.
    }
    kind = name.partition(".")[2]
    return HttpResponse(bytes(file.data), content_type=f"image/{kind}", headers=headers)
