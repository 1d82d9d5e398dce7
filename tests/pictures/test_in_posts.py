"""Adding a picture to a post, and who may then see it."""

import json
from base64 import b64encode
from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Picture, PictureFile
from games.pictures import store
from games.play.conduct import hiding
from games.play.seats import seating
from games.play.thread import quotes
from tests.secrecy.stage import whole
from tests.support.cast import Cast, client_for, plain, user
from tests.support.pictures import (
    added,
    animation,
    as_file,
    plain_picture,
    posted,
    upload,
    who_sees,
)

EVERYONE = ("Ann", "Bob", "Cat", "Gwen", "Sam", None)


def test_a_picture_is_its_owners_alone_until_it_is_posted(day):
    line, url = added(day, "Cat", alt='A "red" <b>[cat]</b> & co')
    assert who_sees(url, *EVERYONE) == ["Cat"]
    html = day.say("Cat", f"Look\n{line}\n/vote Ann").post.html
    assert f'src="{url}small/" alt="A &quot;red&quot; b cat /b &amp; co" width="40"' in html
    assert day.votes == {"Cat": "Ann"}
    assert who_sees(url, *EVERYONE) == list(EVERYONE)
    reply = client_for(None).get(url, headers={"Accept-Encoding": "gzip"})
    assert (reply["Content-Type"], reply["Cache-Control"]) == ("image/webp", "private, no-cache")
    assert reply.content.startswith(b"RIFF")
    assert client_for(None).get(url, headers={"If-None-Match": reply["ETag"]}).status_code == 304


def test_a_chats_picture_answers_others_as_one_that_does_not_exist(night):
    url = posted(night, "Ann", "mafia")
    assert who_sees(url, *EVERYONE) == who_sees(f"{url}small/", *EVERYONE) == ["Ann", "Bob", "Gwen"]
    reply = client_for("Bob").get(url)
    assert (reply["Cache-Control"], reply.get("ETag")) == ("private, no-store", None)
    tag = {"If-None-Match": f'"{url.split("/")[2]}"'}
    real, unreal = (client_for("Cat").get(u, headers=tag) for u in (url, f"/pictures/{uuid4()}/"))
    assert (real.status_code, plain(real)) == (404, plain(unreal))
    assert real.headers.keys() == unreal.headers.keys()


def test_an_address_does_not_outlive_the_right_to_its_room(night):
    url = posted(night, "Ann", "mafia")
    seating.force_out(night.move("Gwen"), night.seat("Ann"), confirmed=True)
    assert who_sees(url, "Ann", "Bob") == ["Bob"]
    assert json.loads(client_for("Ann").get("/accounts/export/").getvalue())["pictures"] == []


def test_a_host_who_views_as_a_player_sees_what_they_see(night):
    url, host = posted(night, "Ann", "mafia"), client_for("Gwen")
    for seat, status in ((night.seat("Cat"), 404), (night.seat("Bob"), 200)):
        session = host.session
        session["view_as"] = [night.id, seat]
        session.save()
        assert host.get(url).status_code == status
    host.post(f"{night.url}rooms/mafia/picture/", {"picture": as_file(plain_picture("blue"))})
    assert Picture.objects.count() == 1


def test_a_picture_cannot_leave_a_private_room_or_its_owners_hands(night):
    public = posted(night, "Gwen")
    secret, (_, unposted) = posted(night, "Ann", "mafia"), added(night, "Cat")
    assert f"{public}small/" in night.say("Ann", f"![x]({public})", "mafia").post.html
    night.reach_deadline()
    refusals = set()
    for url in (secret, unposted, f"/pictures/{uuid4()}/"):
        for text in (f"![x]({url})", f"[quote]![x]({url})[/quote]", f"[url={url}]x[/url]"):
            with pytest.raises(RefusedError) as refusal:
                night.say("Ann", text)
            refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_a_picture_neither_casts_nor_hides_a_vote_and_a_remote_one_stays_a_link(day):
    _, url = added(day, "Cat")
    for text in (f"![/vote Ann]({url})", f"[/vote Bob]({url})", f"**[vote: Dan]({url})**"):
        try:
            post = day.say("Cat", text).post
        except RefusedError:
            continue
        assert not (post.counted and "<img" in post.html)
    remote = "![x](https://example.org/x.png) [img]https://example.org/x.png[/img]"
    assert "<img" not in day.say("Cat", remote).post.html


def test_hiding_a_post_hides_its_picture_and_the_quotes_of_it(day):
    url = posted(day, "Cat", data=animation())
    post = day.posts()[-1]
    quoting = day.say("Dan", f"{quotes.quote(post, 'thread')}Nice").post
    assert url in quoting.html
    assert "misquote" not in quoting.html
    hiding.hide(day.move("Gwen"), "thread", post.number)
    assert who_sees(url, *EVERYONE) == ["Gwen"]
    for path in ("", "export.json?pictures=yes", "export.html"):
        assert url not in day.get("Cat", path).getvalue().decode()
    with pytest.raises(RefusedError, match="hidden or removed"):
        day.say("Cat", f"![again]({url})")
    hiding.show_again(day.move("Gwen"), "thread", post.number)
    assert who_sees(url, *EVERYONE) == list(EVERYONE)


