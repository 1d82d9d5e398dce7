from typing import Any, cast

from allauth.account import views as allauth_views
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from mafiasite.accounts.adapter import NAME_TAKEN
from mafiasite.accounts.forms import SettingsForm
from mafiasite.accounts.models import User


class SignupView(allauth_views.SignupView):
    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:  # The name went to someone else after the form had checked it.
            form.add_error("username", NAME_TAKEN)
            return cast("HttpResponse", self.form_invalid(form))


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_by_operator.html")
    return cast("HttpResponse", allauth_views.password_reset(request))


@login_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def account_settings(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    form = SettingsForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("account_settings")
    return render(request, "account/settings.html", {"form": form})
