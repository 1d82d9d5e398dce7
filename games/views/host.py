"""The host's panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import THREAD, Viewer
from games.access.rights import may_cut_short
from games.actions import clock, hosting, posting, signups
from games.actions.path import Move
from games.actions.refusals import RefusedError
from games.actions.rematch import rematch
from games.forms.hosting import ExtendForm, GameForm, NoticeForm, StoryForm
from games.forms.rules import RulesForm
from games.models import Receipt
from games.queries.desk import desk_context
from games.queries.entry import join_path, named_signups
from games.queries.rooms import open_rooms
from games.queries.rounds import last_round, story_draft
from games.snapshot import snapshot
from games.views.base import (
    ask,
    carry_out,
    confirmed,
    game_view,
    look_at,
    move_from,
    render_page,
    require,
    went_back,
)
from games.views.desk import outlook
from games.views.desk.base import accepted, desk_page
from games.views.desk.settings import change as change
from games.views.sent import filling_of, form_key
from mafiasite import limits
from mafiasite.accounts.models import User
from rules_engine.text.words import duration

# Each button's action, and what to ask first if it cannot be undone.
_BUTTONS: dict[str, tuple[Callable[[Move], None], str]] = {
    "start": (hosting.start_game, ""),
    "pause": (clock.pause, ""),
    "resume": (clock.resume, ""),
    "end-phase": (
        clock.end_phase,
        "End this phase now? It resolves as if its deadline had passed, with the votes or orders"
        " that stand.",
    ),
    "draw": (clock.call_draw, "End the game as a draw? Every role and action is revealed."),
    "cancel": (hosting.cancel_game, "Cancel this game? Its sign-ups and their thread are deleted."),
}


@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    form = GameForm(
        request.POST if request.method == "POST" else None,
        user=request.user if isinstance(request.user, User) else None,
        setup=request.GET.get("setup", ""),
    )
    key = request.POST.get("key", "")
    if form.is_valid() and isinstance(request.user, User):
        limits.spend("game", request)
        digest = filling_of(request).digest
        receipt = Receipt(key=form_key(request), digest=digest) if form_key(request) else None
        try:
            game = hosting.create_game(request.user, form.plan(), receipt=receipt)
        except hosting.AlreadyOpenError as earlier:
            if earlier.receipt.digest == digest:
                messages.info(request, str(earlier))
                return redirect("host", earlier.receipt.game.slug)
            form.add_error(None, f"{earlier} Send this again only if you want a second game.")
            key = ""
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Sign-ups are open. Share the link below to fill the table.")
            return redirect("host", game.slug)
    return render(request, "games/new.html", {"form": form, "key": key})


@require_safe
@game_view
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    return _panel(request, viewer)


@require_POST
@game_view
def button(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    require(viewer.host)
    back = reverse("host", args=[viewer.game.slug])
    if name == "remove":
        who = request.POST.get("player", "").replace("\0", "")
        listed = named_signups(viewer.game).filter(user__username=who).first()
        if listed and viewer.owns and viewer.game.in_signup and not confirmed(request):
            question = (
                f"Take {listed.user} off the list? They lose their place and any answers, and the"
                " thread is told. They can sign up again."
            )
            return ask(request, viewer, question)
        return carry_out(request, viewer, lambda move: signups.remove(move, who), back)
    if name not in _BUTTONS:
        raise Http404
    action, question = _BUTTONS[name]
    if question and not confirmed(request):
        result = outlook.if_ended(viewer) if name == "end-phase" else ""
        return ask(request, viewer, f"{question} {result}".strip())
    return carry_out(request, viewer, action, reverse("lobby") if name == "cancel" else back)


@require_POST
@game_view
def extend(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    form = ExtendForm(request.POST, may_shorten=may_cut_short(viewer))
    if went_back(request) or not form.is_valid():
        return _panel_with(request, viewer, extend_form=form)
    hours = form.cleaned_data["length"]
    if "check" in request.POST:
        tried = outlook.if_extended(viewer, hours)
        return _panel_with(request, viewer, extend_form=form, tried=tried)
    question = clock.shortening(viewer, hours)
    if hours > 0 and outlook.extension_leaps(viewer, hours):
        question = f"Add {duration(hours)}? The next phase would then miss its fixed time."
    if question and not confirmed(request):
        return ask(request, viewer, f"{question} {outlook.if_extended(viewer, hours)}", typed=True)
    return _submit(request, viewer, "extend_form", form, lambda move: clock.extend(move, hours))


@require_POST
@game_view
def notice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host and not viewer.game.in_signup)
    form = NoticeForm(request.POST)
    return _submit(
        request,
        viewer,
        "notice_form",
        form,
        lambda m: posting.post(m, THREAD, form.cleaned_data["text"]),
    )


@require_http_methods(["GET", "POST"])
@game_view
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = RulesForm(request.POST if request.method == "POST" else None, viewer.game)
    if accepted(request, viewer, form, lambda m: hosting.change_rules(m, *form.changes())):
        return redirect("host", viewer.game.slug)
    return desk_page(request, viewer, "games/host_rules.html", "host_settings", {"form": form})


@require_http_methods(["GET", "POST"])
@game_view
def story(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if (phase := last_round(viewer)) is None:
        raise Http404
    draft = {"text": story_draft(viewer, phase)}
    form = StoryForm(request.POST if request.method == "POST" else None, initial=draft)
    if accepted(
        request, viewer, form, lambda m: posting.post(m, THREAD, form.cleaned_data["text"])
    ):
        return redirect(viewer.game)
    context = {"tab": "host", "form": form, "round": phase}
    return render_page(request, viewer, "games/host_story.html", context)


@require_POST
@game_view
def play_again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    limits.spend("game", request)
    try:
        # No key: a second click should lead to the same rematch, not to a refusal.
        again = rematch(replace(move_from(request, viewer), key=""))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("host", viewer.game.slug)
    if again.in_signup and not viewer.game.rematch_id:
        messages.success(request, "Sign-ups are open, and the last game's players are invited.")
    return redirect(again)


def _submit(
    request: HttpRequest, viewer: Viewer, name: str, form: Any, action: Callable[[Move], object]
) -> HttpResponse:
    if accepted(request, viewer, form, action):
        return redirect("host", viewer.game.slug)
    return _panel_with(request, viewer, **{name: form})


def _panel_with(request: HttpRequest, viewer: Viewer, **shown: Any) -> HttpResponse:
    with snapshot():
        return _panel(request, look_at(request, viewer.game.slug), **shown)


def _panel(request: HttpRequest, viewer: Viewer, **refused: Any) -> HttpResponse:
    rooms = open_rooms(viewer)
    context = {
        "here": reverse("host", args=[viewer.game.slug]),
        "address": request.build_absolute_uri(join_path(viewer.game)),
        "extend_form": ExtendForm(may_shorten=may_cut_short(viewer)),
        "notice_form": NoticeForm(),
        **desk_context(viewer, rooms),
        **refused,
    }
    return desk_page(request, viewer, "games/host.html", "host", context, rooms=rooms)
