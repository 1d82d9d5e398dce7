"""The host's dashboard, and its buttons."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.access import THREAD, Viewer
from games.access.rights import may_cut_short
from games.core.lock import Move
from games.pages.clock import outlook_words
from games.pages.clock.forms import ExtendForm
from games.pages.dashboard.overview import desk_context
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.frame.base import ask, carry_out, confirmed, game_view, look_at, require, went_back
from games.play.clock import clock
from games.play.signups import signups
from games.play.signups.waiting import join_path, named_signups
from games.play.start import hosting
from games.play.thread import posting
from games.play.thread.rooms import open_rooms
from games.snapshot import snapshot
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


class NoticeForm(forms.Form):
    done = "Your notice is in the thread."

    text = forms.CharField(
        label="Notice",
        widget=forms.Textarea({"rows": 3}),
        help_text="Everyone can read it, by day or night. Markdown works.",
    )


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
            if listed.members.filter(standing="in").exists():
                question += " Their whole hydra goes with them."
            return ask(request, viewer, question)
        return carry_out(request, viewer, lambda move: signups.remove(move, who), back)
    if name not in _BUTTONS:
        raise Http404
    action, question = _BUTTONS[name]
    if question and not confirmed(request):
        result = outlook_words.if_ended(viewer) if name == "end-phase" else ""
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
        tried = outlook_words.if_extended(viewer, hours)
        return _panel_with(request, viewer, extend_form=form, tried=tried)
    question = clock.shortening(viewer, hours)
    if hours > 0 and outlook_words.extension_leaps(viewer, hours):
        question = f"Add {duration(hours)}? The next phase would then miss its fixed time."
    if question and not confirmed(request):
        return ask(
            request, viewer, f"{question} {outlook_words.if_extended(viewer, hours)}", typed=True
        )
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
    return desk_page(
        request, viewer, "games/dashboard/dashboard.html", "host", context, rooms=rooms
    )
