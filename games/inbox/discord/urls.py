from django.urls import path

from games.inbox.discord import views

urlpatterns = [
    path("games/<slug:slug>/host/settings/discord/", views.webhook_page, name="host_discord"),
    path(
        "games/<slug:slug>/host/settings/discord/test/", views.send_test, name="host_discord_test"
    ),
    path(
        "games/<slug:slug>/host/settings/discord/remove/", views.remove, name="host_discord_remove"
    ),
]
