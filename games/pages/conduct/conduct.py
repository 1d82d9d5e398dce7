"""Reporting a post or the host, hiding a post, and the log of host acts."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.access import Viewer
from games.access.rights import keeps_order, someone_keeps_order
from games.models import Original, Post
from games.pages.dashboard.asking import Action, submit
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.frame.base import game_view, render_page, require
from games.pages.rulings import forms
from games.pages.thread.rooms import post_url
from games.play.conduct import conduct, hiding
from games.play.conduct.host_log import host_acts
from games.play.conduct.reports import post_at


def _post(viewer: Viewer, key: str, number: int) -> Post:
    if (post := post_at(viewer, key, number)) is None:
        raise Http404
    return post


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def hide(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    require(keeps_order(viewer))
    post = _post(viewer, key, number)
    # By what was sent, so that a second click on Hide cannot show the post again.
    showing = request.POST.get("do") == "show" if request.POST else post.hidden
    form: forms.RepairForm
    action: Action
    if showing:
        form = forms.ShowForm(request.POST or None, prefix="show")
        action = lambda move, _: hiding.show_again(move, key, number)  # noqa: E731
    else:
        form = forms.HideForm(request.POST or None, prefix="hide")
        action = lambda m, a: hiding.hide(m, key, number, **form.cleaned_data, agreed=a)  # noqa: E731
    if response := submit(request, viewer, form, action, post_url(viewer, key, number)):
        return response
    original = Original.objects.filter(post=post).first() if post.hidden else None
    context = {"post": post, "room_key": key, "form": form, "original": original}
    return desk_page(request, viewer, "games/conduct/hide.html", "host_repair", context)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def report_post(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    post = _post(viewer, key, number)
    if viewer.user is None:
        return redirect_to_login(request.path)
    form = forms.PostReportForm(request.POST or None)
    if viewer.game.turbo:
        form.button, form.done = "Send to the staff", "Your report is kept for the site's staff."
        form.fields["text"].help_text = "Only staff see this, and who sent it."
    if accepted(
        request, viewer, form, lambda m: conduct.report_post(m, key, number, **form.cleaned_data)
    ):
        return redirect(post_url(viewer, key, number))
    heard = someone_keeps_order(viewer.table, key)
    context = {"post": post, "room_key": key, "form": form, "heard": heard}
    return render_page(request, viewer, "games/conduct/report_post.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def report_host(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.user is None:
        return redirect_to_login(reverse("report_host", args=[viewer.game.slug]))
    form = forms.HostReportForm(request.POST or None)
    if accepted(request, viewer, form, lambda m: conduct.report_host(m, **form.cleaned_data)):
        return redirect(viewer.game)
    return render_page(request, viewer, "games/conduct/report_host.html", {"form": form})


@require_safe
@game_view
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    acts = host_acts(viewer)
    require(acts is not None)
    if keeps_order(viewer):
        return desk_page(
            request, viewer, "games/conduct/host_log.html", "host_repair", {"acts": acts}
        )
    return render_page(request, viewer, "games/conduct/host_log.html", {"acts": acts})


urlpatterns = [
    path("rooms/<slug:key>/<int:number>/hide/", hide, name="hide_post"),
    path("rooms/<slug:key>/<int:number>/report/", report_post, name="report_post"),
    path("report/", report_host, name="report_host"),
    path("host-log/", log, name="host_log"),
]
