"""Every role has art, and every private room has pictures. Neither tells one world from another."""

import pytest

from games.models import Picture
from games.pictures import drawing, store
from games.play.start import art
from games.table import Table
from rules_engine.chats import chats
from tests.secrecy.stage import differences, report, still_site, whole
from tests.secrecy.tour import LAST, Tour
from tests.secrecy.worlds import FIRST, OTHER_MAFIA, OWN_ID, PEOPLE, STORIES, Play
from tests.support.pictures import in_this_process, plain_picture

pytestmark = [pytest.mark.django_db, pytest.mark.thorough]

PAGES = ["", "live/?room=thread&after=0", "role/", "role/art/", "role/art/small/", "rules/"]
PAGES += ["host/art/", "export.json?pictures=yes", "export.html", "/accounts/export/", "/profile/"]
VIEWERS = ("logged out", "town", "dead", "replaced")


class Illustrated(Play):
    def start(self):
        books = [each.rules for each in Table(self.game).dealers]
        names = {id_: role.name for book in books for id_, role in book.roles.items()}
        for shade, role in enumerate(sorted({*self.roles})):
            data = plain_picture((shade * 30, 0, 0), (20 + shade, 20))
            fresh = store.prepare(self.stage.users["Gwen"], Picture.Use.ROLE, data)
            name = names[role]
            art.set_art(self.move("Gwen"), Picture.Use.ROLE, name, fresh, f"Art of {role}")
        super().start()

    def line(self, name, room, shade):
        data = plain_picture((0, shade * 50, 0))
        picture = store.keep_for_room(self.stage.users[name], self.game, room, data)
        return drawing.typed(picture, "Look")

    def talk_in_chats(self):
        super().talk_in_chats()
        for chat in chats(self.state):
            if chat.open and chat.members:
                name = self.names[chat.members[0]]
                for shade in range(self.world.pick(1, 2)):
                    self.say(name, self.line(name, chat.id, shade), chat.id)

    def host_rolls(self):
        super().host_rolls()
        self.line(self.holder(0), "thread", 1)  # Never posted.
        self.say("Gwen", self.line("Gwen", "thread", 2))


class PictureTour(Tour):
    plays = Illustrated
    turns = ("votes", LAST)

    def _read(self, when, moment):
        """They try every picture's address. Any that is refused answers as if it were unknown."""
        super()._read(when, moment)
        self.stored = {*Picture.objects.values_list("use", "room")}
        for kind, name in self.viewers.items():
            ids = [OWN_ID, *Picture.objects.values_list("pk", flat=True)]
            replies = [whole(self.stage.browser(name).get(drawing.address(each))) for each in ids]
            shown = sorted(reply for reply in replies if reply != replies[0])
            self.seen[kind][when, "pictures"] = "\n".join(shown)


def test_no_picture_tells_a_role_or_a_secret_room():
    with still_site(PEOPLE) as stage, in_this_process():
        one, two = (
            PictureTour(stage, STORIES["library"], world, lambda *_: PAGES, VIEWERS)
            for world in (FIRST, OTHER_MAFIA)
        )
    found = {
        (kind, *place): what
        for kind in VIEWERS
        for place, what in differences(one.seen[kind], two.seen[kind]).items()
    }
    assert not found, f"{len(found)} things tell the worlds apart:\n{report(found)}"
    assert one.stored >= {("role", ""), ("post", "mafia"), ("post", "thread")}
    seen = "\n".join(one.seen["logged out"].values())
    assert "Art of vanilla_town" in seen
    assert "Art of mafia_goon" not in seen
    assert "Content-Type: image/webp" in seen
