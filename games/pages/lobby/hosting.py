"""The public queue of games, and asking for leave to host."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.access.hosting import may_host
from games.core.refusals import RefusedError
from games.models import HostingPermit, HostingRules
from games.play.signups import queue
from games.play.start import permits
from games.snapshot import snapshot
from mafiasite.accounts.models import User

ANSWER_SHOWN = timedelta(days=3)


class AskForm(forms.Form):
    words = forms.CharField(
        label="What would you like to host, and what have you played or hosted before?",
        max_length=2000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Only the site's staff read this.",
    )


@require_safe
@never_cache
@snapshot()
def hosting_queue(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": HostingRules.in_force(),
        "open": queue.taking_signups().select_related("owner").order_by("created_at"),
        "waiting": queue.waiting().select_related("owner"),
    }
    return render(request, "games/lobby/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def ask_to_host(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    if may_host(user):
        return redirect("new_game")
    form = AskForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            permits.ask(user, form.cleaned_data["words"])
        except RefusedError as refusal:
            messages.info(request, str(refusal))
        return redirect("ask_to_host")
    permit = HostingPermit.objects.filter(user=user).first()
    context = {
        "form": form if permits.may_ask(permit) else None,
        "permit": permit,
        "again_at": permit and permit.changed_at + permits.ASK_AGAIN_AFTER,
    }
    return render(request, "games/lobby/ask_to_host.html", context)


def hosting_news(user: object) -> dict[str, Any]:
    """For the lobby: the queue's length, requests that wait for staff, and a fresh answer."""
    rules, found = HostingRules.in_force(), dict[str, Any]()
    if rules.most_in_signup:
        found |= {"has_queue": True, "queued": queue.waiting().count()}
    if rules.approved_only and isinstance(user, User):
        asked = HostingPermit.Standing.ASKED
        if user.is_staff:
            found["requests"] = HostingPermit.objects.filter(standing=asked).count()
        else:
            fresh = HostingPermit.objects.filter(changed_at__gt=timezone.now() - ANSWER_SHOWN)
            found["answer"] = fresh.filter(user=user).exclude(standing=asked).first()
    return found
