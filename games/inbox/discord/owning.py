"""What a host and the staff both do with a webhook: give its address, and send a test."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone

from games.inbox.discord import courier, sending
from games.inbox.discord.addresses import request_for
from games.inbox.discord.messages import trial
from games.inbox.discord.models import Webhook
from mafiasite import limits
from mafiasite.outbox import Outcome

OFF = "Whoever runs this site has turned Discord off."
NOT_A_WEBHOOK = (
    "That is not the address of a Discord webhook. Use Copy Webhook URL in Discord:"
    " the address begins with https://discord.com/api/webhooks/."
)
SENT = "The test has been posted. Look for it in the channel."
BUSY = "Discord asks for a pause between messages. Try again shortly."
SILENT = "Discord could not be reached. Try again later."
REFUSED = "Discord refused the test. The server's AutoMod may have blocked it."


class AddressField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Webhook URL",
            help_text="In Discord, open the channel's settings, then Integrations, Webhooks, New"
            " Webhook and Copy Webhook URL. Keep it secret: whoever has it can post there."
            " This site never shows it again.",
            widget=forms.URLInput(attrs={"autocomplete": "off", "size": 60}),
        )

    def validate(self, value: str) -> None:
        super().validate(value)
        if request_for(value) is None:
            raise forms.ValidationError(NOT_A_WEBHOOK if settings.DISCORD_HOSTS else OFF)


def status_of(webhook: Webhook) -> str:
    if not settings.DISCORD_HOSTS:
        return OFF
    if webhook.fault:
        return f"Nothing is being posted. {webhook.fault}"
    if webhook.announcements.filter(sent_at=None, failures__gt=0).exists():
        return "Discord cannot be reached just now. News waits, and will be tried again."
    return "News is posted to Discord."


def send_test(request: HttpRequest, webhook: Webhook) -> None:
    """At once and past the outbox, so that the page can say what Discord answered."""
    limits.spend("discord", request)
    said = _try(webhook)
    messages.add_message(request, messages.SUCCESS if said == SENT else messages.ERROR, said)


def _try(webhook: Webhook) -> str:
    if webhook.fault or not settings.DISCORD_HOSTS:
        return status_of(webhook)
    if webhook.resting_until > timezone.now():
        return BUSY
    answer = sending.send(webhook, trial(webhook))
    if answer.fault:
        courier.bury(webhook, answer.fault)
        return answer.fault
    if answer.rate_limited:
        return BUSY
    return {Outcome.SENT: SENT, Outcome.REFUSED: REFUSED}.get(answer.outcome, SILENT)
