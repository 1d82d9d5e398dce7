from typing import Any

from django.http import HttpRequest, HttpResponse

from games.access import Viewer
from games.pages.frame.base import NOT_ACCEPTED, render_page
from games.play.thread.rooms import OpenRoom


def render_tool(
    request: HttpRequest,
    viewer: Viewer,
    tool: str,
    context: dict[str, Any],
    *,
    rooms: dict[str, OpenRoom] | None = None,
    accepted: bool = True,
) -> HttpResponse:
    context = {"tab": "reread", "tool": tool, **context}
    status = 200 if accepted else NOT_ACCEPTED
    return render_page(request, viewer, f"reading/{tool}.html", context, rooms=rooms, status=status)
