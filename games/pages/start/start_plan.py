"""The host's choice of how the game starts."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.access import Viewer
from games.models import Game
from games.pages.dashboard.panel import accepted, form_page, sent_fields, settings_page
from games.pages.frame.base import game_view, require
from games.play.start import by_itself

FURTHEST = timedelta(days=90)


class StartForm(forms.Form):
    done = "Saved. The sign-up page says how the game starts."

    how = forms.ChoiceField(
        label="The game starts",
        widget=forms.RadioSelect,
        help_text="“Or else” is what happens if it is short of players at the set time.",
        choices={
            "host": "When I press Start",
            "full": "As soon as the last seat is taken",
            "time": "At a set time, or else by me",
            "time or full": "At a set time, or else once full",
        },
    )
    at = forms.DateTimeField(
        label="The set time",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        error_messages={"invalid": "Write a date and a time, such as 2031-05-24 20:00."},
    )

    def __init__(self, data: Any, game: Game) -> None:
        at = by_itself.starts_at(game)
        how = [["host", "full"], ["time", "time or full"]][bool(at)][game.starts_when_full]
        super().__init__(data, initial={"how": how, "at": at})
        self.fields["at"].help_text = f"In your time zone, {timezone.get_current_timezone_name()}."

    def clean(self) -> dict[str, Any]:
        data, now = self.cleaned_data, timezone.now()
        if "time" not in data.get("how", ""):
            data["at"] = None
        elif "at" not in self.errors:
            if data["at"] is None:
                self.add_error("at", "Choose the time at which the game starts.")
            elif data["at"] <= now:
                self.add_error("at", "That time has passed.")
            elif data["at"] > now + FURTHEST:
                self.add_error("at", f"Choose a time within the next {FURTHEST.days} days.")
        return data

    def plan(self) -> dict[str, Any]:
        return {"at": self.cleaned_data["at"], "when_full": "full" in self.cleaned_data["how"]}


@form_page
@game_view
def start_plan(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = StartForm(sent_fields(request), viewer.game)
    if accepted(request, viewer, form, lambda move: by_itself.plan_start(move, **form.plan())):
        return redirect("host", viewer.game.slug)
    return settings_page(request, viewer, "games/start/start_plan.html", {"form": form})
