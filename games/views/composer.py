"""Writing in a room. Whatever goes wrong, the text comes back to its writer."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from games.access import Viewer
from games.actions import drafts, posting, votes
from games.actions.refusals import QuestionError, RefusedError, RepeatedError
from games.models import Post
from games.queries import quotes
from games.queries.rooms import room_url
from games.snapshot import snapshot
from games.views.base import (
    NOT_ACCEPTED,
    game_view,
    look_at,
    move_from,
    number_in,
    render_page,
    require,
)
from games.views.pace import spend_post
from games.views.rooms import post_url, show
from mafiasite import limits


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def room(request: HttpRequest, viewer: Viewer, key: str = "") -> HttpResponse:
    key = key or viewer.main_room
    if request.method == "POST":
        return (_preview if "preview" in request.POST else _post)(request, viewer, key)
    require(key in viewer.rooms)
    if wanted := _find_post(viewer, key, number_in(request.GET.get("post", "").strip("# "))):
        return redirect(post_url(viewer, key, wanted.number))
    if "post" in request.GET:
        messages.error(request, "There is no post with that number here.")
    quoted = _find_post(viewer, key, number_in(request.GET.get("quote")))
    draft = {"text": quotes.quote(quoted, key), "quoted": True} if quoted else {}
    return show(request, viewer, key, draft)


@require_POST
@game_view
def quote(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    post = _find_post(viewer, key, number)
    if post is None:
        raise Http404
    return _plain(quotes.quote(post, key, request.POST.get("part", "")))


@require_POST
@game_view
def verdict(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """What the text in the box would do if it were posted now."""
    require(key in viewer.rooms)
    if viewer.why_cannot_post(key):
        return _plain("")
    limits.spend("preview", request)
    return _plain(_verdict(viewer, key, request.POST.get("text", "")))


def _verdict(viewer: Viewer, key: str, text: str) -> str:
    try:
        draft = drafts.read(viewer, key, text)
    except RefusedError as refusal:
        return str(refusal)
    table, said = viewer.table, []
    if draft.vote:
        said += [votes.forecast(table, draft.vote), votes.what_is_at_stake(viewer, draft.vote)]
    if draft.claim:
        said.append(f"This claims {draft.claim}.")
    if draft.nominees:
        said.append(f"This nominates {table.narrator.everyone(draft.nominees)}.")
    return " ".join(filter(None, [*said, *draft.notes]))


def _preview(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    text = request.POST.get("text", "")
    limits.spend("preview", request)
    try:
        if key not in viewer.rooms or viewer.user is None:
            raise RefusedError(viewer.why_cannot_post(key))
        html = drafts.parse(viewer, key, text).html
    except RefusedError as refusal:
        return _hand_back(request, viewer, key, {"error": str(refusal)}, NOT_ACCEPTED)
    notes = filter(None, [viewer.why_cannot_post(key) or _verdict(viewer, key, text)])
    return _hand_back(request, viewer, key, {"preview": html, "notes": list(notes)})


def _post(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    text, slug = request.POST.get("text", ""), viewer.game.slug
    # An answer about one text must not cast a vote for another, written since.
    about = hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]
    choice = request.POST.get("choice", "") if request.POST.get("asked_about") == about else ""
    try:
        spend_post(request, viewer, key, text, choice)
        posted = posting.post(move_from(request, viewer), key, text, choice)
        game, notes, url = posted.game, posted.notes, post_url(viewer, key, posted.post.number)
    except limits.TooFastError as error:
        if _from_script(request):
            raise
        return error.mark(_hand_back(request, viewer, key, {"error": str(error)}))
    except RepeatedError as repeat:
        game, notes, url = None, (str(repeat),), f"{room_url(slug, key)}#end"
    except RefusedError as refusal:
        choices = refusal.choices if isinstance(refusal, QuestionError) else ()
        answer = {"error": str(refusal), "choices": choices, "asked_about": about}
        return _hand_back(request, viewer, key, answer, NOT_ACCEPTED)

    if _from_script(request):
        context = {"game": game or look_at(request, slug).game, "notes": notes}
        response = render(request, "games/composer_notes.html", context)
        return trigger_client_event(response, "posted", {"url": url})
    for note in notes:
        messages.warning(request, note)
    return redirect(url)


@snapshot()
def _hand_back(
    request: HttpRequest, viewer: Viewer, key: str, answer: dict[str, Any], status: int = 200
) -> HttpResponse:
    # A refusal may have come with a new phase, or the writer's death.
    viewer = look_at(request, viewer.game.slug)
    draft = {"text": request.POST.get("text", ""), "has_composer": True, **answer}
    if _from_script(request):
        return render(request, "games/composer_notes.html", {"game": viewer.game, **draft})
    if key in viewer.rooms:
        return show(request, viewer, key, draft, status)
    # Never in the thread's box, where one more click would publish a secret.
    return render_page(request, viewer, "games/unsent.html", draft, status=status)


def _find_post(viewer: Viewer, key: str, number: int | None) -> Post | None:
    if number is None or key not in viewer.rooms:
        return None
    return Post.objects.filter(room__game=viewer.game, room__key=key, number=number).first()


def _from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _plain(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8")
