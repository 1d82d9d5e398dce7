"""Users in /admin/. Staff may play, so nothing here may open the way into another's account."""

from datetime import timedelta
from typing import Any, cast

import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401  (likewise)
import django.contrib.auth.admin  # noqa: F401  (likewise)
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from mafiasite.accounts import hooks
from mafiasite.accounts.members import admin as _held_names  # noqa: F401  (registers its page)
from mafiasite.accounts.members import changes
from mafiasite.accounts.members.forms import RenameForm, SuspensionForm
from mafiasite.accounts.models import Invitation, User
from mafiasite.accounts.names import name_key

# With this page, staff could give a player an address of their own and reset the password.
admin.site.unregister(EmailAddress)
admin.site.unregister(Group)
# With these, they could link a login of their own to a player's account.
admin.site.unregister([SocialAccount, SocialApp, SocialToken])


class BanForm(forms.Form):
    reason = forms.CharField(
        max_length=300,
        help_text="They see it when they try to log in.",
        widget=forms.Textarea(attrs={"rows": 3, "cols": 60}),
    )


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    # Not last_login either: who came by during the night is a tell.
    fields = [
        *("username", "earlier_names", "is_active", "ban_reason", "suspended"),
        *("is_staff", "is_superuser", "date_joined"),
    ]
    readonly_fields = ["username", "earlier_names", "suspended", "is_superuser", "date_joined"]
    list_display = ["name", "is_active", "is_staff", "date_joined", "ban_reason", "suspended"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username_key", "former_names__name_key"]
    ordering = ["username_key"]
    actions = ["rename", "suspend", "lift_suspension", "ban", "lift_ban", "clear_profile"]

    @admin.display(ordering="username_key")
    def name(self, user: User) -> str:
        return str(user)

    def earlier_names(self, user: User) -> str:
        rows = user.former_names.exclude(name_key=user.username_key)
        return ", ".join(row.name for row in rows) or "None"

    def suspended(self, user: User) -> str:
        if not user.is_suspended:
            return "No"
        return (
            f"Until {timezone.localtime(user.suspended_until):%d %b %Y}: {user.suspension_reason}"
        )

    @admin.action(description="Rename the selected user")
    def rename(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if len(users) != 1:
            messages.error(request, "Select one user to rename.")
            return None
        user = users[0]
        if user != request.user and not self._within_reach(request, users):
            return None
        form = RenameForm(request.POST if "sure" in request.POST else None)
        if form.is_valid():
            name = form.cleaned_data["name"]
            try:
                changes.rename(user, name, show_old=not form.cleaned_data["hide_old"])
            except ValidationError as error:
                form.add_error("name", error)
            else:
                self.log_change(request, user, f"Renamed {user} to {name}.")
                messages.success(request, f"{user} is now called {name}.")
                return None
        return self._ask(request, "rename", "Rename this user?", form, [user])

    @admin.action(description="Suspend the selected users from joining games")
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        chosen = self._within_reach(request, users)
        form = SuspensionForm(request.POST if "sure" in request.POST else None)
        if not form.is_valid():
            return self._ask(request, "suspend", "Suspend these users?", form, chosen)
        until = timezone.now() + timedelta(days=form.cleaned_data["days"])
        for user in chosen:
            # It takes them off sign-up lists, so it could show or gain what a ban could.
            if reasons := hooks.answers(hooks.asking_to_ban, staff=request.user, user=user):
                messages.error(request, f"{reasons[0]}, so another member of staff must do that.")
                continue
            changes.suspend(user, until, form.cleaned_data["reason"])
            self.log_change(request, user, f"Suspended. {self.suspended(user)}")
            messages.success(request, f"{user} is suspended from joining games.")
        return None

    @admin.action(description="Let the selected users join games again")
    def lift_suspension(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            changes.suspend(user, None)
            self.log_change(request, user, "Lifted the suspension.")
            messages.success(request, f"{user} can join games again.")

    @admin.action(description="Ban the selected users")
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        chosen = self._within_reach(request, users)
        form = BanForm(request.POST if "sure" in request.POST else None)
        if not form.is_valid():
            return self._ask(request, "ban", "Ban these users?", form, chosen)
        self._set_ban(request, chosen, form.cleaned_data["reason"])
        return None

    @admin.action(description="Lift the ban on the selected users")
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        self._set_ban(request, self._within_reach(request, users), "")

    @admin.action(description="Clear the avatar, pronouns and words of the selected users")
    def clear_profile(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._within_reach(request, users):
            User.objects.filter(pk=user.pk).update(avatar=None, pronouns="", about="")
            self.log_change(request, user, "Cleared the profile.")
            messages.success(request, f"The profile of {user} is cleared.")

    def _ask(
        self, request: HttpRequest, action: str, title: str, form: forms.Form, users: list[User]
    ) -> HttpResponse | None:
        context = {"action": action, "title": title, "form": form, "users": users}
        context |= self.admin_site.each_context(request)
        return render(request, f"admin/{action}.html", context) if users else None

    def _within_reach(self, request: HttpRequest, users: QuerySet[User]) -> list[User]:
        allowed = [user for user in users if self.has_change_permission(request, user)]
        if len(allowed) < len(users):
            messages.warning(request, "You cannot change your own account, or an operator's.")
        return allowed

    def _set_ban(self, request: HttpRequest, users: list[User], reason: str) -> None:
        for user in users:
            if reason and not self._may_ban(request, user):
                continue
            user.is_active, user.ban_reason = not reason, reason
            user.save(update_fields=["is_active", "ban_reason"])  # One by one, for the signals.
            self.log_change(request, user, f"Banned: {reason}" if reason else "Lifted the ban.")
            messages.success(request, f"{user} {'is banned' if reason else 'can log in again'}.")

    def _may_ban(self, request: HttpRequest, user: User) -> bool:
        reasons = hooks.answers(hooks.asking_to_ban, staff=request.user, user=user)
        for why in reasons:
            text = f"{why}, so another member of staff must ban them."
            messages.error(request, f"{text} So can `mafiasite ban`, on the server.")
        return not reasons

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "is_active" in form.changed_data and not (obj.is_active or self._may_ban(request, obj)):
            obj.is_active = True
        if obj.is_active:
            obj.ban_reason = ""
        super().save_model(request, obj, form, change)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would accept ?email__startswith=a, which reads a hidden field letter by letter.
        return lookup in {"is_active__exact", "is_staff__exact"}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        editor = cast("User", request.user)
        # Nobody locks themselves out, and staff do not lock out an operator.
        if obj and (obj == editor or (obj.is_superuser and not editor.is_superuser)):
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Games refer to their players, and a freed name could be taken by another.


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ["note", "link", "used", "uses", "expires_at", "made_by"]
    ordering = ["-pk"]

    def get_readonly_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[str]:
        return ["link", "used", "made_by"] if obj else []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)  # Not `used`, which may have moved since.
        else:
            obj.made_by = cast("User", request.user)
            obj.save()
        if settings.REGISTRATION != "invitation":
            text = (
                f"Registration is {settings.REGISTRATION}, so invitations have no effect for now."
            )
            messages.warning(request, text)
