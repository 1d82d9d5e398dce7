from django.urls import path

from games.table_mode.views import moves, pages, start

urlpatterns = [
    path("", start.start, name="table_mode"),
    path("<uuid:game_id>/", moves.play, name="table_game"),
    path("<uuid:game_id>/names/", start.names, name="table_names"),
    path("<uuid:game_id>/again/", start.again, name="table_again"),
    path("<uuid:game_id>/delete/", start.delete, name="table_delete"),
    path("<uuid:game_id>/board/", pages.board, name="table_board"),
    path("<uuid:game_id>/timeline/", pages.timeline, name="table_timeline"),
    path("<uuid:game_id>/vote/", pages.vote, name="table_vote"),
    path("<uuid:game_id>/vote/<slug:candidate>/", pages.hands, name="table_hands"),
    path("<uuid:game_id>/use/<slug:ability_id>/", pages.ability, name="table_ability"),
]
