import re
from html.parser import HTMLParser

import pytest
from asgiref.sync import async_to_sync

from games.models import Game
from games.records import facts
from mafiasite import downloads
from mafiasite.accounts.models import User
from rules_engine.game.draws import draw
from tests.records.games import api, body, exported, play_to_the_end
from tests.records.schema import check
from tests.support.cast import CLASSIC, Cast

FILES = ["export.json", "export.html"]


class Tags(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.found = []
        self.text = body(response)
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def values(self, name):
        return [attrs[name] for _, attrs in self.found if name in attrs]


def rooms(export):
    return {room["key"]: room["posts"] for room in export["rooms"]}


@pytest.mark.parametrize("name", [None, "Ann", "Dan", "Gwen"])
def test_the_export_matches_its_documented_format_at_every_stage(over, client, name):
    document = client.get("/api/v1/openapi.json").json()
    for cast in (over, Cast(), Cast(CLASSIC, "classic"), Cast(start=False)):
        check(exported(cast, name), {"$ref": "#/components/schemas/Export"}, document)
        assert body(cast.get(name, "export.html")).endswith("</html>\n")


@pytest.mark.parametrize(
    ("name", "reads"), [(None, False), ("Cat", False), ("Bob", True), ("Gwen", True)]
)
@pytest.mark.parametrize("file", FILES)
def test_a_private_room_is_exported_only_to_its_readers(day, file, name, reads):
    day.say("Ann", "Lie low", "mafia")
    assert ("Lie low" in body(day.get(name, file))) is reads


def test_a_player_gets_their_own_card_and_results_but_no_other_role(day):
    day.reach_deadline()
    day.act("Dan", "track", "Bob")
    day.reach_deadline()
    export = exported(day, "Dan")
    assert export["card"]["role"] == {"name": "Tracker", "side_kind": "town"}
    assert [result["target_seat"] for result in export["card"]["results"]] == [1]
    assert {seat["role"] for seat in export["game"]["seats"]} == {None}
    assert export["story"] is None
    assert "holds secrets" in body(day.get("Dan", "export.html"))


def test_after_the_end_anyone_gets_the_roles_and_the_story(over):
    export = exported(over)
    assert export["game"]["seats"][0]["role"]["name"] == "Mafia Goon"
    assert "Gus was saved by Cat." in [line["text"] for line in export["story"][1]["lines"]]
    assert "Gus was saved by Cat." in body(over.get(None, "export.html"))


@pytest.mark.parametrize("file", FILES)
def test_not_even_the_host_gets_an_email_or_a_running_seed(day, file):
    User.objects.update(email="someone@example.org")
    text = body(day.get("Gwen", file))
    assert day.state.seed not in text
    assert "example.org" not in text


def test_every_draw_can_be_repeated_from_a_finished_export(db):
    cast = Cast(CLASSIC, "classic")
    while cast.phase != "over":
        cast.reach_deadline()
    randomness = exported(cast)["randomness"]
    assert randomness["draws"]
    for each in randomness["draws"]:
        label = [each[key] for key in ("phase_label", "purpose", "seat", "counter", "size")]
        assert draw(randomness["seed"], *label) == each["index"]


def test_batches_lose_and_repeat_no_post(over, monkeypatch):
    monkeypatch.setattr(facts, "BATCH", 4)
    posts = over.posts()
    found = [(post["number"], post["source"]) for post in rooms(exported(over))["thread"]]
    assert found == [(post.number, post.source) for post in posts]
    ids = Tags(over.get(None, "export.html")).values("id")
    assert [i for i in ids if i.startswith("thread-")] == [f"thread-p{p.number}" for p in posts]


def test_a_post_made_during_a_download_is_left_out(day):
    day.say("Ann", "Early", "mafia")
    download = day.get("Bob", "export.json")
    day.say("Ann", "Afterwards", "mafia")
    assert "Afterwards" not in body(download)


def test_a_download_is_sent_part_by_part_under_asgi(transactional_db):
    made = []

    def parts():
        for part in "abc":
            made.append(part)
            yield part

    async def read():
        download = downloads.Download(parts(), "text/plain", "a.txt")
        return [(part, len(made)) async for part in download]

    assert async_to_sync(read)() == [(b"a", 1), (b"b", 2), (b"c", 3)]


@pytest.mark.parametrize("file", FILES)
def test_a_download_has_a_safe_name_and_may_not_be_cached(day, file):
    Game.objects.update(title='"; x=\r\n../é')
    headers = day.get("Ann", file).headers
    name = file.replace("export", "the-inn")
    assert headers["Content-Disposition"] == f'attachment; filename="{name}"'
    assert "no-store" in headers["Cache-Control"]


def test_the_html_file_keeps_text_as_text_and_loads_nothing(day):
    typed = '</style><script>x()</script><img src="/a.png"> ![a](/b.png) <!-- posts --> {{ css }}'
    Game.objects.update(title=typed[:30] + "<!-- posts -->")
    day.say("Ann", typed)
    page = Tags(day.get("Ann", "export.html"))
    assert not {tag for tag, _ in page.found} & {"script", "img", "link", "iframe", "form"}
    assert page.values("src") == page.values("style") == []
    assert not re.search(r"url\(|@import", page.text)
    assert "--paper:" in page.text
    assert rooms(exported(day))["thread"][-1]["source"] == typed


def test_every_link_within_the_html_file_has_a_target(over):
    page = Tags(over.get("Bob", "export.html"))
    ids, links = page.values("id"), page.values("href")
    assert "#thread-p2" in links
    assert len(ids) == len(set(ids))
    assert {link[1:] for link in links if not link.startswith("http://testserver/")} <= set(ids)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("/games/the-inn/rooms/thread/1/", "#thread-p1"),
        ("http://testserver/games/the-inn/rooms/thread/1/", "#thread-p1"),
        ("/games/the-inn/?page=1#p1", "#thread-p1"),
        ("#p1", "#thread-p1"),
        ("/games/the-inn/rooms/thread/9/", "http://testserver/games/the-inn/rooms/thread/9/"),
        ("/games/the-inn/rooms/mafia/1/", "http://testserver/games/the-inn/rooms/mafia/1/"),
        ("/games/other/rooms/thread/1/", "http://testserver/games/other/rooms/thread/1/"),
        ("https://example.org/?a=1&b=2#p1", "https://example.org/?a=1&amp;b=2#p1"),
    ],
)
def test_a_link_in_a_post_leads_into_the_file_if_it_can(day, typed, saved):
    day.say("Ann", "Lie low", "mafia")
    day.say("Cat", f"[see]({typed})")
    assert re.search(r'href="([^"]*)"[^>]*>see<', body(day.get(None, "export.html")))[1] == saved


@pytest.mark.parametrize("opened", [False, True])
def test_a_finished_games_chats_are_public_only_if_the_host_chose_so(db, opened):
    cast = play_to_the_end(Cast(open_rooms=opened))
    assert ("mafia" in rooms(exported(cast))) is opened
    assert (api(cast, "posts/?room=mafia").status_code == 200) is opened
