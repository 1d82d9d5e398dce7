"""The host's page for co-hosts and for handing a game over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from games.access import Viewer
from games.pages.dashboard.panel import accepted, form_page, sent_name, settings_page
from games.pages.frame.base import ask, carry_out, confirmed, game_view, require, went_back
from games.pages.hosts.forms import CohostForm, HandoverForm
from games.play.hosts import cohosts


@form_page
@game_view
def hosts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    act = request.POST.get("act")
    invite = CohostForm(request.POST if act == "invite" else None)
    handover = HandoverForm(request.POST if act == "handover" else None, auto_id="handover_%s")
    if act in ("remove", "withdraw"):
        return _dismiss(request, viewer, act, sent_name(request))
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
    return settings_page(request, viewer, "games/hosts/hosts.html", context)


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


urlpatterns = [
    path("host/hosts/", hosts, name="host_hosts"),
]
