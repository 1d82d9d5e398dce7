import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator

from games.core import push
from games.models import Game
from mafiasite.asgi import application
from tests.support.cast import Cast, client_for, user

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cast():
    return Cast()


async def communicator(path, client=None, origin=b"http://localhost"):
    headers = [(b"host", b"localhost"), (b"origin", origin)]
    if client and "sessionid" in client.cookies:
        headers.append((b"cookie", f"sessionid={client.cookies['sessionid'].value}".encode()))
    return WebsocketCommunicator(application, path, headers)


@asynccontextmanager
async def listening(cast, name):
    client = await sync_to_async(client_for)(name)
    socket = await communicator(f"{cast.url}socket/", client)
    assert (await socket.connect())[0]
    socket.client = client
    yield socket
    await socket.disconnect()


async def frames(socket):
    heard = []
    while not await socket.receive_nothing(0.05):
        heard.append(json.loads(await socket.receive_from()))
    return heard


async def test_an_unlisted_game_has_no_socket_for_a_stranger(cast):
    await Game.objects.aupdate(unlisted=True)
    for name, let_in in ((None, False), ("Zed", False), ("Ann", True)):
        socket = await communicator(f"{cast.url}socket/", await sync_to_async(client_for)(name))
        assert (await socket.connect())[0] == let_in
        await socket.disconnect()


async def test_a_spectator_hears_posts_and_the_tally_and_nothing_else(cast):
    async with listening(cast, None) as socket:
        await sync_to_async(cast.say)("Ann", "Hush", "mafia")
        await sync_to_async(cast.say)("Ann", "Hush", "host-1")
        assert await frames(socket) == []
        await sync_to_async(cast.vote)("Bob", "Cat")
        post, tally = await frames(socket)
        assert (post["room"], post["number"]) == ("thread", 2)
        assert "Bob" in tally["regions"]["tally"]


async def test_death_ends_a_chat_on_an_open_socket(cast):
    async with listening(cast, "Ann") as ann, listening(cast, "Gwen") as host:
        await sync_to_async(cast.say)("Bob", "While you live", "mafia")
        assert "While you live" in (await frames(ann))[0]["html"]
        await sync_to_async(cast.vote)("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
        await frames(ann)
        await sync_to_async(cast.say)("Bob", "Now that you are gone", "mafia")
        await sync_to_async(cast.act)("Bob", "gang_kill", "Cat")
        assert await frames(ann) == []
        assert "Now that you are gone" in json.dumps(await frames(host))


async def test_a_closed_socket_leaves_no_group_and_no_task_behind(cast):
    layer, tasks = get_channel_layer(), asyncio.all_tasks()
    await layer.flush()
    async with listening(cast, "Ann"):
        assert len(layer.groups) == 3
    assert (layer.groups, layer.channels) == ({}, {})
    assert asyncio.all_tasks() <= tasks


async def test_nothing_follows_the_word_to_hang_up(cast):
    async with listening(cast, "Ann") as socket:
        for message in ({"type": "hang_up"}, {"type": "frame", "text": "A secret"}):
            await get_channel_layer().group_send(push.public_group(cast.id), message)
        assert (await socket.receive_output())["type"] == "websocket.close"
        assert await socket.receive_nothing()


async def test_logging_out_closes_the_socket(cast):
    async with listening(cast, "Ann") as socket:
        await sync_to_async(socket.client.post)("/accounts/logout/")
        assert (await socket.receive_output())["type"] == "websocket.close"


async def test_deactivating_a_user_closes_their_socket(cast):
    async with listening(cast, "Ann") as socket:
        ann = await sync_to_async(user)("Ann")
        ann.is_active = False
        await ann.asave()
        assert (await socket.receive_output())["type"] == "websocket.close"


async def test_a_foreign_origin_an_unknown_game_and_an_unknown_address_are_refused_alike(cast):
    sockets = [
        await communicator(f"{cast.url}socket/", origin=b"http://elsewhere.example"),
        await communicator("/games/none/socket/"),
        await communicator(f"{cast.url}rooms/mafia/socket/"),
    ]
    assert [await socket.connect() for socket in sockets] == [(False, 1000)] * 3
    for socket in sockets:
        await socket.disconnect()


def test_a_move_is_stored_even_when_its_push_fails(cast, monkeypatch):
    def fail(relay, messages):
        raise ConnectionError

    monkeypatch.setattr("games.core.push._publish", fail)
    assert cast.send("Cat", text="/vote Ann").status_code == 200
    assert cast.votes == {"Cat": "Ann"}
