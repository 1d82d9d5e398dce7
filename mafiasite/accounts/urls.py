"""The account pages. allauth's are listed one by one, so that only those we style exist."""

from allauth.account import views as allauth_views
from django.contrib.auth.decorators import login_required
from django.urls import path, re_path

from mafiasite.accounts import resetting, signing_up, views
from mafiasite.accounts.logins import views as logins

urlpatterns = [
    path("signup/", signing_up.SignupView.as_view(), name="account_signup"),
    path("claim/<slug:key>/", signing_up.ClaimView.as_view(), name="account_claim"),
    path("logins/", logins.ways_in, name="account_logins"),
    path("logins/<slug:slug>/", logins.start, name="login_start"),
    path("logins/<slug:slug>/callback/", logins.callback, name="login_callback"),
    path("password/set/", logins.set_password, name="account_set_password"),
    path("login/", views.LoginView.as_view(), name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("email/", views.waiting, name="account_waiting"),
    path("email/<str:token>/", views.verify, name="account_verify"),
    path("export/", views.export_data, name="account_export"),
    path("delete/", views.delete, name="account_delete"),
    path("settings/", views.account_settings, name="account_settings"),
    path(
        "password/change/",
        login_required(views.ChangePasswordView.as_view()),
        name="account_change_password",
    ),
    path("password/reset/", resetting.AskView.as_view(), name="account_reset_password"),
    path(
        "password/reset/done/",
        allauth_views.password_reset_done,
        name="account_reset_password_done",
    ),
    path(
        "password/reset/key/done/",
        allauth_views.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        resetting.ChooseView.as_view(),
        name="account_reset_password_from_key",
    ),
]
