"""Pages on the one-process site, with the demo game: catching up, keeping text, and the look."""

import re

from playwright.sync_api import expect

from tests.support.people import PHONE, time_passes


def test_a_chat_that_reconnects_catches_up_without_doubles(demo):
    speaker, listener = demo("Mafia", 0), demo("Mafia", 1)
    sockets = []

    def route(socket):
        socket.connect_to_server()
        sockets.append(socket)

    listener.page.route_web_socket(re.compile("socket"), route)
    speaker.open("rooms/mafia/")
    listener.open("rooms/mafia/")
    speaker.say("Heard live")
    listener.sees("Heard live")
    listener.page.context.set_offline(True)
    sockets[0].close()
    speaker.say("Missed one")
    speaker.say("Missed two")
    listener.page.context.set_offline(False)
    listener.sees("Missed two")
    live = listener.page.locator(".post .prose").all_text_contents()
    listener.page.reload()
    assert live == listener.page.locator(".post .prose").all_text_contents()


def test_typed_text_survives_a_lost_line_a_reload_and_the_deadline(demo, embedded_site):
    writer = demo("Vanilla Town", **PHONE)
    writer.open()
    box = writer.page.locator("#text")
    writer.page.context.set_offline(True)
    writer.type_post("A long case")
    writer.sees("could not be reached")
    writer.page.get_by_role("button", name="Stop trying").click()
    writer.page.context.set_offline(False)
    writer.open()
    expect(box).to_have_value("A long case")
    time_passes(embedded_site, writer.game)
    writer.waits_for("Night 2")
    writer.page.locator("#send").click()
    writer.sees("Too late")
    expect(box).to_have_value("A long case")


def test_an_unknown_name_is_answered_with_one_tap(demo):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    voter.type_post("I have decided.\n/vote xqzzy")
    voter.page.get_by_role("button", name="Vote for no elimination").click()
    voter.sees("I have decided.", "#posts")
    voter.sees("You are voting for no elimination", "#move")


def test_a_half_filled_order_survives_a_teammates_order(demo, embedded_site):
    first, second = demo("Mafia", 1), demo("Mafia", 2)
    first.open()
    second.open()
    time_passes(embedded_site, first.game)
    target = first.page.locator("#gang_kill-1")
    (picked,) = target.select_option(index=1)
    second.page.locator("#gang_kill-1").select_option(index=2)
    second.press("Send order", second.page.get_by_role("form", name="Team kill"))
    first.sees(f"sent by {second.name}", "#move")
    expect(target).to_have_value(picked)


def test_a_phone_without_javascript_can_post_and_vote(demo):
    player = demo("Vanilla Town", java_script_enabled=False, **PHONE)
    player.page.goto(player.game)
    player.page.locator("#text").fill("No scripts here")
    player.press("Post")
    player.sees("No scripts here", "#posts")
    table = player.table()
    table.locator("#vote-choice").select_option("nobody")
    player.press(re.compile("^Vote$"), table)
    player.sees("Your vote is counted.")
