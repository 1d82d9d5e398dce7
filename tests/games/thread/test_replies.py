import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Post, Reply
from games.play.conduct import hiding
from games.play.start import hosting
from games.play.thread.quotes import quote
from tests.support.cast import Cast

pytestmark = pytest.mark.django_db

migration = import_module("games.migrations.0025_responses_of_old_games")
EDITOR = SimpleNamespace(connection=connection)


def answer(cast, name, *posts, room="thread"):
    quotes = "".join(quote(post, "thread") for post in posts)
    return cast.say(name, f"{quotes}No.", room).post


def replies(cast, post, name=None):
    page = cast.get(name).content.decode()
    footer = re.search(f'(?s)id="p{post.number}".*?<footer>(.*?)</footer>', page)[1]
    return re.findall(r">(\w+ #\d+)</a>", footer)


@pytest.mark.both_databases
def test_a_post_names_those_who_quoted_it_but_not_those_who_quoted_them(day):
    first = day.say("Ann", "Good morning.").post
    second = answer(day, "Bob", first, first)
    answer(day, "Cat", second)
    answer(day, "Dan", second, first)
    assert replies(day, first) == ["Bob #3", "Dan #5"]
    assert replies(day, second) == ["Cat #4", "Dan #5"]


def test_a_reply_in_another_room_leaves_no_trace(day):
    post = day.say("Cat", "Good morning.").post
    day.say("Bob", "One.", "mafia")
    day.say("Bob", "Two, which has the same number.", "mafia")
    answer(day, "Ann", post, room="mafia")
    assert replies(day, post) == replies(day, post, "Ann") == []
    assert not Post.objects.filter(responded__gt=0)


def test_a_quote_of_a_post_to_come_is_no_reply(day):
    day.say("Ann", '[quote="Ann" post=2]\nMe.\n[/quote]\n[quote="Bob" post=3]\nYou.\n[/quote]\nHm.')
    day.say("Bob", "You.")
    assert not Reply.objects.exists()


@pytest.mark.parametrize("hidden", [2, 3])
def test_hiding_either_post_takes_the_reply_away_until_it_is_back(day, hidden):
    post = day.say("Ann", "Good morning.").post
    answer(day, "Bob", post)
    hiding.hide(day.move("Gwen"), "thread", hidden)
    assert replies(day, post) == []
    hiding.show_again(day.move("Gwen"), "thread", hidden)
    assert replies(day, post) == ["Bob #3"]


def test_an_upgrade_finds_the_replies_of_earlier_posts(day):
    first = day.say("Ann", "Good morning.").post
    answer(day, "Cat", answer(day, "Bob", first))
    answer(day, "Ann", first, room="mafia")

    def stored():
        links = set(Reply.objects.values_list("quoted", "quoting"))
        return links, list(Post.objects.order_by("pk").values_list("responses"))

    before = stored()
    Reply.objects.all().delete()
    Post.objects.update(responses=None)
    migration.find_replies(apps, EDITOR)
    assert stored() == before


def test_an_upgrade_folds_the_proof_as_a_new_game_does():
    day = Cast(start=False)
    day.fill()
    hosting.start_game(day.move("Gwen"))
    post = day.posts()[0]
    unfolded = re.sub("</?details[^>]*>|<summary>.*</summary>", "", post.html)
    assert unfolded != post.html
    Post.objects.filter(pk=post.pk).update(html=unfolded)
    for _ in range(2):
        migration.fold_proofs(apps, EDITOR)
        assert "".join(day.posts()[0].html.split()) == "".join(post.html.split())
