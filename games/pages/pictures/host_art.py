"""The panel's page for a game's banner, its aliases' pictures and its roles' art."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import FieldError
from games.models import Picture
from games.pages.dashboard.panel import accepted, desk_page, form_page, sent_fields
from games.pages.frame.base import game_view, require
from games.pages.pictures.forms import picture_field
from games.pages.pictures.sent import sent_picture
from games.pictures import store
from games.pictures.art import art_of
from games.pictures.limits import LONGEST_ALT, PictureError
from games.play.start import art

Use = Picture.Use
_GROUPS = {Use.BANNER: "The game", Use.ALIAS: "Aliases", Use.ROLE: "Role cards and flips"}


class ArtForm(forms.Form):
    done = "The pictures are saved."

    place = forms.ChoiceField(label="Picture for")
    alt = forms.CharField(
        label="Description",
        required=False,
        max_length=LONGEST_ALT,
        help_text="For those who cannot see it.",
    )
    # Last, so that the words arrive even if the file is too large.
    picture = picture_field(
        "Picture", "A banner is cropped to a strip, and an alias's to a circle."
    )

    def __init__(self, data: Any, subjects: dict[tuple[str, str], str]) -> None:
        super().__init__(data)
        groups = {
            group: [
                (f"{use}:{name}", title) for (its, name), title in subjects.items() if its == use
            ]
            for use, group in _GROUPS.items()
        }
        field: Any = self.fields["place"]
        field.choices = [(group, choices) for group, choices in groups.items() if choices]


@form_page
@game_view
def host_art(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    subjects = art.subjects(viewer)
    require(subjects)
    form = ArtForm(sent_fields(request), subjects)

    def save(move: Move) -> None:
        use, _, subject = form.cleaned_data["place"].partition(":")
        if "remove" in request.POST:
            art.remove_art(move, use, subject)
            return
        try:
            data = sent_picture(request)
            fresh = None if data is None else store.prepare(move.user, use, data)
            art.set_art(move, use, subject, fresh, form.cleaned_data["alt"])
        except PictureError as refusal:
            raise FieldError("picture", str(refusal)) from None

    if accepted(request, viewer, form, save):
        return redirect("host_art", viewer.game.slug)
    given = [
        {"place": f"{use}:{subject}", "title": title, "art": found}
        for (use, subject), title in subjects.items()
        if (found := art_of(viewer.game, use, subject))
    ]
    context = {"form": form, "given": given}
    return desk_page(request, viewer, "games/pictures/host_art.html", "host_art", context)
