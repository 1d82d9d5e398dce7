"""A review shows nothing to anyone outside it, nor to someone who has yet to accept."""

from unittest import mock

import pytest

from games.inbox.models import Letter
from games.models import Game, Setup
from rules_engine.proof import scheme
from tests.secrecy.stage import differences, report, still_site, whole

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

PLAYERS = ["Ann", "Bob", "Cat", "Dan"]
# Ida is invited, and never answers.
READERS = ["Ann", "Ida", None]
GAME = "/games/the-inn/"
PAGES = [
    *("/", "/queue/", "/inbox/", "/accounts/export/", f"/api/v1{GAME}"),
    *(GAME + page for page in ("", "rules/", "review/", "live/", "place/", "host-log/")),
    *(GAME + page for page in ("export.json", "export.html")),
]


def play(stage, role, reviewer, *, to_the_end):
    seen = {}

    def send(name, path, /, **sent):
        return stage.browser(name).post(path, sent | {"phase": Game.objects.get().turn})

    def look(when):
        for name in READERS:
            seen.update({(when, name, p): whole(stage.browser(name).get(p)) for p in PAGES})
        letters = Letter.objects.filter(user__username__in=READERS[:2]).order_by("pk")
        seen[when, "mail"] = "\n".join(letters.values_list("text", flat=True))

    with stage.world():
        roles = ["mafia_goon", role, "vanilla_town", "vanilla_town"]
        source = f'name = "Mill"\nruleset = "modern"\nroles = {roles}\noptions.role_list = "secret"'
        Setup.objects.create(slug="mill", name="Mill", ruleset="modern", seats=4, source=source)
        stage.browser("Gwen").post("/host/new/", {"title": "The Inn", "setup": "mill"})
        send("Gwen", f"{GAME}review/", act="invite", name="Ida")
        if reviewer:
            send("Gwen", f"{GAME}review/", act="invite", name=reviewer)
            send(reviewer, f"{GAME}review/", act="accept")
            send(reviewer, f"{GAME}review/", act="comment", text=f"@Ann Hush, the {role} is strong")
            assert "Hush" in whole(stage.browser("Gwen").get(f"{GAME}review/"))
        for name in PLAYERS:
            send(name, f"{GAME}join/")
        look("sign-ups")
        if to_the_end:
            send("Gwen", f"{GAME}host/start/")
            look("the start")
            send("Gwen", f"{GAME}host/draw/", confirmed="yes")
            assert Game.objects.get().finished
            look("the end")
    return seen


@pytest.mark.parametrize(("other_role", "to_the_end"), [("doctor", False), ("tracker", True)])
def test_nothing_shows_what_was_reviewed_by_whom_or_what_they_said(other_role, to_the_end):
    same_hash = mock.patch.object(scheme, "setup_hash", return_value="ab" * 32)
    with still_site(["Gwen", "Rex", "Ida", *PLAYERS]) as stage, same_hash:
        one = play(stage, "tracker", "Rex", to_the_end=to_the_end)
        two = play(stage, other_role, None, to_the_end=to_the_end)
    assert not (found := differences(one, two)), report(found)
    assert "Will you review" in one["sign-ups", "Ida", f"{GAME}review/"]
