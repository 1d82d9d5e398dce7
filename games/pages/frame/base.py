"""What every view of a game shares."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import QuestionError, RefusedError, RepeatedError
from games.pages.frame import viewing_as
from games.pages.frame.context import page_context
from games.pages.frame.loading import table_at
from games.pages.frame.sent import filling_of, for_script, form_key, from_script
from games.play.thread.rooms import OpenRoom, open_rooms, with_seen
from games.snapshot import snapshot
from mafiasite import limits, logs

P = ParamSpec("P")
QUESTION = "question"
NOT_ACCEPTED = 422
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "waited")


def game_view(
    view: Callable[Concatenate[HttpRequest, Viewer, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Turns the slug in the address into a `Viewer`. No cache may keep what it returns."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        with nullcontext() if request.method == "POST" else snapshot():
            viewer = look_at(request, slug)
            request.META[logs.GAME_ID] = viewer.game.pk
            page = partial(view, request, viewer, *args, **kwargs)
            if viewer.viewing_as:
                page = partial(viewing_as.only_reading, request, viewer, page)
            return for_script(request, page())

    return wrapper


def look_at(request: HttpRequest, slug: str) -> Viewer:
    table = table_at(slug)
    viewer = Viewer(table, request.user) if table else None
    if viewer is None or not viewer.may_look:
        raise Http404
    return viewing_as.viewer_for(request, with_seen(viewer, request.COOKIES))


def require(allowed: object) -> None:
    """A secret page answers exactly as one that does not exist."""
    if not allowed:
        raise Http404


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None


def move_from(request: HttpRequest, viewer: Viewer, *, replaces: bool = False) -> Move:
    """With `replaces`, a form that is changed and sent again is carried out too."""
    if viewer.user is None:
        raise RefusedError("You are logged out. Log in, then try again.")
    return Move(
        viewer.game.pk,
        viewer.user,
        form_key(request),
        request.POST.get("phase", ""),
        filling=filling_of(request, replaces=replaces),
    )


def render_page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: dict[str, Any],
    *,
    rooms: dict[str, OpenRoom] | None = None,
    status: int = 200,
) -> HttpResponse:
    around = page_context(viewer, rooms or open_rooms(viewer))
    here = request.get_full_path() if request.method == "GET" else way_back(request, viewer)
    return render(request, template, around | {"here": here} | context, status=status)


def way_back(request: HttpRequest, viewer: Viewer) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    home = viewer.game.get_absolute_url()
    safe = wanted.startswith(home) and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if safe and wanted.isprintable() else home


def back_to_the_table(request: HttpRequest, viewer: Viewer) -> str:
    """After a form under "Your move". With no place to return to, the form beats the page's top."""
    back = way_back(request, viewer)
    return back if "#" in back or from_script(request) else f"{back}#table"


def carry_out(
    request: HttpRequest, viewer: Viewer, action: Callable[[Move], str | None], back: str = ""
) -> HttpResponse:
    """Runs a button's action, says how it went, and returns to the page that it was on."""
    if viewer.user is None:
        return redirect_to_login(way_back(request, viewer))
    limits.spend("move", request)
    try:
        if said := action(move_from(request, viewer, replaces=True)):
            messages.success(request, said)
    except QuestionError as question:
        return ask(request, viewer, str(question))
    except RepeatedError as repeat:
        messages.info(request, str(repeat))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(back or way_back(request, viewer))


def ask(
    request: HttpRequest, viewer: Viewer, question: str, *, typed: bool = False
) -> HttpResponse:
    """Keeps the form in the session, not the address, since it may name a secret target.

    If something was `typed`, a no sends the form back too, to a view that checks `went_back`.
    """
    fields = request.POST.lists()
    sent = [(k, v) for k, values in fields for v in values if k not in _NOT_SENT_AGAIN]
    request.session[QUESTION] = {
        "question": question,
        "action": request.path,
        "sent": sent,
        "typed": typed,
        "here": way_back(request, viewer),
    }
    return redirect("confirm", viewer.game.slug)


def confirmed(request: HttpRequest) -> bool:
    if request.POST.get("confirmed") != "yes":
        return False
    request.session.pop(QUESTION, None)
    return True


def went_back(request: HttpRequest) -> bool:
    """The answer was no, so the form is to be shown as it was filled in."""
    if "back" not in request.POST:
        return False
    request.session.pop(QUESTION, None)
    return True
