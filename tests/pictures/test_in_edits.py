"""Pictures in the opening post and in a host's edits, and what a rematch keeps."""

import pytest

from games.models import Picture
from games.pictures import drawing, store
from games.play.start.rematch import rematch
from tests.support.cast import Cast, client_for, plain, user
from tests.support.pictures import added, as_file, give_art, plain_picture, posted, who_sees

pytestmark = pytest.mark.django_db


def write(cast, text, path="opening/edit/", **more):
    return cast.send("Gwen", path, text=text, edits_seen=0, **more)


@pytest.mark.parametrize("started", [False, True])
def test_the_opening_post_makes_a_new_picture_public(started):
    cast = Cast(start=started)
    line, url = added(cast, "Gwen", "thread" if started else "signup")
    write(cast, line, preview="yes")
    assert who_sees(url, "Gwen", None) == ["Gwen"]
    write(cast, line)
    assert who_sees(url, "Gwen", None) == ["Gwen", None]
    assert f"{url}small/" in cast.get(None).text
    assert not store.unposted(user("Gwen")).exists()


def test_the_opening_post_cannot_show_a_private_rooms_picture(night):
    url = posted(night, "Ann", "mafia")
    assert "belongs to another room" in plain(write(night, f"![Look]({url})"))
    assert who_sees(url, "Cat", None) == []


def test_an_edit_takes_a_picture_without_scripts_and_saves_only_when_asked(day):
    post = day.say("Gwen", "The map").post
    path = f"rooms/thread/{post.number}/edit/"
    for sent, words in ((as_file(b"words"), "not a picture"), ("map.png", "not in your text yet")):
        reply = write(day, "The new map", f"{path}?add_picture", picture=sent)
        assert words in plain(reply)
        assert reply.context["form"]["text"].value() == "The new map"
    reply = write(day, "The new map", f"{path}?add_picture", picture=as_file(), alt="Roads")
    url = drawing.address(Picture.objects.get().pk)
    text = reply.context["form"]["text"].value()
    assert (text, who_sees(url, "Cat")) == (f"The new map\n\n![Roads]({url})\n", [])
    write(day, text, path)
    assert who_sees(url, "Cat") == ["Cat"]


def finished_with_art(cast):
    give_art(cast, "banner:", alt="An inn")
    give_art(cast, "role:Doctor", plain_picture("blue"))
    write(cast, added(cast, "Gwen")[0])
    cast.send("Gwen", "host/draw/", confirmed="yes")


def test_a_rematch_has_its_own_copies_and_its_role_art_is_secret_again(day):
    finished_with_art(day)
    again = rematch(day.move("Gwen"))
    again.refresh_from_db()
    day.game.pictures.all().delete()
    (opening,) = drawing.ids_in(again.description_html)
    assert opening in again.description
    assert 'alt="An inn"' in client_for(None).get(again.get_absolute_url()).text
    ids = opening, again.art["banner"][""]["id"], again.art["role"]["Doctor"]["id"]
    seen = [who_sees(drawing.address(each), "Gwen", "Cat") for each in ids]
    assert seen == [["Gwen", "Cat"], ["Gwen", "Cat"], ["Gwen"]]


def test_a_rematch_opens_even_if_its_host_has_no_space_left(day, settings):
    finished_with_art(day)
    Picture.objects.update(size=settings.PICTURES_MB * 1024 * 1024)
    assert rematch(day.move("Gwen")).art == {}
