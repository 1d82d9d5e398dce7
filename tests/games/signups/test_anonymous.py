"""Two worlds that differ only in who holds which alias must look the same until the end."""

import json
import re
from unittest import mock

import pytest
from django.db import transaction
from django.urls import get_resolver
from django.utils import timezone

from games.core import push
from games.core.lock import writing
from games.core.refusals import RefusedError
from games.inbox.models import Letter, Note
from games.models import Game, Reaction
from games.play.clock import clock
from games.play.seats import seating
from games.play.seats.open_seats import backup_queue
from games.play.seats.replacements import give_seat, open_seat
from games.play.signups import admission, signups
from games.play.spectators import spectating
from games.play.start import hosting
from games.play.thread import reactions
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.proof import scheme
from tests.support.cast import TOWN, Cast, client_for, user
from tests.support.masks import masked

ROLES = ["mafia_goon", "doctor", TOWN, TOWN, TOWN]
ONLOOKERS = ("Gwen", "Staff", "Eve")
ELSEWHERE = [
    *("/", "/inbox/", "/people/Ann/", "/people/Bob/", "/admin/games/game/"),
    *(f"/api/v1/games/{path}" for path in ("", "the-inn/", "the-inn/posts/", "the-inn/votes/")),
]
WITH_ARGUMENTS = [
    *("rooms/signup/", "rooms/mafia/", "rooms/host-1/", "?quote=2", "find/?seat=0"),
    *("live/?room=thread&after=0", "live/?tab=host"),
]


def game_paths(patterns=None, prefix=""):
    """Every page of a game that takes no further argument, so that a new one is covered too."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from game_paths(pattern.url_patterns, route)
        elif (found := re.fullmatch(r"games/<slug:slug>/([^<]*)", route)) is not None:
            yield found[1]


def play(order, newcomer):
    cast = Cast(ROLES, start=False)
    admission.change_entry(
        cast.move("Gwen"), admission.JoiningRules(anonymous=True, aliases=["Fox", "Gwen"])
    )
    cast.fill()
    with mock.patch.object(scheme, "seat_order", return_value=order):
        cast.start()
    fox, alder, *_ = (cast.names[place] for place in order)
    cast.say(fox, "@Alder, is it you? Or @Ann?\n/vote Alder")
    cast.say(alder, '[quote="Fox" post=2]\nis it you?\n[/quote]\nNo, @Damson.\n/vote Damson')
    reactions.react(cast.move(alder), "thread", 2, Reaction.Kind.DOUBT)
    cast.say(fox, "Alone here", "mafia")
    cast.say(fox, "A question", "host-1")
    with writing(cast.move("Gwen")) as locked:
        open_seat(locked, 2, "host")
        give_seat(locked, locked.players[2], user(newcomer))
    cast.say(newcomer, "New here.")
    return cast


def seen(order, newcomer, monkeypatch):
    found, frames = {}, []
    watchers = {f".user.{user(name).pk}" for name in ONLOOKERS}

    def note(messages):
        heard = (m for g, m in messages if ".user." not in g or g.endswith(tuple(watchers)))
        frames.extend(masked(message.get("text", "")) for message in heard)

    with transaction.atomic():
        monkeypatch.setattr(push, "send_after_commit", note)
        cast = play(order, newcomer)
        urls = [cast.url + path for path in (*game_paths(), *WITH_ARGUMENTS)]
        for name in ONLOOKERS:
            client = client_for(name)
            # In the game itself, an outsider is shown no more than Eve, who plays.
            outside = [cast.url, *ELSEWHERE, f"/admin/games/game/{cast.id}/change/"]
            for url in outside if name == "Staff" else [*urls, "/", "/inbox/"]:
                response = client.get(url)
                key = (name, re.sub(r"game/\d+", "", url))
                found[key] = (response.status_code, masked(response.getvalue().decode()))
        for model in (Note, Letter):
            told = model.objects.filter(user__username__in=["Gwen", "Eve"]).order_by("pk")
            found[model] = list(told.values_list("user__username", "text"))
        transaction.set_rollback(True)
    return found | {"frames": frames}


@pytest.mark.thorough
def test_nothing_shows_who_holds_which_alias(db, time_machine, monkeypatch, settings):
    time_machine.move_to(timezone.now(), tick=False)
    settings.MAIL_ENABLED = True
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Gwen", "Yan", "Zed"):
        user(name)
    User.objects.update(email="someone@example.org")
    User.objects.create(username="Staff", is_staff=True)
    one = seen([0, 1, 2, 3, 4], "Zed", monkeypatch)
    two = seen([2, 3, 1, 0, 4], "Yan", monkeypatch)
    assert [key for key in one if one[key] != two[key]] == []
    assert "Fox" in one["Staff", "/games/the-inn/"][1]
    assert one[Letter]
    assert one["frames"]


def test_sign_ups_are_nameless_seats_are_shuffled_and_the_end_reveals_all(db):
    cast = Cast(ROLES, start=False)
    Game.objects.update(anonymous=True)
    cast.fill()
    signups.join(cast.move("Zed"), backup=True)
    signups.leave(cast.move("Zed"))
    assert not re.search("Ann|Zed", cast.text("Bob"))
    assert "Ann" in cast.text("Gwen", "host/")
    refused = cast.send("Gwen", "host/joining/", aliases="Fox")
    assert "promise of an alias" in refused.context["form"].errors["anonymous"][0]
    hosting.start_game(cast.move("Gwen"))
    clock.call_draw(cast.move("Gwen"))
    seats = json.loads(cast.get(None, "export.json").getvalue())["game"]["seats"]
    for player, seat in zip(cast.game.players.all(), seats, strict=True):
        assert f"{player.name} was {player.user.username}" in cast.text(None)
        assert f"{player.name} was {player.user.username}" in cast.text(None, "story/")
        assert seat["user_names"] == [player.user.username]

    entrants = [scheme.Entrant(name, "") for name in cast.names]
    firsts = {scheme.seat_order(f"{n:064}", entrants, shuffled=True)[0] for n in range(40)}
    assert firsts == set(range(5))


def test_backups_are_asked_in_an_order_that_the_host_cannot_know(day, settings):
    Game.objects.update(anonymous=True)
    names = [f"Backup {letter}" for letter in "ABCDEFGHJKMN"]
    for name in names:
        seating.join_backups(day.move(name))
    orders = []
    for settings.SECRET_KEY in ("one site's", "another's"):
        orders.append([signup.user.username for signup in backup_queue(Table(day.game))])
    assert sorted(orders[0]) == names != orders[0] != orders[1]


def test_whoever_has_asked_for_the_secrets_by_name_takes_no_alias_meanwhile(day):
    Game.objects.update(anonymous=True)
    seating.join_backups(day.move("Zed"))
    seating.force_out(day.move("Gwen"), 3, confirmed=True)
    spectating.ask_for_secrets(day.move("Zed"), confirmed=True)
    with pytest.raises(RefusedError, match="Wait for the host's answer"):
        seating.take_seat(day.move("Zed"), confirmed=True)
    spectating.refuse_secrets(day.move("Gwen"), user("Zed").pk)
    assert "You now play as Dan" in seating.take_seat(day.move("Zed"), confirmed=True)
