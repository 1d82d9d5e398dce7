from django.urls import path

from games.inbox import views

urlpatterns = [
    path("inbox/", views.inbox, name="inbox"),
    path("inbox/read/", views.read_all, name="inbox_read_all"),
    path("inbox/settings/", views.preferences, name="inbox_settings"),
    path("inbox/calendar/", views.calendar_address, name="calendar_address"),
    path("calendar/<slug:key>.ics", views.calendar_feed, name="calendar"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
