from django.urls import include, path

from games.pages.thread import rooms
from games.reading.views import find, history, notes

_game = [
    path("find/", find.find, name="find"),
    path("day/<slug:kind>-<int:number>/", find.jump, name="jump"),
    path("votes/", history.votes, name="votes"),
    path("activity/", history.activity, name="activity"),
    path("notes/", notes.notes, name="notes"),
    path("rooms/<slug:key>/<int:number>/unread/", rooms.unread, name="unread"),
]

urlpatterns = [path("games/<slug:slug>/", include(_game))]
