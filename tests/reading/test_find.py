from urllib.parse import urlencode

import pytest

from games.play.clock import clock
from tests.support.cast import Cast, plain


def find(cast, name=None, **query):
    return cast.get(name, f"find/?{urlencode(query, doseq=True)}")


def numbers(cast, name=None, **query):
    return [post.number for post in find(cast, name, **query).context["posts"]]


def test_an_iso_keeps_the_original_numbers_and_links(day):
    for name in ("Ann", "Bob", "Gwen", "Ann", "Cat"):
        day.say(name, "Hello")
    assert numbers(day, seat=0) == [2, 5]
    assert numbers(day, seat=[0, 2]) == [2, 5, 6]
    assert numbers(day, seat="host") == [4]
    assert numbers(day, seat=["host", 1]) == [3, 4]
    assert f'href="{day.url}rooms/thread/5/"' in find(day, seat=0).content.decode()


@pytest.mark.parametrize(
    ("query", "hit", "miss"),
    [
        ("red fox", "The fox is RED", "The fox is grey"),
        ('"red fox"', "A **red**\nfox", "The fox is red"),
        ("“red fox” ran", "It ran, the red fox", "The fox ran red"),
        ('"red fox', "The fox is red", "A red hen"),
        ("zoe", "ZOË did it", "Zed did it"),
        ("ZOË", "zoe\u0308 did it", "Zed did it"),
        ("МАФИЯ", "Это мафия", "Это город"),
        ("οδος", "ΟΔΌΣ", "Other"),
        ("strasse lodz", "Straße in Łódź", "Straße"),
        ("人狼", "彼は人狼です", "村人です"),
        ("don't", "I don’t know", "I do not"),
        ("100%", "100% town", "1000 times"),
        ("a_b", "a_b", "axb"),
        ("c:\\d", "c:\\d", "c:d"),
        ("<b>&", "so <b>& on", "b"),
        ("strong", "A strong read", "**bold**"),
    ],
)
def test_a_search_finds_what_a_reader_would(day, query, hit, miss):
    day.say("Ann", hit)
    day.say("Bob", miss)
    [post] = find(day, q=query).context["posts"]
    assert post.number == 2
    assert "<mark>" in post.html


def test_words_author_and_phase_narrow_together(day):
    day.say("Ann", "tea")
    day.reach_deadline()
    day.reach_deadline()
    wanted = day.say("Ann", "tea").post.number
    day.say("Ann", "coffee")
    day.say("Bob", "tea")
    assert numbers(day, q="tea", seat=0, phase="day-2") == [wanted]


def test_results_come_in_pages_that_keep_the_search(day):
    for _ in range(52):
        day.say("Ann", "tea")
    assert "?q=tea&amp;seat=0&amp;page=2" in find(day, q="tea", seat=0).content.decode()
    assert numbers(day, q="tea", page=2) == numbers(day, q="tea", page=99) == [52, 53]
    assert len(numbers(day, q="tea", page="x")) == 50


def test_a_private_room_is_searched_only_on_choice_and_by_its_readers(day):
    day.say("Ann", "poison", "mafia")
    assert numbers(day, "Ann", q="poison") == []
    assert numbers(day, "Ann", q="poison", room="mafia") == [1]
    assert "rooms/mafia/1/" in find(day, "Bob", q="poison", room="mafia").content.decode()
    day.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    for name in (None, "Cat", "Ann"):
        assert find(day, name, q="poison", room="mafia").status_code == 404


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"seat": "99"}, "no such player"),
        ({"phase": "day-9"}, "no such phase"),
        ({"q": "x" * 201}, "at most 200 characters"),
        ({"q": '""'}, "nothing to look for"),
        ({"q": "a\0b"}, "Null characters"),
    ],
)
def test_a_search_that_makes_no_sense_says_why(day, query, message):
    response = find(day, **query)
    assert response.status_code == 422
    assert message in plain(response)


def test_a_jump_lands_on_the_first_post_of_its_phase(day):
    for _ in range(50):
        day.say("Ann", "tea")
    day.reach_deadline()
    assert day.get(None, "day/day-1/").url == f"{day.url}?page=1#p1"
    assert day.get(None, "day/night-1/").url == f"{day.url}?page=2#p52"
    assert day.get(None, "day/day-2/").status_code == 404
    assert f"{day.url}day/night-1/" in day.get(None).content.decode()


def test_each_activity_count_is_the_length_of_its_iso(day):
    day.say("Ann", "One")
    day.say("Ann", "Unseen", "mafia")
    day.reach_deadline()
    day.reach_deadline()
    day.say("Ann", "Two")
    day.say("Ann", "Three")
    clock.call_draw(day.move("Gwen"))
    day.say("Ann", "Good game")
    response = day.get("Ann", "activity/")
    _, cells, total = response.context["activity"].rows[0]
    assert cells == [("day-1", 1), ("day-2", 2), ("after", 1)]
    assert total == len(numbers(day, seat=0))
    for key, count in cells:
        assert f"find/?seat=0&amp;phase={key}" in response.content.decode()
        assert len(numbers(day, seat=0, phase=key)) == count


@pytest.mark.parametrize("path", ["find/?q=in", "votes/?at=1", "activity/", "notes/"])
def test_the_pages_open_before_the_game_starts(db, path):
    assert Cast(start=False).get("Gwen", path).status_code == 200
