"""A user's own bookmarks and reads. Whatever goes wrong, the text comes back to its writer."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.http import urlencode
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.access import Viewer
from games.models import Post
from games.pages.frame.base import game_view, way_back
from games.pages.thread.rooms import back_to_post, post_url
from games.reading import notebook
from games.reading.forms import BookmarkForm, ReadForm
from games.reading.views.base import render_tool
from games.reading.words import excerpt
from mafiasite.accounts.models import User


# Or an error report would show the notes to the site's operator.
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def notes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    user = viewer.user
    if request.method == "POST":
        if user is None:
            return _logged_out(request, viewer)
        if "keep" in request.POST:
            return _keep(request, viewer, user)
        save = _save_bookmark if "bookmark" in request.POST else _save_reads
        return save(request, viewer, user)
    if user is None:
        return redirect_to_login(request.get_full_path())
    if "bookmark" not in request.GET:
        return _show(request, viewer, user, {})
    address = request.GET["bookmark"]
    post = notebook.readable_post(viewer, address)
    if post is None:
        raise Http404
    kept = notebook.bookmark_on(user, post).first()
    form = BookmarkForm(initial={"note": kept.note if kept else ""})
    return _show(request, viewer, user, _marking(request, viewer, user, address, post, form))


def _keep(request: HttpRequest, viewer: Viewer, user: User) -> HttpResponse:
    """The button under a post, which leaves its reader there."""
    post = notebook.readable_post(viewer, request.POST["keep"])
    if post is None:
        raise Http404
    is_new = notebook.keep(user, post)
    back = back_to_post(request, viewer, post.room.key, post.number)
    query = urlencode({"bookmark": request.POST["keep"], "next": back})
    said = format_html(
        'Post #{} {} bookmarked. <a href="{}">{}</a>',
        post.number,
        "is" if is_new else "was already",
        f"{request.path}?{query}",
        "Add a note" if is_new else "Change or remove",
    )
    return _done(request, said, back)


def _save_bookmark(request: HttpRequest, viewer: Viewer, user: User) -> HttpResponse:
    address = request.POST["bookmark"]
    post = notebook.readable_post(viewer, address)
    form = BookmarkForm(request.POST)
    if post is None:
        form.add_error(None, "There is no such post that you can read, so nothing was saved.")
    elif "remove" in request.POST:
        notebook.bookmark_on(user, post).delete()
        return _done(request, "The bookmark is removed.", _back(request, viewer, post))
    elif form.is_valid():
        notebook.save_bookmark(user, post, form.cleaned_data["note"])
        return _done(request, f"Post #{post.number} is bookmarked.", _back(request, viewer, post))
    return _show(request, viewer, user, _marking(request, viewer, user, address, post, form))


def _save_reads(request: HttpRequest, viewer: Viewer, user: User) -> HttpResponse:
    forms = _read_forms(viewer, user, request.POST)
    if faulty := [form.player.name for form in forms if not form.is_valid()]:
        return _show(request, viewer, user, {"reads": forms, "faulty": faulty})
    for form in forms:
        if changes := form.changes():
            notebook.save_read(user, form.player, changes)
    return _done(request, "Your reads are saved.", request.path)


def _logged_out(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sent = ((name, request.POST[name]) for name in request.POST if not name.startswith("initial-"))
    texts = [text for name, text in sent if name.endswith("note") and text]
    return render_tool(request, viewer, "unsaved", {"texts": texts}, accepted=False)


def _marking(
    request: HttpRequest,
    viewer: Viewer,
    user: User,
    address: str,
    post: Post | None,
    form: BookmarkForm,
) -> dict[str, Any]:
    context: dict[str, Any] = {"marker": form, "address": address}
    if post:
        room = viewer.rooms[post.room.key]
        context["marking"] = notebook.Marked(room, post, excerpt(post.html), "")
        context["back"] = _back(request, viewer, post)
        context["already_marked"] = notebook.bookmark_on(user, post).exists()
    return context


def _read_forms(viewer: Viewer, user: User, data: QueryDict | None) -> list[ReadForm]:
    reads = notebook.reads_of(viewer, user)
    return [ReadForm(player, reads.get(player.pk), data) for player in viewer.table.players]


def _show(
    request: HttpRequest, viewer: Viewer, user: User, context: dict[str, Any]
) -> HttpResponse:
    saved = {
        "bookmarks": notebook.bookmarks_of(viewer, user),
        "reads": _read_forms(viewer, user, None),
    }
    return render_tool(request, viewer, "notes", saved | context, accepted=request.method != "POST")


def _back(request: HttpRequest, viewer: Viewer, post: Post) -> str:
    if request.POST.get("next") or request.GET.get("next"):
        return way_back(request, viewer)
    return post_url(viewer, post.room.key, post.number)


def _done(request: HttpRequest, message: str, back: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(back)
