"""The panel's Settings: the game itself, how it is joined, its flavour and its hosts."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import Viewer
from games.access.rights import reads_answers
from games.actions import cohosts, entry, hosting, signups
from games.actions.path import Move
from games.actions.redeal import redeal
from games.forms.cohosts import CohostForm, HandoverForm, RedealForm
from games.forms.entry import EntryForm
from games.forms.flavour import FlavourForm
from games.forms.hosting import GameForm
from games.queries.entry import join_path, named_signups, why_no_redeal
from games.queries.rules_post import differences
from games.views.base import ask, carry_out, confirmed, game_view, require, went_back
from games.views.desk.base import accepted, asked_or_accepted, desk_page

form_page = require_http_methods(["GET", "POST"])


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

    answer = asked_or_accepted(request, viewer, form, save, _to_settings(viewer))
    return answer or _overview(request, viewer, form)


@form_page
@game_view
def joining(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = EntryForm(_sent(request), viewer.game)
    if accepted(request, viewer, form, lambda move: entry.change_entry(move, form.entry())):
        return _to_settings(viewer)
    return _page(request, viewer, "joining", {"form": form})


@form_page
@game_view
def flavour(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = FlavourForm(_sent(request), viewer.table)
    if accepted(request, viewer, form, lambda move: entry.change_flavour(move, form.flavour())):
        return _to_settings(viewer)
    return _page(request, viewer, "flavour", {"form": form})


@require_POST
@game_view
def renew_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    if not confirmed(request):
        question = (
            "Replace the invitation link? The old one stops working, and whoever has used it"
            " without joining as a player, a backup or a spectator loses sight of the game."
        )
        return ask(request, viewer, question)
    return carry_out(request, viewer, entry.renew_invitation)


@form_page
@game_view
def signup_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(reads_answers(viewer))
    if request.method == "POST":
        name, answer = _name(request), request.POST.get("answer")

        def decide(move: Move) -> None:
            if answer in ("player", "backup"):
                signups.approve(move, name, backup=answer == "backup")
            else:
                signups.decline(move, name)

        return carry_out(request, viewer, decide, request.path)
    game = viewer.game
    context = {
        "applications": game.applications.select_related("user"),
        "joined": named_signups(game),
    }
    return _page(request, viewer, "signups", context)


@form_page
@game_view
def hosts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    act = request.POST.get("act")
    invite = CohostForm(request.POST if act == "invite" else None)
    handover = HandoverForm(request.POST if act == "handover" else None, auto_id="handover_%s")
    if act in ("remove", "withdraw"):
        return _dismiss(request, viewer, act, _name(request))
    if accepted(request, viewer, invite, lambda m: cohosts.invite(m, **invite.cleaned_data)):
        return redirect(request.path)
    offering = handover.is_valid() and not went_back(request)
    if offering and not confirmed(request):
        after = "stay as a co-host" if handover.cleaned_data["stay"] else "no longer host it"
        name = handover.cleaned_data["name"]
        question = f"Offer this game to {name}? If they accept, you {after}."
        return ask(request, viewer, question, typed=True)
    if offering and accepted(
        request, viewer, handover, lambda m: cohosts.offer_game(m, **handover.cleaned_data)
    ):
        return redirect(request.path)
    offers = viewer.game.host_offers.select_related("user")
    context = {
        "invite": invite,
        "handover": handover,
        "host_rows": [(host, cohosts.rights_in_words(host)) for host in viewer.table.hosts],
        "offers": [(offer, cohosts.rights_in_words(offer)) for offer in offers],
        "here": request.path,
    }
    return _page(request, viewer, "hosts", context)


def _dismiss(request: HttpRequest, viewer: Viewer, act: str, name: str) -> HttpResponse:
    if act == "withdraw":
        return carry_out(request, viewer, lambda move: cohosts.withdraw(move, name))
    leaver = next((host.user for host in viewer.table.hosts if host.user.username == name), name)
    oneself = leaver == viewer.user
    if not confirmed(request):
        question = (
            "Step down as a co-host? You" if oneself else f"Remove {leaver} as a co-host? They"
        )
        return ask(request, viewer, f"{question} lose the panel and every private room at once.")
    back = viewer.game.get_absolute_url() if oneself else ""
    return carry_out(request, viewer, lambda move: cohosts.remove(move, name), back)


@form_page
@game_view
def deal_again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    form, why_not = RedealForm(_sent(request)), why_no_redeal(viewer)
    dealing = form.is_valid() and not went_back(request)
    if dealing and not why_not and not confirmed(request):
        question = (
            "Throw in this deal? Everyone gets a new card. All private chats, messages and death"
            " scenes are deleted, all votes and orders are dropped, and the first phase begins"
            " again."
        )
        return ask(request, viewer, question, typed=True)
    if dealing and accepted(
        request, viewer, form, lambda move: redeal(move, form.cleaned_data["reason"])
    ):
        return redirect("host", viewer.game.slug)
    return _page(request, viewer, "redeal", {"form": form, "why_not": why_not})


def _overview(request: HttpRequest, viewer: Viewer, form: GameForm | None) -> HttpResponse:
    game = viewer.game
    context = {
        "form": form,
        "here": reverse("host_settings", args=[game.slug]),
        "address": request.build_absolute_uri(join_path(game)),
        "changed_rules": len(differences(viewer.table.dealer.rules, secret=False)) if form else 0,
        "reads_answers": reads_answers(viewer),
        "may_redeal": why_no_redeal(viewer) is None,
    }
    return _page(request, viewer, "settings", context)


def _page(request: HttpRequest, viewer: Viewer, name: str, context: dict[str, Any]) -> HttpResponse:
    return desk_page(request, viewer, f"games/settings/{name}.html", "host_settings", context)


def _to_settings(viewer: Viewer) -> HttpResponse:
    return redirect("host_settings", viewer.game.slug)


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _name(request: HttpRequest) -> str:
    return request.POST.get("name", "").replace("\0", "")[:100]


urlpatterns = [
    path("host/settings/", settings, name="host_settings"),
    path("host/joining/", joining, name="host_joining"),
    path("host/flavour/", flavour, name="host_flavour"),
    path("host/new-link/", renew_link, name="host_new_link"),
    path("host/signups/", signup_list, name="host_signups"),
    path("host/hosts/", hosts, name="host_hosts"),
    path("host/redeal/", deal_again, name="host_redeal"),
]
