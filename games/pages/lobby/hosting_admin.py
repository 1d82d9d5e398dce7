"""The staff's pages on who may host, and on the queue."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.models import HostingPermit, HostingRules
from games.play.start.permits import answer
from mafiasite.accounts.models import User


class HostingRulesAdmin(admin.ModelAdmin[HostingRules]):
    list_display = ["__str__", "approved_only", "most_in_signup"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not HostingRules.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: HostingRules | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if rules := HostingRules.objects.first():
            return redirect("admin:games_hostingrules_change", rules.pk)
        return redirect("admin:games_hostingrules_add")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: HostingRules, form: Any, change: bool) -> None:
        obj.pk = obj.pk or 1  # Two first saves at once must make one row.
        obj.save()


class NewPermitForm(forms.ModelForm[HostingPermit]):
    name = forms.CharField(label="Member's name", max_length=100)

    class Meta:
        model = HostingPermit
        fields = ["answer"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if (user := User.objects.named(name).first()) is None:
            raise forms.ValidationError(f"Nobody on this site is called “{name}”.")
        if HostingPermit.objects.filter(user=user).exists():
            raise forms.ValidationError(f"{user} is in the list already. Change their row there.")
        self.instance.user, self.instance.standing = user, HostingPermit.Standing.APPROVED
        return name


class HostingPermitAdmin(admin.ModelAdmin[HostingPermit]):
    list_display = ["user", "standing", "request", "changed_at"]
    list_filter = ["standing"]
    search_fields = ["user__username"]
    actions = ["approve", "decline"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [Case(When(standing=HostingPermit.Standing.ASKED, then=0), default=1), "-changed_at"]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, obj, *args, **kwargs) if obj else NewPermitForm

    def get_fields(self, request: HttpRequest, obj: HostingPermit | None = None) -> list[Any]:
        return ["member", "request", "standing", "answer"] if obj else ["name", "answer"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["member", "request"] if obj else []

    def member(self, permit: HostingPermit) -> str:
        return str(permit.user)

    def save_model(self, request: HttpRequest, obj: HostingPermit, form: Any, change: bool) -> None:
        if form.has_changed():
            answer(obj)

    @admin.action(description="Let the selected members host", permissions=["change"])
    def approve(self, request: HttpRequest, permits: QuerySet[HostingPermit]) -> None:
        self._answer(request, permits, HostingPermit.Standing.APPROVED)

    @admin.action(description="Do not let the selected members host", permissions=["change"])
    def decline(self, request: HttpRequest, permits: QuerySet[HostingPermit]) -> None:
        self._answer(request, permits, HostingPermit.Standing.DECLINED)

    def _answer(
        self, request: HttpRequest, permits: QuerySet[HostingPermit], standing: str
    ) -> None:
        changed = permits.exclude(standing=standing)
        for permit in changed:
            permit.standing, permit.answer = standing, ""
            answer(permit)
        self.message_user(request, f"{len(changed)} {standing}.")
