import re

import pytest

from games.core.lock import writing
from games.core.steps import attempt, store_step
from games.models import Host
from games.play.clock import clock
from rules_engine import Narrator, Vote, events
from tests.records.games import api
from tests.support.cast import CLASSIC, Cast, plain


def chapters(cast, name=None):
    story = cast.get(name, "story/").context["story"]
    return {chapter.title: chapter for chapter in story.chapters}


@pytest.mark.parametrize("name", [None, "Zed", "Ann", "Cat"])
def test_a_running_game_has_no_story(day, name):
    assert day.get(name, "story/").status_code == 404


def test_a_game_in_sign_up_has_no_story_even_for_its_host(db):
    assert Cast(start=False).get("Gwen", "story/").status_code == 404


def test_only_a_host_who_sees_secrets_reads_the_story_so_far(day):
    assert "The story so far" in day.text("Gwen", "story/")
    Host.objects.update(sees_secrets=False)
    assert day.get("Gwen", "story/").status_code == 404


def test_the_cast_has_roles_and_fates(over):
    text = over.text(None, "story/")
    assert "Ann Mafia Goon Died Day 1" in text
    assert "Cat Doctor Won · Survived" in text


def test_a_night_is_told_from_cause_to_effect(over):
    lines = chapters(over)["Night 1"].lines
    kinds = list(dict.fromkeys(line.kind for line in lines))
    assert kinds == ["order", "action", "event", "result"]
    assert "Gus was saved by Cat." in over.text(None, "story/")


def test_each_vote_links_to_the_post_that_cast_it(over):
    votes = [line for c in chapters(over).values() for line in c.lines if line.kind == "vote"]
    cast_in = [(post.name, post.number) for post in over.posts() if post.counted]
    assert [(line.who.name, line.post_number) for line in votes] == cast_in


def test_each_chapter_links_to_its_place_in_the_thread(over):
    openings = [post.number for post in over.posts() if post.tone in ("day", "night")]
    assert [chapter.first_post for chapter in chapters(over).values()] == openings


def test_every_link_in_the_story_leads_somewhere(over, client):
    page = over.get(None, "story/").content.decode()
    page = page[page.index('id="story"') : page.index("<aside")]
    for url in set(re.findall(r'<a [^>]*href="(/[^"]*)"', page)):
        assert client.get(url, follow=True).status_code == 200


def test_a_death_shows_the_true_role_beside_what_the_table_saw(db):
    cast = Cast(CLASSIC, "classic")
    cast.act("Cat", "love", "Fay")
    cast.act("Ann", "gang_kill", "Fay")
    cast.reach_deadline()
    text = plain(cast.get("Gwen", "story/"))
    assert "Cat died of grief for Fay." in text
    assert "Cat is dead. Lover The table saw “Not mafia”." in text


def test_an_event_that_the_story_does_not_know_is_told_by_the_narrator(over, monkeypatch):
    def tell(self, event):
        return "A bell rings." if isinstance(event, events.ClockSet) else ""

    monkeypatch.setattr(Narrator, "tell", tell)
    assert over.text(None, "story/").count("A bell rings.") >= 3


def test_a_mayors_vote_counts_twice(db):
    cast = Cast(mayor=True)
    cast.vote("Cat", "Dan", "Eve")
    cast.reach_deadline()
    cast.vote("Ann", "Cat")
    assert api(cast).json()["tally"]["wagons"][0]["vote_count"] == 2
    cast.reach_deadline()
    tallies = [line for line in chapters(cast, "Gwen")["Day 1"].lines if line.kind == "tally"]
    assert [line.heading for line in tallies] == ["Votes for mayor", "Final votes"]
    assert tallies[1].wagons[0].count == 2


def test_secret_ballots_are_told_only_after_the_end(db):
    cast = Cast(secret_ballots=True)
    with writing(cast.move("Cat")) as locked:
        store_step(locked, Vote(2, 0), attempt(locked, Vote(2, 0)))
    tally = api(cast).json()["tally"]
    assert (tally["secret"], tally["wagons"], tally["not_voting_seats"]) == (True, [], [])
    assert api(cast, "votes/").json() == {"votes": []}
    clock.call_draw(cast.move("Gwen"))
    assert "1 secret vote, as cast Cat votes for Ann." in cast.text(None, "story/")


def test_a_round_is_a_chapter_of_its_own(db):
    cast = Cast(rounds=True)
    cast.reach_deadline()
    assert "Round 1" in chapters(cast, "Gwen")
    assert api(cast).json()["phase"]["kind"] == "round"
