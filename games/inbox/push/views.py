"""Turning push on, trying it and removing a device, from the Notifications page."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.inbox.models import Device
from games.inbox.push import devices, sending
from games.inbox.push.addresses import trusted
from games.inbox.push.keys import site_key
from games.inbox.push.messages import trial
from mafiasite import limits
from mafiasite.accounts.models import User
from mafiasite.outbox import Outcome

UNKNOWN_SERVICE = "This browser uses a push service that this site does not send to."
UNFIT_KEYS = "This browser gave keys that cannot be used. Try again, or use another browser."
TOO_MANY = f"Push is on for {devices.MOST} devices, which is the most. Remove one, then try again."
ENDED = "That device no longer gets pushes. Turn push on again there."


class SubscriptionForm(forms.Form):
    """What the browser's `PushSubscription` holds. Its keys are 65 and 16 bytes, in base64url."""

    endpoint = forms.CharField(error_messages={"required": "Turning push on needs JavaScript."})
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z", required=False)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z", required=False)

    def clean_endpoint(self) -> str:
        if not trusted(self.cleaned_data["endpoint"], settings.PUSH_SERVICES):
            raise forms.ValidationError(UNKNOWN_SERVICE)
        return str(self.cleaned_data["endpoint"])

    def refusal(self) -> str:
        if "endpoint" in self.errors:
            return str(self.errors["endpoint"][0])
        if self.errors or not all(self.cleaned_data.values()):
            return UNFIT_KEYS
        try:
            sending.seal(trial(), **self.cleaned_data)
        except ValueError:
            return UNFIT_KEYS
        return ""


def push_context(request: HttpRequest, user: User) -> dict[str, Any]:
    if not settings.PUSH_SERVICES:
        return {}
    theirs, login = devices.devices_of(user), request.session.session_key
    return {
        "push_key": site_key().for_browsers,
        "devices": theirs,
        "this_device": next((each for each in theirs if each.session_key == login), None),
    }


@require_POST
@login_required
def turn_on(request: HttpRequest) -> HttpResponse:
    limits.spend("push", request)
    form = SubscriptionForm(request.POST)
    if refusal := form.refusal():
        return _back(request, messages.ERROR, refusal)
    try:
        devices.add(request, cast("User", request.user), **form.cleaned_data)
    except devices.TooManyDevicesError:
        return _back(request, messages.ERROR, TOO_MANY)
    return _back(request, messages.SUCCESS, "Push is on for this device.")


@require_POST
@login_required
def send_test(request: HttpRequest, key: UUID) -> HttpResponse:
    """At once and past the outbox, so that the page can say what the service answered."""
    limits.spend("push", request)
    theirs = devices.devices_of(cast("User", request.user))
    device = next((each for each in theirs if each.pk == key), None)
    if device is None:
        return _back(request, messages.ERROR, ENDED)
    outcome = sending.send(device, trial())
    if outcome is Outcome.SENT:
        return _back(request, messages.SUCCESS, f"A test is on its way to {device.name}.")
    if outcome is not Outcome.REFUSED:
        words = "That device’s push service cannot be reached or is busy. Try again later."
    elif Device.objects.filter(pk=key).exists():
        words = "That device’s push service refused the test. Remove it, and turn push on again."
    else:
        words = ENDED
    return _back(request, messages.ERROR, words)


@require_POST
@login_required
def remove(request: HttpRequest, key: UUID) -> HttpResponse:
    Device.objects.filter(user=cast("User", request.user), pk=key).delete()
    return _back(request, messages.SUCCESS, "That device gets no more pushes.")


def _back(request: HttpRequest, level: int, words: str) -> HttpResponse:
    messages.add_message(request, level, words)
    return redirect("inbox_settings")
