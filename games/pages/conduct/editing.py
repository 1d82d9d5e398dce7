"""Editing a host's post or the opening post, and reading what either said before."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from games import markup
from games.access import Viewer
from games.access.rights import keeps_order, may_edit, writes_opening
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.models import Post
from games.pages.dashboard.panel import accepted, form_page, sent_fields
from games.pages.frame.base import game_view, render_page, require
from games.pages.pictures import adding
from games.pages.thread.rooms import post_url
from games.pictures.limits import PictureError
from games.play.conduct import editing
from games.play.conduct.reports import post_at
from mafiasite import limits

VERSIONS_A_PAGE = 10
_NOT_ADDED = (
    "Nothing was saved, because your picture is not in your text yet. "
    "Choose it again and press “Add it to my text”, or save without it."
)


class EditForm(forms.Form):
    done = "Your edit is saved."

    text = forms.CharField(
        label="Your post", max_length=markup.MAX_LENGTH, widget=forms.Textarea({"rows": 12})
    )
    edits_seen = forms.IntegerField(widget=forms.HiddenInput, min_value=0)

    def __init__(self, request: HttpRequest, text: str, edits: int) -> None:
        if data := sent_fields(request):
            data = data.copy()
            # A browser sends two characters for each new line, and counts one.
            data["text"] = data.get("text", "").replace("\r\n", "\n")
        super().__init__(data, initial={"text": text, "edits_seen": edits})


class OpeningForm(EditForm):
    done = "The opening post is saved."

    text = forms.CharField(
        label="The opening post",
        required=False,
        max_length=editing.MAX_OPENING,
        widget=forms.Textarea({"rows": 12}),
    )


@form_page
@game_view
def edit_post(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    require(keeps_order(viewer))
    post, back = _post(viewer, key, number), post_url(viewer, key, number)
    if not may_edit(viewer, post) or (post.hidden and request.method == "GET"):
        messages.error(request, "You can edit only your own posts, and not while they are hidden.")
        return redirect(back)
    return _edit(
        request,
        viewer,
        EditForm(request, post.source, editing.versions(viewer, post).count()),
        read=lambda text: editing.read_edit(viewer, key, post, text),
        save=lambda move, text, seen: editing.edit_post(move, key, number, text, seen),
        context={"post": post, "room_key": key, "back": back, "stored": post.html},
    )


@form_page
@game_view
def edit_opening(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(writes_opening(viewer))
    game = viewer.game
    back = reverse("opening", args=[game.slug])
    return _edit(
        request,
        viewer,
        OpeningForm(request, game.description, editing.versions(viewer, None).count()),
        read=lambda text: editing.read_opening(viewer, text),
        save=editing.write_opening,
        context={"room_key": viewer.main_room, "back": back, "stored": game.description_html},
    )


def _edit(
    request: HttpRequest,
    viewer: Viewer,
    form: EditForm,
    *,
    read: Callable[[str], markup.Parsed],
    save: Callable[[Move, str, int], None],
    context: dict[str, Any],
) -> HttpResponse:
    def act(move: Move) -> None:
        try:
            save(move, form.cleaned_data["text"], form.cleaned_data["edits_seen"])
        except editing.OvertakenError:
            # Once they have seen the newer text, they may replace it.
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["edits_seen"] = form.initial["edits_seen"]
            context["overtaken"] = True
            raise

    # Without scripts, Save and Preview send only a chosen file's name.
    if request.POST.get("picture"):
        form.add_error("text", _NOT_ADDED)
        context |= {"adding_picture": True, "alt": request.POST.get("alt", "")}
    elif "add_picture" in request.GET and form.is_bound:
        context |= _add_picture(request, viewer, form, context["room_key"])
    elif "preview" not in request.POST:
        if accepted(request, viewer, form, act):
            return redirect(context["back"])
    elif form.is_valid():
        limits.spend("form", request)
        try:
            context["preview"] = read(form.cleaned_data["text"])
        except RefusedError as refusal:
            form.add_error("text", str(refusal))
    return render_page(request, viewer, "games/editing/edit.html", context | {"form": form})


def _add_picture(request: HttpRequest, viewer: Viewer, form: EditForm, key: str) -> dict[str, Any]:
    """For a browser without scripts. It changes the text in the box, and saves nothing."""
    alt, data = request.POST.get("alt", ""), cast("dict[str, str]", form.data)
    try:
        data["text"] = adding.with_line(data["text"], adding.take(request, viewer, key), alt)
    except PictureError as refusal:
        form.add_error("text", str(refusal))
        return {"adding_picture": True, "alt": alt}
    messages.info(request, "The picture is at the end of your text. Nothing has been saved yet.")
    return {}


@require_safe
@game_view
def post_history(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    post = _post(viewer, key, number)
    require(post.edited_at and not post.hidden)
    return _history(request, viewer, post, post.html, post_url(viewer, key, number))


@require_safe
@game_view
def opening_history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    back = reverse("opening", args=[viewer.game.slug])
    return _history(request, viewer, None, viewer.game.description_html, back)


def _history(
    request: HttpRequest, viewer: Viewer, post: Post | None, stored: str, back: str
) -> HttpResponse:
    newest_first = editing.versions(viewer, post).reverse().defer("source")
    shown = Paginator(newest_first, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    earlier = [(each.replaced_at, editing.html_of(viewer, each)) for each in shown]
    context = {"post": post, "stored": stored, "back": back, "earlier": earlier, "shown": shown}
    return render_page(request, viewer, "games/editing/history.html", context)


def _post(viewer: Viewer, key: str, number: int) -> Post:
    if (post := post_at(viewer, key, number)) is None:
        raise Http404
    return post


urlpatterns = [
    path("rooms/<slug:key>/<int:number>/edit/", edit_post, name="edit_post"),
    path("rooms/<slug:key>/<int:number>/history/", post_history, name="post_history"),
    path("opening/edit/", edit_opening, name="edit_opening"),
    path("opening/history/", opening_history, name="opening_history"),
]
