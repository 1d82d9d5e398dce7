"""Writing in a room. Whatever goes wrong, the text comes back to its writer."""

import hashlib
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from games.access import SIGNUP, THREAD, Viewer
from games.core.refusals import QuestionError, RefusedError
from games.models import Game, Post
from games.pages.frame.base import (
    NOT_ACCEPTED,
    game_view,
    look_at,
    move_from,
    number_in,
    render_page,
    require,
    way_back,
)
from games.pages.frame.sent import from_script
from games.pages.thread import resent
from games.pages.thread.rooms import post_url, show
from games.play.attacks import shots
from games.play.thread import new_post, posting, quotes
from games.play.votes import votes
from games.snapshot import snapshot
from mafiasite import limits

_NOT_ADDED = (
    "Nothing was posted, because your picture is not in your text yet. "
    "Choose it again and press “Add it to my text”, or post without it."
)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def room(request: HttpRequest, viewer: Viewer, key: str = "") -> HttpResponse:
    key = key or viewer.main_room
    if request.method == "POST":
        return _take(request, viewer, key)
    require(key in viewer.rooms)
    if wanted := _find_post(viewer, key, number_in(request.GET.get("post", "").strip("# "))):
        return redirect(post_url(viewer, key, wanted.number))
    if "post" in request.GET:
        messages.error(request, "There is no post with that number here.")
    quoted = _find_post(viewer, key, number_in(request.GET.get("quote")))
    if not (quoted and is_a_writer(viewer, key)):
        return show(request, viewer, key, {})
    limits.spend("preview", request)
    return show(request, viewer, key, {"text": quotes.quote(quoted, key), "quoted": True})


