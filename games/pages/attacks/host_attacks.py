"""The host's page for windows of attacks."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from games.access import Viewer
from games.core.lock import Move
from games.pages.attacks import shooting
from games.pages.dashboard.panel import accepted, desk_page, form_page
from games.pages.frame.base import carry_out, game_view, require
from games.pages.frame.lengths import LengthField
from games.play.attacks import windows

PAGE = "host_attacks"
_DAYS = [(windows.EVERY_DAY, "Every day"), *((day, f"Day {day}") for day in range(1, 31))]


class WindowForm(forms.Form):
    prefix, done = "add", "The window is added."

    day = forms.TypedChoiceField(label="On", choices=_DAYS, coerce=int)
    after = LengthField(
        label="Opens after",
        help_text="How long after the day begins, such as 6 h. Leave it empty for its start.",
        needs_unit=True,
        required=False,
    )
    length = LengthField(label="Lasts", help_text="Such as 2 h or 45 min.", needs_unit=True)

    def send(self, move: Move) -> None:
        data = self.cleaned_data
        windows.add(move, data["day"], data["after"] or 0, data["length"])


class NowForm(forms.Form):
    prefix, done = "now", "The window is added, and the thread has been told."

    length = LengthField(label="For how long", help_text="Such as 30 min.", needs_unit=True)

    def send(self, move: Move) -> None:
        windows.open_now(move, self.cleaned_data["length"])


@form_page
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(windows.sets_windows(viewer))
    here = reverse(PAGE, args=[viewer.game.slug])
    if key := request.POST.get("remove"):
        return carry_out(request, viewer, lambda move: windows.remove(move, key), here)
    doing = request.POST.get("do")
    if doing == "close":
        return carry_out(request, viewer, windows.close_now, here)
    add_form = WindowForm(request.POST if doing == WindowForm.prefix else None)
    now_form = NowForm(request.POST if doing == NowForm.prefix else None)
    for form in (add_form, now_form):
        if accepted(request, viewer, form, form.send):
            return redirect(here)
    by_day = viewer.game.running and viewer.view.phase.has_votes
    context = {
        "here": here,
        "windows": windows.windows_of(viewer.game),
        "add_form": add_form,
        "now_form": now_form if by_day or now_form.is_bound else None,
        "is_open": by_day and windows.is_open_now(viewer.table),
        "moderates": viewer.moderates,
    }
    return desk_page(request, viewer, "games/attacks/windows.html", PAGE, context)


urlpatterns = [
    path("shoot/", shooting.shoot, name="shoot"),
    path("host/attacks/", page, name=PAGE),
]
