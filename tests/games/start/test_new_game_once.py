import re

from games.models import Game
from tests.support.cast import client_for, plain


def key_of(page):
    return re.search(r'name="key" value="(\w+)"', page.text)[1]


def test_one_form_opens_one_game_even_if_its_title_is_mended(db):
    host = client_for("Gwen")
    form = {"title": "The Imn", "setup": "d6", "key": key_of(host.get("/host/new/"))}
    first, again = (host.post("/host/new/", form) for _ in range(2))
    assert first.url == again.url == "/games/the-imn/host/"
    mended = host.post("/host/new/", form | {"title": "The Inn"})
    assert "already gone through: “The Imn” is open" in plain(mended)
    assert Game.objects.count() == 1
    host.post("/host/new/", form | {"title": "The Inn", "key": key_of(mended)})
    assert Game.objects.count() == 2
