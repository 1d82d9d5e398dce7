from django.urls import include, path

from games.views import (
    absences,
    advance,
    composer,
    conduct,
    host,
    live,
    lobby,
    play,
    rooms,
    rulebooks,
)
from games.views.desk import activity, clock, night, repair

_game = [
    path("", composer.room, name="game"),
    path("rooms/<slug:key>/", composer.room, name="room"),
    path("rooms/<slug:key>/<int:number>/", rooms.permalink, name="permalink"),
    path("rooms/<slug:key>/<int:number>/read/", rooms.read, name="read"),
    path("rooms/<slug:key>/<int:number>/quote/", composer.quote, name="quote"),
    path("rooms/<slug:key>/verdict/", composer.verdict, name="verdict"),
    path("live/", live.live, name="live"),
    path("role/", play.role, name="role"),
    path("rules/", play.rules, name="rules"),
    path("confirm/", play.confirm, name="confirm"),
    path("join/", play.join, name="join"),
    path("leave/", play.leave, name="leave"),
    path("vote/", play.vote, name="vote"),
    path("nominate/", play.nominate, name="nominate"),
    path("act/", play.act, name="act"),
    path("host/", host.panel, name="host"),
    path("host/change/", host.change, name="host_change"),
    path("host/extend/", host.extend, name="host_extend"),
    path("host/notice/", host.notice, name="host_notice"),
    path("host/rules/", host.rules, name="host_rules"),
    path("host/story/", host.story, name="host_story"),
    path("host/rematch/", host.play_again, name="host_rematch"),
    *repair.urlpatterns,
    *conduct.urlpatterns,
    *absences.urlpatterns,
    *activity.urlpatterns,
    *clock.urlpatterns,
    *night.urlpatterns,
    *advance.urlpatterns,
    path("host/<slug:name>/", host.button, name="host_button"),
]

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("host/new/", host.new_game, name="new_game"),
    path("rules/", rulebooks.index, name="rulebooks"),
    path("rules/<slug:ruleset_id>/", rulebooks.ruleset, name="rulebook"),
    path("rules/<slug:ruleset_id>/<slug:role_id>/", rulebooks.role, name="role_page"),
    path("games/<slug:slug>/", include(_game)),
]
