"""The site's webhook. Those of games are their hosts' own, and are not listed."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.inbox.discord import owning
from games.inbox.discord.models import Webhook


class SiteWebhookForm(forms.ModelForm[Webhook]):
    address = owning.AddressField()

    class Meta:
        model = Webhook
        fields = ["address"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["address"] = ""

    def save(self, commit: bool = True) -> Webhook:
        self.instance.fault = ""
        return super().save(commit)


@admin.register(Webhook)
class WebhookAdmin(admin.ModelAdmin[Webhook]):
    form = SiteWebhookForm
    list_display = ["__str__", "status"]
    readonly_fields = ["status"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        return Webhook.objects.filter(game=None)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return False  # `?address__startswith=` would spell the address out.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not self.get_queryset(request).exists()

    def get_fieldsets(self, request: HttpRequest, obj: Webhook | None = None) -> Any:
        about = (
            "It posts when a listed game opens its sign-ups, needs a player for a seat, or ends."
        )
        fields = ["status", "address"] if obj else ["address"]
        return [(None, {"description": about, "fields": fields})]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every announcement."""
        return [str(webhook) for webhook in objs], {"webhooks": len(objs)}, set(), []

    def status(self, webhook: Webhook) -> str:
        return owning.status_of(webhook)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if "test" in request.POST:
            for webhook in self.get_queryset(request):
                owning.send_test(request, webhook)
            return redirect(request.path)
        return super().changelist_view(request, extra_context)