@require_POST
@game_view
def quote(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    post = _find_post(viewer, key, number)
    if post is None or not is_a_writer(viewer, key):
        raise Http404
    limits.spend("preview", request)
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


def _verdict(viewer: Viewer, key: str, text: str, ahead: new_post.Ahead | None = None) -> str:
    try:
        draft = new_post.read(viewer, key, text, ahead=ahead)
    except RefusedError as refusal:
        return str(refusal)
    table, said = viewer.table, []
    if draft.vote:
        said += [votes.forecast(table, draft.vote), votes.what_is_at_stake(viewer, draft.vote)]
    if draft.shot:
        said.append(shots.forecast(table, draft.shot))
    if draft.claim:
        said.append(f"This claims {draft.claim}.")
    if draft.nominees:
        said.append(f"This nominates {table.narrator.everyone(draft.nominees)}.")
    if draft.rolls:
        said.append(f"The dice fall once it is posted: {'; '.join(map(str, draft.rolls))}.")
    return " ".join(filter(None, [*said, *draft.notes]))


def _take(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """A post, a preview, or a page that only asks whether its draft has gone through."""
    is_post = "preview" not in request.POST and "check" not in request.POST
    # A script's post is looked up only once it is refused, which saves all the others a query.
    if not (is_post and from_script(request)):
        earlier = resent.under_this_key(request, viewer)
        if earlier is None and is_post:
            earlier = resent.under_another_key(request, viewer, key)
        if earlier:
            return _already_posted(request, viewer, key, earlier)
    if "check" in request.POST:
        return HttpResponse(status=204)
    # Without scripts, these buttons send only a chosen file's name.
    if request.POST.get("picture") and not from_script(request):
        answer = {"error": _NOT_ADDED, "alt": request.POST.get("alt", ""), "adding_picture": True}
        return hand_back(request, viewer, key, answer, NOT_ACCEPTED)
    return (_post if is_post else _preview)(request, viewer, key)


def _preview(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    text, locked = request.POST.get("text", ""), viewer.why_cannot_post(key)
    limits.spend("preview", request)
    if not is_a_writer(viewer, key):
        return hand_back(request, viewer, key, {"error": locked}, NOT_ACCEPTED)
    ahead = new_post.parse_ahead_as(viewer, key, text)
    if ahead.parsed is None:
        return hand_back(request, viewer, key, {"error": ahead.refusal}, NOT_ACCEPTED)
    notes = filter(None, [locked or _verdict(viewer, key, text, ahead)])
    return hand_back(request, viewer, key, {"preview": ahead.parsed.html, "notes": list(notes)})


def _post(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    text = request.POST.get("text", "")
    # An answer about one text must not cast a vote for another, written since.
    about = hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]
    choice = request.POST.get("choice", "") if request.POST.get("asked_about") == about else ""
    try:
        spend_post(request, viewer, key, text, choice)
        move = replace(move_from(request, viewer), key=resent.draft_key(request))
        posted = posting.post(move, key, text, choice)
    except (limits.TooFastError, RefusedError) as refusal:
        if earlier := resent.under_this_key(request, viewer):
            return _already_posted(request, viewer, key, earlier)
        if isinstance(refusal, limits.TooFastError):
            if from_script(request):
                raise
            return refusal.mark(hand_back(request, viewer, key, {"error": str(refusal)}))
        choices = refusal.choices if isinstance(refusal, QuestionError) else ()
        answer = {"error": str(refusal), "choices": choices, "asked_about": about}
        return hand_back(request, viewer, key, answer, NOT_ACCEPTED)

    url = post_url(viewer, key, posted.post.number)
    # Whoever writes from an earlier page is still reading it.
    stays = "next" in request.POST
    if from_script(request):
        said = {"posted": posted.post, "posted_url": url, "notes": posted.notes}
        return _notes(request, posted.game or viewer.game, said | {"out_of_sight": stays})
    if stays:
        messages.success(request, f"Posted as #{posted.post.number}.")
    for note in posted.notes:
        messages.warning(request, note)
    return redirect(way_back(request, viewer) if stays else url)


def _already_posted(
    request: HttpRequest, viewer: Viewer, key: str, earlier: resent.Earlier
) -> HttpResponse:
    post = earlier.post
    url = post_url(viewer, post.room.key, post.number)
    if earlier.rest == "" and not from_script(request):
        messages.info(request, f"That had already gone through, as #{post.number}.")
        return redirect(url)
    answer: dict[str, Any] = {"posted": post, "posted_url": url}
    if earlier.rest is None:
        # It keeps the used key, so that only the button that says so makes a second post.
        answer |= {"mended": True, "next_key": resent.next_key(request)}
    else:
        rest = earlier.rest
        answer |= {
            "earlier": True,
            "rest": rest,
            "text": rest,
            "draft_key": resent.next_key(request),
        }
    return hand_back(request, viewer, key, answer)


@snapshot()
def hand_back(
    request: HttpRequest, viewer: Viewer, key: str, answer: dict[str, Any], status: int = 200
) -> HttpResponse:
    # A refusal may have come with a new phase, or the writer's death.
    viewer = look_at(request, viewer.game.slug)
    is_stale = request.POST.get("phase", "") != viewer.game.turn
    answer["may_try_again"] = is_stale and key == THREAD and not viewer.why_cannot_post(key)
    if from_script(request):
        return _notes(request, viewer.game, answer)
    sent = {"text": request.POST.get("text", ""), "draft_key": request.POST.get("key", "")}
    draft = {**sent, "has_composer": True, **answer}
    if key in viewer.rooms:
        return show(request, viewer, key, draft, status)
    # Never in the thread's box, where one more click would publish a secret.
    draft.setdefault("error", viewer.why_cannot_post(key))
    return render_page(request, viewer, "games/thread/unsent.html", draft, status=status)


def _notes(request: HttpRequest, game: Game, answer: dict[str, Any]) -> HttpResponse:
    context = {"game": game, "for_script": True, **answer}
    response = render(request, "games/thread/composer_notes.html", context)
    if "posted" in answer:
        trigger_client_event(response, "posted", {"url": answer["posted_url"]})
    return response


def is_a_writer(viewer: Viewer, key: str) -> bool:
    """Only they may have a text parsed. A player can get a post ready while the room is locked."""
    in_game = viewer.player or viewer.host
    return key in viewer.rooms and bool(in_game or not viewer.why_cannot_post(key))


def _find_post(viewer: Viewer, key: str, number: int | None) -> Post | None:
    if number is None or key not in viewer.rooms:
        return None
    return Post.objects.filter(room__game=viewer.game, room__key=key, number=number).first()


def _plain(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


def spend_post(request: HttpRequest, viewer: Viewer, key: str, text: str, choice: str) -> None:
    """Someone who has talked too much can still vote."""
    try:
        limits.spend("post" if key in (THREAD, SIGNUP) else "chat", request)
    except limits.TooFastError:
        if key != THREAD or not _may_vote(request, viewer, text, choice):
            raise
        limits.spend("posted_vote", request)


def _may_vote(request: HttpRequest, viewer: Viewer, text: str, choice: str) -> bool:
    if viewer.why_cannot_post(THREAD):
        return False
    limits.spend("preview", request)  # Looking costs a parse.
    try:
        draft = new_post.read(viewer, THREAD, text, choice)
    except RefusedError as refusal:
        return isinstance(refusal, QuestionError)
    return bool(draft.vote or draft.nominees or draft.shot)
