"""The panel's Settings: the game itself, its rules, its flavour and its deal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import Viewer
from games.access.rights import reads_answers, sets_webhook
from games.core.lock import Move
from games.pages.dashboard.panel import (
    accepted,
    asked_or_accepted,
    desk_page,
    form_page,
    sent_fields,
    settings_page,
    to_settings,
)
from games.pages.frame.base import ask, confirmed, game_view, require, went_back
from games.pages.start.assigning import assign_roles
from games.pages.start.flavour_form import FlavourForm
from games.pages.start.forms import GameForm, RedealForm
from games.pages.start.reviewing import review
from games.pages.start.rules_form import RulesForm
from games.pages.start.rules_layout import Layout
from games.pages.start.start_plan import start_plan
from games.play.signups import admission
from games.play.signups.waiting import join_path, why_no_redeal
from games.play.start import hosting
from games.play.start.redeal import redeal
from games.play.start.reviews import may_invite
from games.play.start.rules_post import differences


@require_safe
@game_view
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    editable = viewer.owns and viewer.game.in_signup
    return _overview(request, viewer, GameForm(game=viewer.game) if editable else None)


@require_POST
@game_view
def change(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    form = GameForm(request.POST, viewer.game)

    def save(move: Move) -> None:
        hosting.change_game(move, form.plan(confirmed=confirmed(request)))

    answer = asked_or_accepted(request, viewer, form, save, to_settings(viewer))
    return answer or _overview(request, viewer, form)


@form_page
@game_view
def flavour(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = FlavourForm(sent_fields(request), viewer.table)
    if accepted(request, viewer, form, lambda move: admission.change_flavour(move, form.flavour())):
        return to_settings(viewer)
    return settings_page(request, viewer, "games/start/flavour.html", {"form": form})


@form_page
@game_view
def deal_again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    form, why_not = RedealForm(sent_fields(request), viewer.table), why_no_redeal(viewer)
    dealing = form.is_valid() and not went_back(request)
    if dealing and not why_not and not confirmed(request):
        question = (
            "Throw in this deal? Everyone gets a new card. All private chats, messages and death"
            " scenes are deleted, all votes and orders are dropped, and the first phase begins"
            " again."
        )
        return ask(request, viewer, question, typed=True)
    if dealing and accepted(
        request,
        viewer,
        form,
        lambda move: redeal(move, form.cleaned_data["reason"], form.picks() or None),
    ):
        return redirect("host", viewer.game.slug)
    return settings_page(
        request, viewer, "games/start/redeal.html", {"form": form, "why_not": why_not}
    )


def _overview(request: HttpRequest, viewer: Viewer, form: GameForm | None) -> HttpResponse:
    game = viewer.game
    context = {
        "form": form,
        "here": reverse("host_settings", args=[game.slug]),
        "address": request.build_absolute_uri(join_path(game)),
        "changed_rules": len(differences(viewer.table.dealer.rules, secret=False)) if form else 0,
        "reads_answers": reads_answers(viewer),
        "sets_webhook": sets_webhook(viewer),
        "has_review": viewer.sees_secrets and (may_invite(viewer) or game.reviewers.exists()),
        "may_redeal": why_no_redeal(viewer) is None,
    }
    return settings_page(request, viewer, "games/start/settings.html", context)


@require_http_methods(["GET", "POST"])
@game_view
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = RulesForm(request.POST if request.method == "POST" else None, viewer.game)
    if not form.searching and accepted(
        request, viewer, form, lambda move: hosting.change_rules(move, *form.changes())
    ):
        return redirect("host", viewer.game.slug)
    context = {"form": form, "layout": Layout(form)}
    return desk_page(request, viewer, "games/start/host_rules.html", "host_settings", context)


urlpatterns = [
    path("host/settings/", settings, name="host_settings"),
    path("host/flavour/", flavour, name="host_flavour"),
    path("host/redeal/", deal_again, name="host_redeal"),
    path("host/assign/", assign_roles, name="host_assign"),
    path("host/start-plan/", start_plan, name="host_start_plan"),
    path("review/", review, name="review"),
]
