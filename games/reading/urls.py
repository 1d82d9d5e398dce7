from django.urls import include, path

from games.reading.views import find, notes, record

_game = [
    path("find/", find.find, name="find"),
    path("day/<slug:kind>-<int:number>/", find.jump, name="jump"),
    path("votes/", record.votes, name="votes"),
    path("activity/", record.activity, name="activity"),
    path("notes/", notes.notes, name="notes"),
]

urlpatterns = [path("games/<slug:slug>/", include(_game))]
