from django.urls import path

from games.practice.views import odds, play, schemas

urlpatterns = [
    path("odds/", odds.ask, name="odds"),
    path("odds/<uuid:run_id>/", odds.show, name="odds_run"),
    path("odds/<uuid:run_id>/stop/", odds.stop, name="odds_stop"),
    path("practice/", play.new, name="practice"),
    path("games/<slug:slug>/practice/fill/", play.fill, name="practice_fill"),
    path("games/<slug:slug>/practice/move-on/", play.move_on, name="practice_move_on"),
    path("games/<slug:slug>/practice/finish/", play.finish, name="practice_finish"),
    path("games/<slug:slug>/practice/end/", play.end, name="practice_end"),
    path("games/<slug:slug>/practice/again/", play.again, name="practice_again"),
    path("schemas/<slug:kind>-1.json", schemas.schema, name="schema"),
]
