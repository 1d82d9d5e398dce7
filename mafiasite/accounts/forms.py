from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.fields import PasswordField, SetPasswordField
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from mafiasite.accounts import verification
from mafiasite.accounts.logins import links
from mafiasite.accounts.models import Claim, User
from mafiasite.accounts.names import name_key
from mafiasite.accounts.proof import ProvedForm
from mafiasite.accounts.time_zones import time_zone_choices

NEW_PASSWORD = ("New password", "At least 8 characters, and not a common one.")
EMAIL_HELP = "For password resets and news of your games. Other players and staff never see it."
NO_MAIL_HELP = "This site sends no mail at present. Other players and staff never see it."
TIME_ZONE_HELP = "Deadlines are shown in this zone."


class Reworded(forms.Form):
    """Gives allauth's fields our labels and help, without placeholders that repeat the label."""

    wording: dict[str, tuple[str, str]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class LoginForm(Reworded, allauth_forms.LoginForm):
    wording = {"login": ("Name", ""), "password": ("Password", "")}

    def clean_login(self) -> str:
        # Every spelling of a name must count against the same limit on wrong passwords.
        return name_key(self.cleaned_data["login"])


class SignupForm(Reworded, allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.ChoiceField(
        choices=time_zone_choices,
        required=False,
        help_text=TIME_ZONE_HELP,
        widget=forms.Select(attrs={"data-guess-time-zone": True}),
    )
    field_order = ["username", "password1", "password2", "email", "time_zone"]
    wording = {
        "username": ("Name", "What others call you and vote for. Spaces and accents are fine."),
        "password1": ("Password", NEW_PASSWORD[1]),
        "password2": ("Password again", ""),
        "email": ("Email (optional)", EMAIL_HELP),
    }

    def __init__(
        self, *args: Any, claim: Claim | None, newcomer: links.Identity | None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.claim, self.newcomer = claim, newcomer
        if newcomer:
            del self.fields["password1"], self.fields["password2"]
            self.initial["username"] = newcomer.name
        if claim:
            self.initial["username"] = claim.name
            self.fields["username"].disabled, self.fields["username"].help_text = True, ""
        if self.is_bound:  # A second guess would overwrite what they chose.
            del self.fields["time_zone"].widget.attrs["data-guess-time-zone"]
        if settings.VERIFY_EMAIL:
            email = self.fields["email"]
            email.label, email.required = "Email", True
            email.help_text = f"We send it a link that opens your account. {EMAIL_HELP}"
        elif settings.MAIL_ENABLED:
            self.fields["email"].help_text = f"We send it a link to confirm it. {EMAIL_HELP}"
        else:
            self.fields["email"].help_text = NO_MAIL_HELP

    def clean_username(self) -> str:
        if self.claim is None:
            return str(super().clean_username())
        if refusal := User.objects.why_taken(self.claim.name, by=self.claim):
            raise forms.ValidationError(refusal)
        return self.claim.name

    def save(self, request: HttpRequest) -> Any:
        # Taken out, or allauth would put it on the account unconfirmed.
        if email := self.cleaned_data.pop("email", "").lower():
            verification.count_mail(email)
        user: Any = super().save(request)
        if self.newcomer:
            links.link(user, self.newcomer)
        if email:
            verification.ask(user, email, new_account=settings.VERIFY_EMAIL)
            if settings.MAIL_ENABLED and not settings.VERIFY_EMAIL:
                messages.info(
                    request, f"To get mail, follow the link that we are sending to {email}."
                )
        return user

    def signup(self, request: HttpRequest, user: User) -> None:
        user.time_zone = self.cleaned_data["time_zone"] or "UTC"
        user.save(update_fields=["time_zone"])


class ChangePasswordForm(Reworded, allauth_forms.ChangePasswordForm):
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": NEW_PASSWORD,
        "password2": ("New password again", ""),
    }


class ResetPasswordForm(forms.Form):
    email = forms.EmailField(
        max_length=254,
        help_text="The confirmed address on your account.",
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )


class ResetPasswordKeyForm(Reworded, allauth_forms.ResetPasswordKeyForm):
    wording = {"password1": NEW_PASSWORD, "password2": ("New password again", "")}


class SettingsForm(ProvedForm):
    time_zone = forms.ChoiceField(choices=time_zone_choices, help_text=TIME_ZONE_HELP)
    email = forms.EmailField(
        label="Email (optional)", required=False, max_length=254, help_text=EMAIL_HELP
    )
    password = forms.CharField(
        label="Current password",
        required=False,
        strip=False,
        help_text="Only needed to change your email.",
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
    field_order = ["time_zone", "email", "password"]
    wrong_password = "Enter your current password to change your email."  # noqa: S105

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.initial = {"time_zone": self.user.time_zone, "email": self.user.email}
        if not settings.MAIL_ENABLED:
            self.fields["email"].help_text = NO_MAIL_HELP

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def needs_proof(self) -> bool:
        """Whoever sets the email can reset the password."""
        return bool(self.cleaned_data.get("email", self.user.email) != self.user.email)

    @transaction.atomic
    def save(self) -> None:
        self.user.time_zone = self.cleaned_data["time_zone"]
        self.user.save(update_fields=["time_zone"])
        if self.awaits_proof:
            verification.count_mail(self.cleaned_data["email"])
            verification.ask(self.user, self.cleaned_data["email"])
        elif self.cleaned_data["email"] != self.user.email:
            verification.set_email(self.user, self.cleaned_data["email"])

    @property
    def awaits_proof(self) -> bool:
        return self.cleaned_data["email"] not in ("", self.user.email)


class AddressForm(forms.Form):
    email = forms.EmailField(max_length=254, help_text="Correct it here if it is wrong.")


class SetPasswordForm(ProvedForm):
    password1 = SetPasswordField(label=NEW_PASSWORD[0], help_text=NEW_PASSWORD[1])
    password2 = PasswordField(label="New password again", autocomplete="new-password")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.fields["password1"].user = self.user  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError("You must type the same password each time.")
        return again
