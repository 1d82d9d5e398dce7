from typing import Any, cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from mafiasite import limits
from mafiasite.accounts import hooks, known_browsers, links, verification
from mafiasite.accounts.export import export
from mafiasite.accounts.forms import AddressForm, SettingsForm
from mafiasite.accounts.models import UnprovedAddress, User
from mafiasite.accounts.proof import ProvedForm
from mafiasite.downloads import Download
from mafiasite.limits.pages import LimitedFormView


class LoginView(LimitedFormView, allauth_views.LoginView):
    def count(self) -> None:
        account = User.objects.named(self.request.POST.get("login", "")).first()
        # The adapter counts a known browser's, after that browser's own limit on guesses.
        if not known_browsers.counted_as(self.request, account):
            limits.spend("login", self.request)


class ChangePasswordView(LimitedFormView, allauth_views.PasswordChangeView):
    def count(self) -> None:
        limits.spend("account", self.request)

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        known_browsers.remember(self.request, response, form.user)
        return response


@login_required
def account_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        limits.spend("account", request)
    form = SettingsForm(request)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("account_settings")
    context = {"form": form, "has_providers": bool(settings.LOGIN_PROVIDERS)}
    return render(request, "account/settings.html", context)


def waiting(request: HttpRequest) -> HttpResponse:
    """Where a new account stands until its address is proved."""
    if request.user.is_authenticated:
        return _resend_or_give_up(request, request.user)
    if (row := verification.awaited_by(request)) is None:
        return redirect("account_login")
    form = AddressForm(request.POST or None, initial={"email": row.email})
    if form.is_valid():
        _send_again(request, row.user, form.cleaned_data["email"].lower())
        return redirect("account_waiting")
    return render(request, "account/waiting.html", {"form": form, "waiting": row})


def _resend_or_give_up(request: HttpRequest, user: User) -> HttpResponse:
    row = UnprovedAddress.objects.filter(user=user).first()
    if row and "give_up" in request.POST:
        verification.give_up(user)
        messages.success(request, f"{row.email} will not be used.")
    elif row and request.method == "POST" and settings.MAIL_ENABLED:
        _send_again(request, user, row.email)
    return redirect("account_settings")


def _send_again(request: HttpRequest, user: User, email: str) -> None:
    limits.spend("account", limits.visitor(user.pk, ""))
    verification.count_mail(email)
    verification.ask(user, email)
    messages.success(request, "We are sending a new link.")


def verify(request: HttpRequest, token: str) -> HttpResponse:
    """Acts on a POST only, because mail scanners open links."""
    row = links.address_to_confirm(token)
    # Or a stranger who got the link by a slip of typing could go on to reset the password.
    needs_login = row and request.user != row.user and verification.awaited_by(request) != row
    if row and request.method == "POST" and not needs_login:
        verification.set_email(row.user, row.email)
        messages.success(request, "Your email is confirmed.")
        return redirect("account_settings" if request.user.is_authenticated else "account_login")
    context = {"row": row, "needs_login": needs_login}
    return render(request, "account/verify.html", context, status=200 if row else 404)


@require_safe
@login_required
def export_data(request: HttpRequest) -> Download:
    limits.spend("export", request)
    return Download(export(cast("User", request.user)), "application/json", "my-mafiasite.json")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    if request.method == "POST":
        limits.spend("account", request)
    form = ProvedForm(request)
    if form.is_valid():
        _delete_account(User.objects.get(pk=user.pk))
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("lobby")
    context = {"form": form}
    for more in hooks.answers(hooks.asking_to_delete, user=user):
        context |= more
    return render(request, "account/delete.html", context)


def _delete_account(user: User) -> None:
    hooks.before_deleting.send(None, user=user)
    with transaction.atomic():
        hooks.deleting.send(None, user=user)
        user.delete()
