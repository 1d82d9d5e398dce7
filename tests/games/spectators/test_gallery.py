import json
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.access import DEAD_CHAT, SPECTATOR_CHAT, SPOILER_CHAT, Viewer, readers, room_rules
from games.core import push
from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.models import Game, LogEntry, ReadMark
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.spectators import conversations, spectating
from games.table import Table
from tests.support.cast import MODERN, Cast, client_for, plain, user

pytestmark = pytest.mark.django_db


def inform(cast, name):
    spectating.ask_for_secrets(cast.move(name), confirmed=True)
    spectating.inform(cast.move("Gwen"), user(name).pk, confirmed=True)


def eliminate(cast, name):
    cast.vote(name, "Ann")
    cast.reach_deadline()


def viewer(cast, name):
    return Viewer(Table(cast.game), user(name))


def writable(cast, name):
    seen = viewer(cast, name)
    return {key for key in seen.rooms if seen.why_cannot_post(key) is None}


def pushed_to(act):
    """The groups that were sent a post."""
    with mock.patch.object(push, "send_after_commit") as send:
        act()
    sent = [message for call in send.call_args_list for message in call.args[0]]
    return {group for group, message in sent if json.loads(message["text"])["type"] == "post"}


def groups(cast, *names):
    return {push.reader_group(cast.id, user(name).pk) for name in names}


@pytest.mark.parametrize("secrets", [False, True])
def test_nobody_who_knows_the_roles_can_write_to_anyone_who_might_yet_play(secrets):
    cast = Cast(dead_chat=True, dead_see_secrets=secrets, private_messages=True)
    conversations.send_message(cast.move("Bob"), cast.seat("Cat"), "Trust me")
    eliminate(cast, "Bob")
    spectating.watch(cast.move("Xia"))
    seating.join_backups(cast.move("Xia"))
    spectating.watch(cast.move("Spy"))
    inform(cast, "Spy")
    seating.force_out(cast.move("Gwen"), cast.seat("Dan"), confirmed=True)
    if secrets:
        assert DEAD_CHAT not in viewer(cast, "Bob").rooms
        assert "Role Cop" in plain(cast.send("Bob", "place/see-secrets/", confirmed="yes"))
    else:
        assert cast.get("Bob", "secrets/").status_code == 404

    assert writable(cast, "Spy") == {DEAD_CHAT if secrets else SPOILER_CHAT}
    assert writable(cast, "Bob") == {DEAD_CHAT, "host-2"}
    assert writable(cast, "Xia") == {SPECTATOR_CHAT}
    assert writable(cast, "Dan") == set()
    with pytest.raises(RefusedError, match="seen secrets"):
        spectating.watch(cast.move("Dan"))
    assert set(viewer(cast, "Xia").rooms) == {"signup", "thread", SPECTATOR_CHAT}
    assert set(viewer(cast, "Ann").rooms) == {"signup", "thread", "mafia", "host-1"}
    assert viewer(cast, "Spy").rooms == viewer(cast, "Gwen").rooms
    assert cast.get("Spy", "host/").status_code == 404
    # Pages and pushes must agree.
    table = Table(cast.game)
    for name in ("Ann", "Bob", "Cat", "Dan", "Gwen", "Spy", "Xia"):
        heard = {key: readers(table, rule.audience) for key, rule in room_rules(table).items()}
        pushed = {key for key, users in heard.items() if users is None or user(name).pk in users}
        assert pushed == set(viewer(cast, name).rooms)

    cast.act("Cat", "heal", "Eve")
    assert "Heal: Eve" in cast.text("Spy", "secrets/")


@pytest.mark.parametrize("opened", [False, True])
def test_the_spectators_chat_is_kept_from_the_players_until_the_end(opened):
    cast = Cast(["mafia_goon", "doctor", "tracker", "vanilla_town"], open_rooms=opened)
    room = f"rooms/{SPECTATOR_CHAT}/"
    for name in ("Xia", "Yul"):
        cast.send(name, "place/watch/")
    said = pushed_to(lambda: cast.say("Xia", "Surely it is @Ann, with marzipan", SPECTATOR_CHAT))
    assert said == groups(cast, "Xia", "Yul", "Gwen")
    assert "Spectators' chat 1 unread" in cast.text("Yul")
    assert "1 post" in cast.text("Yul", f"find/?room={SPECTATOR_CHAT}&q=marzipan")
    assert "room=spectator-chat post=1" in cast.text("Yul", f"{room}?quote=1")
    assert cast.get("Ann", room).status_code == 404
    assert not Note.objects.filter(room=SPECTATOR_CHAT).exists()

    seating.seat_directly(cast.move("Gwen"), 3, "Yul", confirmed=True)
    assert cast.get("Yul", room).status_code == 404
    cast.vote("Ann", "Bob", "Cat", "Yul")
    assert "marzipan" in cast.text("Ann", room)
    assert cast.get(None, room).status_code == (200 if opened else 404)


