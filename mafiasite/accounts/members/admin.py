"""Held names in /admin/."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header

from mafiasite.accounts.members import claims
from mafiasite.accounts.members.forms import NameListForm
from mafiasite.accounts.members.name_lists import links_as_csv
from mafiasite.accounts.models import Claim, new_invitation_key
from mafiasite.accounts.names import name_key


@admin.register(Claim)
class ClaimAdmin(admin.ModelAdmin[Claim]):
    fields = readonly_fields = ("name", "link", "created_at")
    list_display = ["name", "link"]
    search_fields = ["name_key"]
    ordering = ["name_key"]
    actions = ["renew"]

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [path("links.csv", download, name="accounts_claim_links"), *super().get_urls()]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        form = NameListForm(*sent)
        context = {"title": "Hold names for members", "form": form}
        if form.is_valid():
            held, refused = claims.hold(form.cleaned_data["listed"])
            context = {"title": "Held names", "held": held, "refused": refused}
        context |= self.admin_site.each_context(request)
        return render(request, "admin/accounts/claim/hold.html", context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        buttons = ("show_save", "show_save_and_continue", "show_save_and_add_another")
        context |= dict.fromkeys(buttons, False) | {"title": "Held name"}
        return super().render_change_form(request, context, *args, **kwargs)

    def download(self, request: HttpRequest) -> HttpResponse:
        text = links_as_csv(Claim.objects.order_by("name_key"))
        named = {"Content-Disposition": content_disposition_header(True, "claim-links.csv")}
        return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=named)

    @admin.action(description="Replace the links of the selected names")
    def renew(self, request: HttpRequest, chosen: QuerySet[Claim]) -> None:
        for claim in chosen:
            Claim.objects.filter(pk=claim.pk).update(key=new_invitation_key())
            self.log_change(request, claim, "Replaced the link.")
        messages.success(request, "The old links no longer work. Send the new ones.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Claim], search_term: str
    ) -> tuple[QuerySet[Claim], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def save_model(self, request: HttpRequest, obj: Claim, form: Any, change: bool) -> None:
        """No field can change, and a save could bring back a claim that has just been used."""

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False
