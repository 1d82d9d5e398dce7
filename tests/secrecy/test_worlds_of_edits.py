"""An edit in a private room shows in nothing that reaches those outside it."""

import pytest

from games.play.conduct import editing
from games.play.thread import index
from tests.secrecy import routes
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.tour import Tour
from tests.secrecy.worlds import FIRST, PEOPLE, Play, Story

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

STORY = Story("modern", "vanilla_town", ("mafia_goon", "mafia_goon", "cop", "doctor"))
BLIND = ("logged out", "spectator", "town")


class Unedited(Play):
    def whisper(self):
        super().whisper()
        self.secret = self.say("Gwen", "Hush now", room="mafia").post
        public = self.say("Gwen", "Dusk is at six").post
        editing.edit_post(self.move("Gwen"), "thread", public.number, "Dusk is at seven", 0)
        index.mark(self.move("Gwen"), public.number, "Dusk", "")


class Edited(Unedited):
    def whisper(self):
        super().whisper()
        editing.edit_post(self.move("Gwen"), "mafia", self.secret.number, "Hush, Ann", 0)


def reading(moment, kind):
    pages = [f"rooms/mafia/{n}/{page}/" for n in range(1, 6) for page in ("history", "edit")]
    pages += ["opening/", "opening/history/", "live/?room=thread&revision=0&opening=0"]
    return [*routes.OFTEN, *pages, "find/?q=hush", "export.json"]


def test_nobody_outside_can_tell_whether_a_private_post_was_edited():
    tours = [type("Visit", (Tour,), {"plays": play}) for play in (Unedited, Edited)]
    with still_site(PEOPLE) as stage:
        one, two = (
            tour(stage, STORY, FIRST, reading, (*BLIND, "mafia"), "votes") for tour in tours
        )
    assert differences(one.seen["mafia"], two.seen["mafia"])
    found = {
        (kind, *place): what
        for kind in BLIND
        for place, what in differences(one.seen[kind], two.seen[kind]).items()
    }
    assert not found, report(found)
