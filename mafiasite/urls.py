from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.shortcuts import redirect
from django.urls import include, path

from mafiasite import home_screen
from mafiasite.accounts.first_admin import make_first_admin
from mafiasite.health import healthz

# The admin's own login form has no rate limit, so not even staff may reach it.
_admin_login = secure_admin_login(lambda request: redirect("admin:index"))
admin.site.login = _admin_login  # type: ignore[method-assign]
# Nor has its form for a new password, which also lets anyone guess at the old one.
admin.site.password_change = lambda _: redirect("account_change_password")  # type: ignore[method-assign, assignment, misc]
# "View on site" tells the address of any row by its number, such as a setup shared only by link.
_admin_pages = [
    each for each in admin.site.get_urls() if getattr(each, "name", "") != "view_on_site"
]

handler500 = "mafiasite.failures.server_error"

urlpatterns = [
    path("accounts/", include("mafiasite.accounts.urls")),
    path("admin/", include((_admin_pages, "admin"))),
    path("first-admin/", make_first_admin, name="first_admin"),
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("worker.js", home_screen.worker),
    path("offline/", home_screen.offline, name="offline"),
    path("", include("mafiasite.branding.urls")),
    path("", include("games.urls")),
    path("", include("games.inbox.urls")),
    path("", include("games.practice.urls")),
    path("", include("games.reading.urls")),
    path("", include("games.records.urls")),
    path("", include("games.workshop.urls")),
    path("turbo/", include("games.turbo.urls")),
    path("table/", include("games.table_mode.urls")),
]
