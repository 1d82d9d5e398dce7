from django.urls import include, path

from games.pages.activity import absences, host_activity
from games.pages.attacks import host_attacks
from games.pages.clock import host_clock, host_stories
from games.pages.conduct import conduct, editing
from games.pages.dashboard import dashboard, host_players
from games.pages.frame import confirm, live
from games.pages.hosts import cohosts
from games.pages.lobby import game_lists, hosting, rulebooks
from games.pages.orders import advance, ordering
from games.pages.pictures import urls as pictures
from games.pages.rooms import host_rooms
from games.pages.rulings import answers, desk, repair
from games.pages.seats import host_seats, own_seat
from games.pages.signups import host_signups, hydras, joining
from games.pages.start import new_game, role_and_rules, settings, setup_summary
from games.pages.thread import composer, opening, reacting, rooms
from games.pages.votes import nicknames, players, voting

_game = [
    path("", composer.room, name="game"),
    path("rooms/<slug:key>/", composer.room, name="room"),
    path("rooms/<slug:key>/<int:number>/", rooms.permalink, name="permalink"),
    path("rooms/<slug:key>/<int:number>/read/", rooms.read, name="read"),
    path("rooms/<slug:key>/<int:number>/quote/", composer.quote, name="quote"),
    path("rooms/<slug:key>/verdict/", composer.verdict, name="verdict"),
    path("rooms/<slug:key>/react/", reacting.react, name="react"),
    path("live/", live.live, name="live"),
    path("role/", role_and_rules.role, name="role"),
    path("rules/", role_and_rules.rules, name="rules"),
    path("confirm/", confirm.confirm, name="confirm"),
    path("join/", joining.join, name="join"),
    path("leave/", joining.leave, name="leave"),
    path("players/", players.players, name="players"),
    path("vote/", voting.vote, name="vote"),
    path("nominate/", voting.nominate, name="nominate"),
    path("act/", ordering.act, name="act"),
    path("host/", dashboard.panel, name="host"),
    path("host/change/", settings.change, name="host_change"),
    path("host/extend/", dashboard.extend, name="host_extend"),
    path("host/notice/", dashboard.notice, name="host_notice"),
    path("host/rules/", settings.rules, name="host_rules"),
    path("host/story/", host_stories.story, name="host_story"),
    path("host/rematch/", new_game.play_again, name="host_rematch"),
    *repair.urlpatterns,
    *answers.urlpatterns,
    *conduct.urlpatterns,
    *editing.urlpatterns,
    *opening.urlpatterns,
    *absences.urlpatterns,
    *nicknames.urlpatterns,
    *host_activity.urlpatterns,
    *host_clock.urlpatterns,
    *host_stories.urlpatterns,
    *desk.urlpatterns,
    *advance.urlpatterns,
    *host_seats.urlpatterns,
    *host_attacks.urlpatterns,
    *host_players.urlpatterns,
    *host_rooms.urlpatterns,
    *own_seat.urlpatterns,
    *joining.urlpatterns,
    *hydras.urlpatterns,
    *settings.urlpatterns,
    *host_signups.urlpatterns,
    *cohosts.urlpatterns,
    *pictures.in_a_game,
    path("host/<slug:name>/", dashboard.button, name="host_button"),
]

urlpatterns = [
    path("", game_lists.lobby, name="lobby"),
    path("host/new/", new_game.new_game, name="new_game"),
    path("host/ask/", hosting.ask_to_host, name="ask_to_host"),
    path("queue/", hosting.hosting_queue, name="queue"),
    path("host/setup-preview/", setup_summary.setup_preview, name="setup_preview"),
    path("invitation/<slug:key>/", joining.invitation, name="invitation"),
    path("rules/", rulebooks.index, name="rulebooks"),
    path("rules/library/", rulebooks.library, name="role_library"),
    path("rules/<slug:ruleset_id>/", rulebooks.ruleset, name="rulebook"),
    path("rules/<slug:ruleset_id>/<slug:role_id>/", rulebooks.role, name="role_page"),
    path("games/<slug:slug>/", include(_game)),
    *pictures.urlpatterns,
]
