"""The Discord page of the host's panel."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.access.rights import sets_webhook
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.inbox.discord import owning
from games.inbox.discord.models import Webhook
from games.pages.dashboard.panel import accepted, form_page, sent_fields, settings_page
from games.pages.frame.base import carry_out, game_view, require


class WebhookForm(forms.Form):
    done = "The webhook is saved. Send a test to see that it works."
    address = owning.AddressField()


@form_page
@game_view
def webhook_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(sets_webhook(viewer))
    form = WebhookForm(sent_fields(request))
    if accepted(request, viewer, form, lambda move: _set(move, form.cleaned_data["address"])):
        return redirect(request.path)
    webhook = Webhook.objects.filter(game=viewer.game).first()
    context = {
        "form": form if settings.DISCORD_HOSTS else None,
        "off": owning.OFF,
        "status": webhook and owning.status_of(webhook),
        "is_dead": bool(webhook and webhook.fault),
    }
    return settings_page(request, viewer, "discord/webhook.html", context)


@require_POST
@game_view
def send_test(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(sets_webhook(viewer))
    if webhook := Webhook.objects.filter(game=viewer.game).first():
        owning.send_test(request, webhook)
    else:
        messages.error(request, "This game has no webhook.")
    return redirect("host_discord", viewer.game.slug)


@require_POST
@game_view
def remove(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(sets_webhook(viewer))
    return carry_out(request, viewer, lambda move: _set(move, ""))


def _set(move: Move, address: str) -> str | None:
    with writing(move) as locked:
        if not sets_webhook(locked.viewer):
            raise RefusedError("Only the host can do that.")
        if not address:
            Webhook.objects.filter(game=locked.game).delete()
            return "The webhook is removed. Nothing more is posted to Discord."
        fresh = {"address": address, "fault": ""}
        Webhook.objects.update_or_create(game=locked.game, defaults=fresh)
        return None
