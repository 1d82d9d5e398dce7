"""The inbox, its settings, unsubscribing and the calendar. No cache may keep any of them."""

import secrets
from typing import cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.inbox import calendar, entries, following, unsubscribing
from games.inbox.models import Kind, Note, Preferences
from games.inbox.push.views import push_context
from mafiasite.accounts.models import User
from mafiasite.address import site_url

PAGE_SIZE = 50


@require_safe
@never_cache
@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    notes = entries.readable(cast("User", request.user)).select_related("game").defer("game__state")
    page = Paginator(notes, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = [(note, entries.path_of(note)) for note in page]
    # A page writes nothing, so it reports them afterwards. By time: ids would count others' notes.
    new = sorted(note.created_at for note, _ in shown if not note.read)
    more_unread = notes.filter(read=False).count() > len(new)
    context = {"page": page, "shown": shown, "new": new, "more_unread": more_unread}
    return render(request, "inbox/inbox.html", context)


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    """The header's number, for a page that stays open, perhaps after its reader has logged out."""
    user = request.user
    return JsonResponse({"unread": entries.count_unread(user) if user.is_authenticated else 0})


class ShownForm(forms.Form):
    since = forms.DateTimeField()
    until = forms.DateTimeField()


@require_POST
@login_required
def read_all(request: HttpRequest) -> HttpResponse:
    """All of them, or only those that an open inbox says that it has shown."""
    user = cast("User", request.user)
    if "since" not in request.POST:
        Note.objects.filter(user=user, read=False).update(read=True)
        return redirect("inbox")
    if not (shown := ShownForm(request.POST)).is_valid():
        return HttpResponse(status=400)
    times = shown.cleaned_data["since"], shown.cleaned_data["until"]
    entries.readable(user, unread_only=True).filter(created_at__range=times).update(read=True)
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    kinds = {kind.value: kind.label for kind in Kind if user.is_staff or kind != Kind.STAFF}
    if request.method == "POST":
        # Boxes that were not shown must not read as switched off.
        shown = {"inbox": True, "mail": settings.MAIL_ENABLED, "push": "has_push" in request.POST}
        ways = [way for way, is_shown in shown.items() if is_shown]
        off = {f"{way}_off": sorted({*kinds} - {*request.POST.getlist(way)}) for way in ways}
        follows = any(Kind.SIGNUPS in request.POST.getlist(way) for way in ways)
        Preferences.objects.update_or_create(user=user, defaults=off | {"follows_signups": follows})
        messages.success(request, "Your choices are saved.")
        return redirect("inbox_settings")
    chosen = Preferences.objects.filter(user=user).first() or Preferences()
    key = chosen.calendar_key
    context = {
        "kinds": kinds.items(),
        "chosen": chosen,
        "unasked": "" if chosen.follows_signups else Kind.SIGNUPS,
        "mail_enabled": settings.MAIL_ENABLED,
        "calendar_url": site_url() + reverse("calendar", args=[key]) if key else "",
    }
    return render(request, "inbox/settings.html", context | push_context(request, user))


@require_POST
@login_required
def follow_signups(request: HttpRequest) -> HttpResponse:
    on = "off" not in request.POST
    following.follow(cast("User", request.user), on=on)
    messages.success(request, f"You will {'' if on else 'no longer '}be told of each new game.")
    return redirect("lobby")


@require_POST
@login_required
def calendar_address(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    key = "" if "off" in request.POST else secrets.token_urlsafe(24)
    Preferences.objects.update_or_create(user=user, defaults={"calendar_key": key})
    if key:
        messages.success(request, "Your calendar has a new address, below. No earlier one works.")
    else:
        messages.success(request, "Your calendar is switched off.")
    return redirect("inbox_settings")


@require_safe
@never_cache
def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    owner = get_object_or_404(Preferences, calendar_key=key, user__is_active=True).user
    return HttpResponse(calendar.feed(owner), content_type="text/calendar; charset=utf-8")


@csrf_exempt  # A mail reader posts with no cookie (RFC 8058). The token is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, because mail scanners open every link."""
    found = unsubscribing.read_token(token)
    if found is None:
        raise Http404
    reader, kind = found
    done, everything = request.method == "POST", "everything" in request.POST
    if done:
        unsubscribing.stop_mail(reader, Kind.values if everything else [kind.value])
    context = {"name": reader.username, "label": kind.label, "done": done, "everything": everything}
    return render(request, "inbox/unsubscribe.html", context)
