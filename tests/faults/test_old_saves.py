"""A site as the first release stored it, which every later one must open and play to the end."""

import json
import random
import re
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.urls import get_resolver

from games.core.deadlines import sweep
from games.core.refusals import RepeatedError
from games.models import Game, Heartbeat, Post
from games.play.clock import clock
from games.play.start import hosting
from games.records.models import Record
from games.table_mode.models import TableGame
from mafiasite.backups import restoring, tables
from mafiasite.backups.archive import TableStart
from tests.games.random_play import take_a_turn
from tests.support.cast import NAMES, Cast, client_for
from tests.table_mode import test_whole_games
from tests.table_mode.host import Host

pytestmark = pytest.mark.thorough

# Never regenerated. Each table is its columns and then its rows; nobody in it has a password.
SAVE = json.loads((Path(__file__).parent / "saves" / "release-1.json").read_text())

# What that release showed: the phase, the dead, and how many votes and orders stood.
AS_SAVED = {
    "modern": ("Night 1", [], 0, 6),
    "classic": ("Night 2", ["Eve", "Gus", "Jon"], 0, 4),
    "tabletop": ("Day 1", ["Bob"], 2, 0),
    "city": ("Day 1", ["Cat", "Hal"], 2, 0),
    "ghosts": ("Round 2", ["Fay", "Eve"], 2, 0),
    "finished": ("over", ["Bob", "Dan", "Cat", "Eve"], 0, 0),
}


@pytest.fixture(scope="module", autouse=True)
def _upgraded_site(django_db_blocker, tmp_path_factory):
    path = tmp_path_factory.mktemp("old") / "site.sqlite3"
    migrations = [tuple(key) for key in SAVE["migrations"]]
    with django_db_blocker.unblock(), restoring._scratch_database(path):
        MigrationExecutor(connection).migrate(list(dict(migrations).items()))
        assert tables.applied_migrations() == migrations
        with transaction.atomic():
            tables.replace(tables.tables_at(migrations), saved_lines())
        call_command("migrate", verbosity=0)
        yield
    ContentType.objects.clear_cache()


@pytest.fixture(autouse=True)
def _just_after_the_save(_upgraded_site, time_machine):
    time_machine.move_to(Heartbeat.objects.get().swept_at.timestamp() + 600)


def saved_lines():
    for table, (columns, *rows) in SAVE["tables"].items():
        yield TableStart(table=table, columns=columns)
        yield from rows


def routes(patterns, prefix="/"):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def addresses(about, **values):
    """From the URL conf, so that a page which a later release adds is opened too."""
    for route in routes(get_resolver().url_patterns):
        if about in route:
            yield re.sub(r"<\w+:(\w+)>", lambda part: str(values.get(part[1], 1)), route)


def old(slug):
    cast, game = Cast.__new__(Cast), Game.objects.get(slug=slug)
    cast.id, cast.url = game.pk, game.get_absolute_url()
    cast.names = [*NAMES, "Jon", "Kim", "Lee", "Max"][: game.seats]
    return cast


def open_every_page(cast, *readers):
    """Of the seats' private lines, only the first."""
    game = cast.game
    rooms = [room.key for room in game.rooms.all() if not re.fullmatch(r"host-(?!1$)\d+", room.key)]
    main = "signup" if game.in_signup else "thread"
    pages = list(addresses("games/<slug:slug>/", slug=game.slug, key=main, kind="day"))
    pages += [f"{cast.url}rooms/{key}/" for key in rooms]
    pages += ["/", "/inbox/", "/people/Ann/"]
    for name in readers:
        client = client_for(name)
        statuses = {page: client.get(page).status_code for page in pages}
        pages = [page for page in pages if statuses[page] != 405]  # Buttons, for anyone.
        assert set(statuses.values()) <= {200, 302, 404, 405}, statuses
        assert statuses[cast.url] == statuses[f"{cast.url}rules/"] == 200
        assert (statuses[f"{cast.url}host/"] == 200) == (name == "Gwen")


def play_to_the_end(cast):
    rng = random.Random(cast.url)
    for _ in range(100):
        turn = cast.game.turn
        living = [
            name
            for name, seat in zip(cast.names, cast.game.players.all(), strict=True)
            if seat.alive
        ]
        for name in rng.sample(living, min(3, len(living))):
            if (game := cast.game).turn == turn and game.running:
                try:
                    take_a_turn(cast, name, rng)
                except RepeatedError as repeat:
                    assert "already stands" in str(repeat)  # noqa: PT017
        if (game := cast.game).turn == turn and game.running:
            cast.reach_deadline()
        assert not cast.game.paused_at
        if cast.game.finished:
            break
    assert cast.game.finished
    assert cast.game.verdict in cast.text(None, "?page=999")
    for path in ("story/", "export.json", "export.html", "votes/", "host-log/", "fair/"):
        assert cast.get("Ann", path).status_code == 200


def test_a_game_that_ended_before_the_upgrade_is_in_the_records():
    cast = old("finished")
    winners = [cast.names[seat] for seat in cast.state.ending.winners]
    won = Record.objects.filter(won=1).values_list("user__username", flat=True)
    assert sorted(won) == sorted(winners) != []
    ratings = {
        record.town_rating or record.mafia_rating for record in Record.objects.filter(played=1)
    }
    assert ratings == {955, 1045}


def test_every_post_is_as_it_was_and_the_upgrade_costs_no_time():
    columns, *rows = SAVE["tables"]["games_post"]
    saved = {row[0]: row[columns.index("html")] for row in rows}
    assert dict(Post.objects.filter(pk__in=saved).values_list("pk", "html")) == saved
    sweep()
    told = Post.objects.filter(name="Time given back").values_list("room__game__slug", flat=True)
    assert set(told) >= {"modern", "classic", "city", "ghosts"}


@pytest.mark.parametrize("slug", AS_SAVED)
def test_an_old_game_opens_as_it_was_and_plays_to_its_end(slug):
    sweep()
    cast = old(slug)
    assert (cast.phase, cast.dead, len(cast.votes), len(cast.state.orders)) == AS_SAVED[slug]
    open_every_page(cast, "Gwen", "Ann", "Zed")
    if slug == "tabletop":  # It was saved in a pause.
        clock.resume(cast.move("Gwen"))
    play_to_the_end(cast)


def test_an_old_game_in_sign_up_fills_starts_and_plays_to_its_end():
    sweep()
    cast = old("sign-up")
    open_every_page(cast, "Gwen", "Ann", "Zed")
    for name in cast.names[4:]:
        cast.send(name, "join/")
    hosting.start_game(cast.move("Gwen"))
    play_to_the_end(cast)


def test_an_old_table_game_goes_on_from_the_middle_of_its_night():
    host, rng = Host.__new__(Host), random.Random(1)
    game_id = TableGame.objects.get().pk
    host.client, host.url = client_for("Moderator"), f"/table/{game_id}/"
    for page in addresses("table/<uuid:game_id>/", game_id=game_id):
        assert host.client.get(page).status_code in (200, 302, 404, 405)
        assert client_for("Zed").get(page).status_code in (404, 405)
    host.open()
    assert (host.screen, str(host.table.state.phase)) == ("call", "night 1")
    for _ in range(600):
        if host.screen == "end":
            break
        test_whole_games.take_a_turn(host, rng)
    assert host.table.narrator.verdict(host.table.state.ending) in host.text
