from django.urls import include, path

from games.inbox import views
from games.inbox.push import views as push_views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/count/", views.count, name="inbox_count"),
    path("inbox/read/", views.read_all, name="inbox_read_all"),
    path("inbox/settings/", views.preferences, name="inbox_settings"),
    path("inbox/follow/", views.follow_signups, name="follow_signups"),
    path("inbox/devices/", push_views.turn_on, name="push_on"),
    path("inbox/devices/<uuid:key>/test/", push_views.send_test, name="push_test"),
    path("inbox/devices/<uuid:key>/remove/", push_views.remove, name="push_remove"),
    path("inbox/calendar/", views.calendar_address, name="calendar_address"),
    path("calendar/<slug:key>.ics", views.calendar_feed, name="calendar"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("", include("games.inbox.discord.urls")),
]