def test_the_dead_wait_for_their_chat_until_they_can_no_longer_act():
    cast = Cast(dead_chat=True, dead_see_secrets=True, tie="last_dead")
    eliminate(cast, "Ivy")
    assert cast.get("Ivy", "secrets/").status_code == 404
    with pytest.raises(RefusedError, match="no longer act"):
        spectating.see_secrets(cast.move("Ivy"), confirmed=True)
    cast.act("Ann", "gang_kill", "Hal", by="Ann")
    cast.reach_deadline()
    spectating.see_secrets(cast.move("Ivy"), confirmed=True)
    cast.say("Ivy", "It was Ann!", DEAD_CHAT)
    assert cast.get("Hal", f"rooms/{DEAD_CHAT}/").status_code == 404

    repairs.revive(cast.move("Gwen"), cast.seat("Ivy"))
    seat = cast.game.players.get(name="Ivy")
    assert (seat.user, seat.open_reason) == (None, "spoiled")


def test_a_private_message_is_known_only_to_its_two_players_and_the_host():
    cast = Cast(private_messages=True)

    def seen_by_dan():
        return [cast.text("Dan", path) for path in ("messages/", "find/", "role/")]

    before = seen_by_dan()
    sent = pushed_to(lambda: cast.send("Ann", "messages/", to="2", text="Hello @Cat, it is me"))
    assert sent == groups(cast, "Ann", "Cat", "Gwen")
    assert seen_by_dan() == before
    assert cast.get("Dan", "rooms/messages-1-3/").status_code == 404
    assert [n.text for n in Note.objects.filter(room="messages-1-3")] == ["Ann wrote to you."]
    assert "Messages 1 unread" in cast.text("Cat")
    assert "The host can read it." in cast.text("Cat", "rooms/messages-1-3/")
    assert "Ann and Cat" in cast.text("Gwen", "messages/")
    with pytest.raises(RefusedError, match="private room"):
        cast.say("Cat", "> Hello @Cat, it is me")

    refused = cast.send("Ann", "messages/", to="0", text="Keep these words")
    assert refused.context["form"].errors == {"to": ["Choose another living player."]}
    assert "Keep these words" in plain(refused)
    eliminate(cast, "Cat")
    for name in ("Ann", "Cat"):
        with pytest.raises(RefusedError, match="Only the living"):
            cast.say(name, "Hello?", "messages-1-3")


def test_private_messages_are_off_unless_the_rule_is_on(day):
    assert day.get("Ann", "messages/").status_code == 404
    with pytest.raises(RefusedError, match="no private messages"):
        conversations.send_message(day.move("Ann"), 1, "Hello")


def test_the_gallery_and_conversations_add_no_query_and_one_tab():
    cast = Cast(private_messages=True)

    def cost(name):
        client = client_for(name)
        client.get(cast.url)
        with CaptureQueriesContext(connection) as queries:
            tabs = client.get(cast.url).context["tabs"]
        return len(queries), len(tabs)

    player, outsider = cost("Ann"), cost("Xia")
    spectating.watch(cast.move("Xia"))
    seats = range(len(MODERN))
    Game.objects.update(conversations=[[a, b] for a in seats for b in seats if a < b])
    assert cost("Ann") == player
    assert cost("Xia") == (outsider[0], outsider[1] + 1)


def test_a_host_views_as_a_seat_without_changing_anything():
    cast = Cast()
    cast.say("Ann", "The codeword is marzipan", "mafia")
    cast.send("Cat", "notes/", **{"seat-0-note": "Shifty eyes"})
    host = client_for("Gwen")

    def view_as(seat):
        host.post(f"{cast.url}host/view-as/stop/")
        return plain(host.post(f"{cast.url}host/view-as/", {"seat": seat}, follow=True))

    marks, log = list(ReadMark.objects.values()), LogEntry.objects.count()
    assert "Viewing as Cat , read-only" in view_as("2")
    assert "Doctor" in plain(host.get(f"{cast.url}role/"))
    assert host.get(f"{cast.url}rooms/mafia/").status_code == 404
    notes = plain(host.get(f"{cast.url}notes/", follow=True))
    assert "a host cannot view it" in notes
    assert "Shifty" not in notes
    for path in ("", "vote/", "notes/", "rooms/thread/1/read/", "host/pause/", "place/watch/"):
        fields = {"text": "Hello", "choice": "0", "phase": cast.game.turn}
        assert "you can only read" in plain(host.post(cast.url + path, fields, follow=True))
    view_as("1")
    assert "marzipan" in plain(host.get(f"{cast.url}rooms/mafia/"))
    assert "Viewing as a spectator" in view_as("spectator")
    assert host.get(f"{cast.url}role/").status_code == 404
    assert (list(ReadMark.objects.values()), LogEntry.objects.count()) == (marks, log)

    view_as("0")
    cast.game.hosts.update(sees_secrets=False)
    assert host.get(f"{cast.url}role/").status_code == 404
    cast.game.hosts.update(sees_secrets=True)
    assert "Viewing as" not in plain(host.post(f"{cast.url}host/view-as/stop/", follow=True))


def test_a_rooms_pushes_follow_the_seat_to_its_new_holder(day):
    user("Zed")
    seating.seat_directly(day.move("Gwen"), day.seat("Bob"), "Zed", confirmed=True)
    heard = pushed_to(lambda: day.say("Ann", "Welcome", "mafia"))
    assert heard == groups(day, "Ann", "Zed", "Gwen")
