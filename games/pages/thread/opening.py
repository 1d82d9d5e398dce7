"""The opening post with the game's index, and marking a post for it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_safe

from games.access import THREAD, Viewer
from games.core.lock import Move
from games.pages.dashboard.panel import accepted, form_page, sent_fields
from games.pages.frame.base import game_view, render_page
from games.pages.thread.rooms import post_url
from games.play.thread import index


class MarkForm(forms.Form):
    done = "The index is saved."

    title = forms.CharField(
        label="Its title in the index",
        max_length=index.MAX_TITLE,
        required=False,
        help_text="Everyone who can read the thread sees it.",
    )
    seen = forms.CharField(required=False)

    def clean_title(self) -> str:
        if "remove" in self.data:
            return ""
        if not (title := " ".join(self.cleaned_data["title"].split())):
            raise forms.ValidationError("Give it a title, such as “Day 2 begins”.")
        return title


@require_safe
@game_view
def opening(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "games/thread/opening.html", {})


@form_page
@game_view
def mark(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    if (post := index.post_to_mark(viewer, number)) is None:
        raise Http404
    heading = post.name[: index.MAX_TITLE] if post.kind == post.Kind.NOTICE else ""
    form = MarkForm(sent_fields(request), initial={"title": post.index_title or heading})

    def save(move: Move) -> None:
        index.mark(move, number, form.cleaned_data["title"], form.cleaned_data["seen"])

    if accepted(request, viewer, form, save):
        return redirect(post_url(viewer, THREAD, number))
    return render_page(request, viewer, "games/editing/mark.html", {"form": form, "post": post})


urlpatterns = [
    path("opening/", opening, name="opening"),
    path("index/<int:number>/", mark, name="index_post"),
]
