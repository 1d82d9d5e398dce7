"""A secret setup that arrives late, and roles given by hand, show nobody what they should not."""

from unittest import mock

import pytest

from games.inbox.models import Letter
from games.models import Game
from rules_engine.proof import scheme
from tests.secrecy.stage import differences, report, still_site, whole
from tests.workshop.bench import fields

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

PLAYERS = ["Ann", "Bob", "Cat", "Dan", "Eve"]
GAME = "/games/the-inn/"
PAGES = [
    *("/", "/inbox/", "/workshop/", "/host/new/", "/api/v1/games/", f"/api/v1{GAME}"),
    *(GAME + page for page in ("", "rules/", "fair/", "role/", "live/", "rooms/signup/")),
    *(GAME + page for page in ("export.json", "export.html", "setup/paste/", "host/assign/")),
]
HOSTS_PAGES = [GAME + page for page in ("host/", "host/assign/", "host/seats/", "host-log/", "")]
ONE = "The Mill\n\nMafia Goon\nTown Cop\n3x Townie"
TWO = "The Moor\n\n2x Townie\nMafia Sledgehammer\nTown Doctor\nTown Tracker"


def play(stage, readers, pages, post, picks, **entry):
    """What `readers` are sent at each stage, from empty sign-ups to the first day."""
    seen = {}

    def send(name, path, /, **sent):
        return stage.browser(name).post(path, sent)

    def look(when):
        for name in readers:
            seen.update({(when, name, p): whole(stage.browser(name).get(p)) for p in pages})
        letters = Letter.objects.filter(user__username__in=filter(None, readers)).order_by("pk")
        seen[when, "mail"] = "\n".join(letters.values_list("text", flat=True))

    with stage.world():
        opening = {"title": "The Inn", "setup": "no setup", "players": "4 to 7"}
        send("Gwen", "/host/new/", assigns_roles="on", **opening, **entry)
        for name in PLAYERS:
            send(name, f"{GAME}join/")
        send("Bea", f"{GAME}join/", **{"as": "backup"})
        paste = f"{GAME}setup/paste/"
        form = fields(stage.browser("Gwen").get(paste)) | {"text": post}
        page = send("Gwen", paste, **form)
        answers = {name.replace("text_", "line_"): "ruled mafia" for name in fields(page)}
        ruled = {name: value for name, value in answers.items() if name.startswith("line_")}
        page = send("Gwen", paste, **fields(page) | ruled)
        send("Gwen", paste, **fields(page), save="game")
        look("the setup")
        form = fields(stage.browser("Gwen").get(f"{GAME}host/assign/"))
        seats = [name for name in form if name.startswith("seat_")]
        send("Gwen", f"{GAME}host/assign/", **form | dict(zip(seats, picks, strict=False)))
        assert Game.objects.get().running
        look("the deal")
    return seen


def test_nothing_shows_which_list_was_pasted_or_how_it_was_assigned():
    readers = ["Ann", "Bea", None]
    # The start post has a hash of the setup, keyed by a secret that only these worlds share.
    same_hash = mock.patch.object(scheme, "setup_hash", return_value="ab" * 32)
    with still_site(["Gwen", "Bea", *PLAYERS]) as stage, same_hash:
        one = play(stage, readers, PAGES, ONE, ["vanilla_town", "mafia_goon", "cop"])
        two = play(stage, readers, PAGES, TWO, ["vanilla_town"])
    assert not (found := differences(one, two)), report(found)
    assert "The setup has arrived" in one["the setup", "mail"]
    assert "Vanilla Town" in one["the deal", "Ann", f"{GAME}role/"]


def test_assigning_roles_shows_the_host_nobody_behind_an_alias():
    worlds = []
    with still_site(["Gwen", "Bea", *PLAYERS]) as stage:
        for order in ([0, 1, 2, 3, 4], [2, 4, 0, 1, 3]):
            picks = ["cop", "mafia_goon", *["vanilla_town"] * 3]
            with mock.patch.object(scheme, "seat_order", return_value=order):
                worlds.append(play(stage, ["Gwen"], HOSTS_PAGES, ONE, picks, anonymous="on"))
    assert not (found := differences(*worlds)), report(found)
    assert "Bramble" in worlds[0]["the setup", "Gwen", f"{GAME}host/assign/"]
