"""Users in /admin/. Staff may play, so nothing here may open the way into another's account."""

from typing import cast

import allauth.account.admin  # noqa: F401  (registers the page that is removed below)
import django.contrib.auth.admin  # noqa: F401  (likewise)
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from mafiasite.accounts.models import User
from mafiasite.accounts.names import name_key

# With this page, staff could give a player an address of their own and reset the password.
admin.site.unregister(EmailAddress)
admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    # Not last_login either: who came by during the night is a tell.
    fields = ["username", "is_active", "is_staff", "is_superuser", "date_joined"]
    readonly_fields = ["username", "is_superuser", "date_joined"]
    list_display = ["username", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username_key"]
    ordering = ["username_key"]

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
