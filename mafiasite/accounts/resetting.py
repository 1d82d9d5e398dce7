"""The pages that reset a forgotten password."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.generic import FormView

from mafiasite import limits
from mafiasite.accounts import known_browsers, links, verification
from mafiasite.accounts.forms import ResetPasswordForm, ResetPasswordKeyForm
from mafiasite.accounts.models import AccountMail, User
from mafiasite.limits.pages import LimitedFormView

# Stands in the address for a key that has moved to a cookie, out of the browser's history.
KEY_IN_COOKIE = "set-password"
KEY_COOKIE = "reset_key"


class AskView(LimitedFormView, FormView[ResetPasswordForm]):
    """Does the same work for any address: only the courier looks for its accounts."""

    form_class = ResetPasswordForm
    template_name = "account/password_reset.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_ENABLED:
            return render(request, "account/password_reset_by_operator.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: ResetPasswordForm) -> HttpResponse:
        email = form.cleaned_data["email"].lower()
        if owner := known_browsers.owner_of(self.request, email):
            limits.spend("mail", limits.visitor(owner.pk, ""))
        else:
            limits.spend("reset", self.request)
            verification.count_mail(email)
        AccountMail.objects.queue(email)
        return redirect("account_reset_password_done")


class ChooseView(LimitedFormView, FormView[Any]):
    form_class = ResetPasswordKeyForm
    template_name = "account/password_reset_from_key.html"
    account: User

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        uidb36, key = kwargs["uidb36"], kwargs["key"]
        moved = key == KEY_IN_COOKIE
        account = links.user_to_reset(uidb36, request.COOKIES.get(KEY_COOKIE, "") if moved else key)
        if account is None:
            return render(request, self.template_name, {"token_fail": True})
        if moved:
            self.account = account
            return super().dispatch(request, *args, **kwargs)
        # Not in the session, which would put a working link in the database and its backups.
        response = redirect("account_reset_password_from_key", uidb36, KEY_IN_COOKIE)
        response.set_cookie(
            KEY_COOKIE,
            key,
            path=response.url,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def count(self) -> None:
        limits.spend("reset", limits.visitor(self.account.pk, ""))

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.account}

    def form_valid(self, form: Any) -> HttpResponse:
        form.save()
        response = redirect("account_reset_password_from_key_done")
        known_browsers.remember(self.request, response, self.account)
        return response
