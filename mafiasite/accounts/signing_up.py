"""The pages that make an account: with a password or a provider, for a new name or a held one."""

from contextlib import nullcontext
from typing import Any, cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render

from mafiasite import limits
from mafiasite.accounts import invitations, proof
from mafiasite.accounts.logins import links
from mafiasite.accounts.logins.views import THROUGH
from mafiasite.accounts.models import NAME_TAKEN, Claim, User
from mafiasite.limits.pages import LimitedFormView


class SignupView(LimitedFormView, allauth_views.SignupView):
    claim: Claim | None = None
    newcomer: links.Identity | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if THROUGH in request.GET and not request.user.is_authenticated:
            self.newcomer = links.newcomer(request)
            if self.newcomer is None:
                messages.error(request, "That took too long, so please begin again.")
                rest = request.GET.copy()
                del rest[THROUGH]
                return HttpResponseRedirect(f"{request.path}?{rest.urlencode()}")
        return super().dispatch(request, *args, **kwargs)

    def count(self) -> None:
        limits.spend("signup", self.request)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"claim": self.claim, "newcomer": self.newcomer}

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        return super().get_context_data(claim=self.claim, newcomer=self.newcomer, **given)

    def use_place(self) -> bool:
        return invitations.use(self.request.GET.get("invitation", ""))

    def form_valid(self, form: Any) -> HttpResponse:
        # With nothing to give back, SQLite's one write lock need not wait on a hash.
        is_free = settings.REGISTRATION == "open" and not (self.claim or self.newcomer)
        try:
            with nullcontext() if is_free and not settings.VERIFY_EMAIL else transaction.atomic():
                if not self.use_place():
                    return self.closed()
                response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # The name went to someone else after the form had checked it.
            refusal = User.objects.why_taken(form.cleaned_data["username"], by=self.claim)
            form.add_error("username", refusal or NAME_TAKEN)
            return cast("HttpResponse", self.form_invalid(form))
        except links.LinkError as error:
            form.add_error(None, str(error))
            return cast("HttpResponse", self.form_invalid(form))
        if self.newcomer:
            links.forget_newcomer(self.request)
            proof.note(self.request, self.user)
        return response

    def closed(self) -> HttpResponse:
        by_invitation = settings.REGISTRATION == "invitation"
        context = {"by_invitation": by_invitation, "newcomer": self.newcomer}
        return render(self.request, "account/signup_closed.html", context, status=403)


class ClaimView(SignupView):
    """Whatever the rules of registration, since staff gave the link out."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.claim = Claim.objects.filter(key=kwargs["key"]).first()
        if self.claim is None or request.user.is_authenticated:
            return self.closed()
        return super().dispatch(request, *args, **kwargs)

    def is_open(self) -> bool:
        return True

    def use_place(self) -> bool:
        """One statement, so only one of two people with the link gets the name."""
        if not Claim.objects.filter(key=self.kwargs["key"]).delete()[0]:
            self.claim = None
        return self.claim is not None

    def closed(self) -> HttpResponse:
        context, status = {"claim": self.claim}, 403 if self.claim else 404
        return render(self.request, "account/claim_closed.html", context, status=status)
