from contextlib import nullcontext
from typing import Any, cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.records.downloads import Download
from mafiasite import limits
from mafiasite.accounts import deletion, invitations, mailing, verification
from mafiasite.accounts.export import export
from mafiasite.accounts.forms import AddressForm, DeletionForm, SettingsForm
from mafiasite.accounts.models import NAME_TAKEN, UnprovedAddress, User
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
        if not mailing.server_answers():
            form.add_error(
                None,
                "Nothing was sent, because this site cannot reach its mail server. Try again"
                " later, or ask whoever runs the site for a reset link.",
            )
            return self.form_invalid(form)
        return super().form_valid(form)


class SignupView(LimitedFormView, allauth_views.SignupView):
    limit = "signup"

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            # Without an invitation to give back, SQLite's one write lock need not wait on a hash.
            plain = settings.REGISTRATION == "open" and not settings.VERIFY_EMAIL
            with nullcontext() if plain else transaction.atomic():
                if not invitations.use(self.request.GET.get("invitation", "")):
                    return self.closed()
                return super().form_valid(form)
        except IntegrityError:  # The name went to someone else after the form had checked it.
            refusal = User.objects.why_taken(form.cleaned_data["username"])
            form.add_error("username", refusal or NAME_TAKEN)
            return self.form_invalid(form)

    def closed(self) -> HttpResponse:
        context = {"by_invitation": settings.REGISTRATION == "invitation"}
        return render(self.request, "account/signup_closed.html", context, status=403)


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
        if form.awaits_proof and request.session.get(verification.UNSENT):
            form.add_error(
                "email",
                "We could not send a link to that address, so your email is unchanged."
                " Check the address, or try again later.",
            )
            return render(request, "account/settings.html", {"form": form})
        messages.success(request, "Your settings are saved.")
        if form.awaits_proof:
            messages.info(
                request, "Your email changes when you follow the link that we sent to it."
            )
        return redirect("account_settings")
    return render(request, "account/settings.html", {"form": form})


def waiting(request: HttpRequest) -> HttpResponse:
    """Where a new account stands until its address is proved."""
    user_id, password = request.session.get(verification.WAITING, (None, ""))
    row = UnprovedAddress.objects.filter(user_id=user_id, user__is_active=True).first()
    if row is None or password != row.user.get_session_auth_hash():
        return redirect("account_login")
    form = AddressForm(request.POST or None, initial={"email": row.email})
    if form.is_valid():
        limits.spend("account", limits.visitor(user_id, ""))
        verification.ask(row.user, form.cleaned_data["email"].lower())
        if not request.session.get(verification.UNSENT):
            messages.success(request, "We have sent a new link.")
        return redirect("account_waiting")
    context = {"form": form, "email": row.email, "unsent": request.session.get(verification.UNSENT)}
    return render(request, "account/waiting.html", context)


def verify(request: HttpRequest, token: str) -> HttpResponse:
    """Acts on a POST only, because mail scanners open links."""
    row = verification.find(token)
    if row and request.method == "POST":
        verification.accept(row)
        messages.success(request, "Your email is confirmed.")
        return redirect("account_settings" if request.user.is_authenticated else "account_login")
    return render(request, "account/verify.html", {"row": row}, status=200 if row else 404)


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
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        deletion.delete_account(User.objects.get(pk=user.pk))
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("lobby")
    context = {"form": form, "games": deletion.consequences(user)}
    return render(request, "account/delete.html", context)
