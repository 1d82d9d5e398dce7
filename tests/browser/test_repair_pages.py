"""A hidden post leaves the pages that are already open."""

from playwright.sync_api import expect

from tests.support.people import menu_of


def test_an_open_page_loses_a_hidden_post_and_gets_it_back(demo):
    writer, host = demo("Vanilla Town"), demo("Host")
    writer.open()
    writer.say("Something unkind")
    post = writer.page.locator(".post").last
    expect(menu_of(post).get_by_role("link", name="Report")).to_be_visible()
    expect(post.get_by_role("link", name="Hide")).to_be_hidden()

    host.open()
    menu_of(host.page.locator(".post").last).get_by_role("link", name="Hide").click()
    host.page.get_by_role("button", name="Hide this post").click()
    host.page.get_by_role("button", name="Yes, do it").click()
    expect(post).to_contain_text("The host has hidden this post.")
    expect(post).not_to_contain_text("unkind")

    menu_of(host.page.locator(".post").last).get_by_role("link", name="Show again").click()
    host.page.get_by_role("button", name="Show it again").click()
    expect(post).to_contain_text("Something unkind")
