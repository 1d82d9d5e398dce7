from mafiasite.local_relay import MOST_WAITING, LocalRelay


async def test_a_message_reaches_those_in_its_group_and_nobody_else():
    layer = LocalRelay()
    inside, left, outside = [await layer.new_channel() for _ in range(3)]
    for group, channel in [("mafia", inside), ("mafia", left), ("town", outside)]:
        await layer.group_add(group, channel)
    await layer.group_discard("mafia", left)
    await layer.group_send("mafia", {"type": "frame", "text": "A secret"})
    assert (await layer.receive(inside))["text"] == "A secret"
    assert all(queue.empty() for queue in layer.channels.values())


async def test_a_stalled_reader_misses_frames_but_not_the_word_to_hang_up():
    layer = LocalRelay()
    reader = await layer.new_channel()
    for kind in ["frame"] * (MOST_WAITING + 5) + ["hang_up"]:
        await layer.send(reader, {"type": kind})
    heard = [(await layer.receive(reader))["type"] for _ in range(MOST_WAITING + 1)]
    assert heard == ["frame"] * MOST_WAITING + ["hang_up"]
