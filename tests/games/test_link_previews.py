import html
import re

from django.template import RequestContext
from django.test import Client

from games.models import Game
from games.templatetags.previews import link_preview
from tests.support.cast import Cast


def card(response):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', response.content.decode())
    return {name: html.unescape(value) for name, value in tags}


def test_a_games_card_is_the_same_for_everyone_and_keeps_a_secret_setup(day):
    Game.objects.update(title='"><b>Inn', secret_roles=True)
    shown = card(day.get(None))
    assert shown["title"] == '"><b>Inn'
    assert shown["description"] == "Running. A game of Mafia for 9 players · Secret setup"
    assert shown["url"] == f"http://testserver{day.url}"
    assert shown["image"].startswith("http://testserver/static/")
    assert card(day.get("Gwen", "host/")) == card(day.get("Ann", "rooms/mafia/")) == shown


def test_an_unlisted_game_has_a_card_only_on_its_invitation(day):
    Game.objects.update(unlisted=True, invitation="sesame")
    assert card(day.get(None)) == card(day.get("Ann")) == {}
    shown = card(Client().get("/invitation/sesame/"))
    assert (shown["title"], shown["url"]) == ("The Inn", "http://testserver/invitation/sesame/")


def test_a_card_shows_the_banner_and_costs_no_query(day, rf, django_assert_num_queries):
    game, context = day.game, RequestContext(rf.get("/"))
    link_preview(context, game)
    game.art = {"banner": {"": {"id": "a" * 32}}}
    with django_assert_num_queries(0):
        tags = link_preview(context, game)
    assert f'content="http://testserver/pictures/{"a" * 32}/"' in tags


def test_a_game_in_the_queue_is_not_said_to_be_in_sign_up(db):
    cast = Cast(start=False)
    assert card(cast.get(None))["description"].startswith("In sign-up.")
    Game.objects.update(queued_at=cast.game.created_at)
    assert card(cast.get(None))["description"].startswith("Sign-ups to come.")