def test_whoever_may_post_only_emoji_cannot_post_a_picture(db):
    roles = ["mafia", "commissar", *["citizen"] * 5, "maniac"]
    cast = Cast(roles, "city", opening="night", maniac_strangles=True)
    cast.act("Hal", "strangle", "Cat")
    cast.reach_deadline()
    line, _ = added(cast, "Cat", alt="🙂")
    with pytest.raises(RefusedError, match="only emoji"):
        cast.say("Cat", line)


def test_only_a_rooms_writers_may_upload(day):
    assert "spectator" in upload(day, "Sam").json()["error"]
    assert "Log in" in upload(day, None).json()["error"]
    with time_machine.travel(timezone.now(), tick=False):  # A header holds the time.
        assert whole(upload(day, "Cat", "mafia")) == whole(upload(day, "Cat", "nowhere"))
    assert not Picture.objects.exists()


def test_without_scripts_the_text_comes_back_and_a_resend_doubles_nothing(day):
    def add(text, data=None):
        return day.send("Cat", "rooms/thread/picture/", text=text, picture=as_file(data), alt="Me")

    text = add("My case").context["text"]
    assert text == f"My case\n\n![Me](/pictures/{Picture.objects.get().pk}/)\n"
    assert add("My case").context["text"] == add(text).context["text"] == text
    for data, words in ((b"words", "not a picture"), (b"", "empty")):
        refused = add("My case", data)
        assert (refused.status_code, refused.context["text"]) == (422, "My case")
        assert words in plain(refused)
    forgotten = day.send("Cat", text="My case", picture="holiday.png")
    assert "not in your text yet" in plain(forgotten)
    assert "My case" not in [post.source for post in day.posts()]


def test_a_post_has_at_most_twenty(day):
    line, _ = added(day, "Cat")
    assert day.say("Cat", f"{line}\n" * 20).post.html.count("<img") == 20
    with pytest.raises(RefusedError, match="20 pictures, and this has 21"):
        day.say("Cat", f"{line}\n" * 21)


def test_a_users_total_is_kept_and_can_be_cleared_out(day, settings):
    settings.PICTURES_MB = 1
    url, _ = posted(day, "Cat"), added(day, "Cat", data=plain_picture("blue"))
    store.unposted(user("Cat")).update(size=1024 * 1024)
    assert "over the 1 MB" in upload(day, "Cat", data=plain_picture("green")).json()["error"]
    assert upload(day, "Dan").status_code == 200
    client_for("Cat").post("/profile/clear-out/", {"which": ["unposted", "finished"]})
    assert upload(day, "Cat", data=plain_picture("green")).status_code == 200
    assert who_sees(url, "Dan") == ["Dan"]


def test_a_picture_that_was_never_posted_lapses(day):
    kept, (_, lapsed) = posted(day, "Cat"), added(day, "Cat")
    Picture.objects.update(created_at=timezone.now() - timedelta(days=15))
    added(day, "Cat", data=plain_picture("blue"))
    assert (who_sees(kept, "Cat"), who_sees(lapsed, "Cat")) == (["Cat"], [])


def test_exports_hold_the_pictures_that_their_reader_may_see(night):
    urls = [posted(night, "Gwen"), posted(night, "Ann", "mafia", plain_picture("blue"))]
    files = [b64encode(client_for("Ann").get(url).content).decode() for url in urls]
    for name, count in (("Ann", 2), ("Cat", 1)):
        listed = json.loads(night.get(name, "export.json?pictures=yes").getvalue())["pictures"]
        found = {each["path"]: each["webp_base64"] for each in listed}
        assert found == dict(zip(urls[:count], files, strict=False))
        page = night.get(name, "export.html").getvalue().decode()
        assert [f"data:image/webp;base64,{file}" in page for file in files] == [True, count == 2]
    (own,) = json.loads(client_for("Ann").get("/accounts/export/").getvalue())["pictures"]
    assert (own["path"], own["room"], own["webp_base64"]) == (urls[1], "mafia", files[1])


def test_a_game_with_photos_can_still_be_verified(day):
    posted(day, "Cat")
    PictureFile.objects.update(full=bytes(2_000_000))
    day.send("Gwen", "host/draw/", confirmed="yes")
    export = SimpleUploadedFile("game.json", day.get("Cat", "export.json").getvalue())
    assert client_for(None).post("/verify/", {"export": export}).context["report"]


def test_a_deleted_accounts_pictures_go_when_their_game_ends(day):
    url, _ = posted(day, "Cat"), added(day, "Cat")
    client_for("Cat").post("/profile/", {"picture": as_file()})
    user("Cat").delete()
    assert (PictureFile.objects.count(), who_sees(url, "Dan")) == (1, ["Dan"])
    others = posted(day, "Dan")
    day.send("Gwen", "host/draw/", confirmed="yes")
    assert day.phase == "over"
    assert (who_sees(url, "Eve"), who_sees(others, "Eve")) == ([], ["Eve"])
    user("Dan").delete()
    assert not PictureFile.objects.exists()
