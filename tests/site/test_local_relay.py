import time
from unittest import mock

from channels.layers import InMemoryChannelLayer, get_channel_layer

from mafiasite.local_relay import TIDY_SECONDS, LocalRelay


async def test_a_push_walks_the_sockets_once_and_not_once_for_each_reader():
    layer = LocalRelay()
    assert type(get_channel_layer()) is LocalRelay
    readers = [await layer.new_channel() for _ in range(20)]
    with (
        mock.patch.object(InMemoryChannelLayer, "_clean_expired") as walk,
        mock.patch("mafiasite.local_relay.time", monotonic=lambda: now),
    ):
        for walks, now in enumerate([time.monotonic(), time.monotonic() + TIDY_SECONDS], 1):
            for reader in readers:
                await layer.group_add("game", reader)
            await layer.group_send("game", {"at": now})
            assert [await layer.receive(reader) for reader in readers] == [{"at": now}] * 20
            assert walk.call_count == walks
