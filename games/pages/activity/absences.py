"""A player declares an absence, or ends one."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.core.lock import Move
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import carry_out, game_view, render_page, require
from games.pages.frame.lengths import LengthField
from games.play.activity import absences
from games.play.activity.allowance import absence_left, may_be_away
from games.table import post_minimum
from rules_engine.text.words import duration


class AbsenceForm(forms.Form):
    done = "Your absence is noted. Everyone can see it in the list of players."

    length = LengthField(
        label="For how long",
        needs_unit=True,
        widget=forms.TextInput({"placeholder": "24 h"}),
    )
    starts_in = LengthField(
        label="Starting in",
        help_text="Leave it empty to start now.",
        needs_unit=True,
        required=False,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def away(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(may_be_away(viewer))
    form = AbsenceForm(request.POST if request.method == "POST" else None)

    def declare(move: Move) -> None:
        absences.declare(move, form.cleaned_data["length"], form.cleaned_data["starts_in"] or 0)

    if accepted(request, viewer, form, declare):
        return redirect("away", viewer.game.slug)
    left, house = absence_left(viewer), viewer.table.house
    context = {
        "form": form,
        "left": duration(left / timedelta(hours=1)) if left >= timedelta(minutes=1) else "",
        "allowed": duration(house.absence_hours),
        "minimum": post_minimum(viewer.table),
        "autokill": house.autokill_days,
    }
    return render_page(request, viewer, "games/activity/away.html", context)


@require_POST
@game_view
def back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.player)
    return carry_out(request, viewer, absences.end)


urlpatterns = [path("away/", away, name="away"), path("back/", back, name="back")]
