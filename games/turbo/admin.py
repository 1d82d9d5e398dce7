from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.core.refusals import RefusedError
from games.models import Setup
from games.turbo import joining, rules
from games.turbo.models import Turbos


class TurbosForm(forms.ModelForm[Turbos]):
    class Meta:
        model = Turbos
        fields = ["offered", "setup"]

    def clean_setup(self) -> Setup | None:
        setup: Setup | None = self.cleaned_data["setup"]
        try:
            if setup:
                rules.checked(setup)
        except RefusedError as refusal:
            raise forms.ValidationError(f"{setup} cannot be a turbo. {refusal}") from None
        return setup


@admin.register(Turbos)
class TurbosAdmin(admin.ModelAdmin[Turbos]):
    """One page, whether or not its row has been made yet."""

    form = TurbosForm

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Turbos | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Turbos | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:turbo_turbos_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Turbos:
        turbos = Turbos.chosen()
        turbos.pk = 1
        return turbos

    def save_model(self, request: Any, obj: Turbos, form: Any, change: bool) -> None:
        obj.save()
        transaction.on_commit(lambda: joining.follow_staff(request.user))
