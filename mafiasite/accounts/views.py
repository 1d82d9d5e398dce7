from typing import Any, cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from mafiasite import limits
from mafiasite.accounts.adapter import NAME_TAKEN
from mafiasite.accounts.forms import SettingsForm
from mafiasite.accounts.models import User
from mafiasite.limits.pages import LimitedFormView


class LoginView(LimitedFormView, allauth_views.LoginView):
    limit = "login"


class ChangePasswordView(LimitedFormView, allauth_views.PasswordChangeView):
    limit = "account"


class ResetFromKeyView(LimitedFormView, allauth_views.PasswordResetFromKeyView):
    limit = "reset"


class ResetView(LimitedFormView, allauth_views.PasswordResetView):
    limit = "reset"

    def form_valid(self, form: Any) -> HttpResponse:
        limits.spend("mail", form.cleaned_data["email"].lower())
        return super().form_valid(form)


class SignupView(LimitedFormView, allauth_views.SignupView):
    limit = "signup"

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:  # The name went to someone else after the form had checked it.
            form.add_error("username", NAME_TAKEN)
            return cast("HttpResponse", self.form_invalid(form))


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_by_operator.html")
    return cast("HttpResponse", ResetView.as_view()(request))


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    if request.method == "POST":
        limits.spend("account", request)
    form = SettingsForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("account_settings")
    return render(request, "account/settings.html", {"form": form})
