"""What the pages of the host's panel share."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import FieldError, QuestionError, RefusedError, RepeatedError
from games.pages.dashboard.menu import desk_pages
from games.pages.frame.base import ask, look_at, move_from, render_page, went_back
from games.play.thread.rooms import OpenRoom
from games.snapshot import snapshot
from mafiasite import limits

form_page = require_http_methods(["GET", "POST"])


def desk_page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    page: str,
    context: dict[str, Any],
    *,
    rooms: dict[str, OpenRoom] | None = None,
) -> HttpResponse:
    """`page` is the route of the entry to mark in the panel's menu."""

    def draw(viewer: Viewer) -> HttpResponse:
        around = {"tab": "host", "desk_page": page, "desk_pages": desk_pages(viewer)}
        return render_page(request, viewer, template, around | context, rooms=rooms)

    if request.method != "POST" or rooms:
        return draw(viewer)
    # A refused form may have met a deadline on its way, so the game is read again.
    with snapshot():
        return draw(look_at(request, viewer.game.slug))


def accepted(
    request: HttpRequest, viewer: Viewer, form: Any, action: Callable[[Move], object]
) -> bool:
    """A refusal is put on the form, so that it can be shown again as it was filled in."""
    if not form.is_valid():
        return False
    limits.spend("form", request)
    try:
        action(move_from(request, viewer))
    except RepeatedError as repeat:
        messages.info(request, str(repeat))
    except RefusedError as refusal:
        field = refusal.field if isinstance(refusal, FieldError) else None
        for fault in str(refusal).splitlines():
            form.add_error(field if field in form.fields else None, fault)
        return False
    else:
        messages.success(request, form.done)
    return True


def asked_or_accepted(
    request: HttpRequest,
    viewer: Viewer,
    form: Any,
    action: Callable[[Move], object],
    done: HttpResponse,
) -> HttpResponse | None:
    """For an action that may ask first. None if the form is to be shown again."""
    questions: list[str] = []

    def attempt(move: Move) -> None:
        try:
            action(move)
        except QuestionError as question:
            questions.append(str(question))
            raise

    if not went_back(request) and accepted(request, viewer, form, attempt):
        return done
    return ask(request, viewer, questions[0], typed=True) if questions else None


def settings_page(
    request: HttpRequest, viewer: Viewer, template: str, context: dict[str, Any]
) -> HttpResponse:
    return desk_page(request, viewer, template, "host_settings", context)


def to_settings(viewer: Viewer) -> HttpResponse:
    return redirect("host_settings", viewer.game.slug)


def sent_fields(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def sent_name(request: HttpRequest) -> str:
    return request.POST.get("name", "").replace("\0", "")[:100]
