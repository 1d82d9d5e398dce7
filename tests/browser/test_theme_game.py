"""The game of docs/theme-games.md: designed after sign-ups, and run to its end from a phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import NAMES, PHONE, Person, time_passes, with_role


def follow(person, name, within=None):
    with person.page.expect_event("load"):
        (within or person.page).get_by_role("link", name=name).first.click()


def unfold(person, title, within=None):
    (within or person.page).locator("summary", has_text=title).click()


def agree(person, button, question):
    person.press(button)
    person.sees(question)
    person.press("Yes, do it")


def check(person):
    results = Axe().run(person.page)
    assert results.violations_count == 0, results.generate_report()
    width = person.page.evaluate("document.documentElement.scrollWidth")
    assert width <= PHONE["viewport"]["width"]


def test_a_host_designs_a_theme_game_and_runs_it_with_no_modkill(embedded_site, new_page):
    host = Person(new_page(**PHONE), embedded_site, "Gwen")
    players = [Person(new_page(), embedded_site, name) for name in NAMES[:5]]
    host.host("The Marsh", "no setup", players="5 to 9")
    for player in players:
        player.join(host.game)
    design(host)
    host.open("host/")
    host.press("Start the game")
    for player in players:
        player.read_role()
    (witch,), (goon,) = with_role(players, "Witch"), with_role(players, "Mafia Goon")
    friend, victim, other = with_role(players, "Vanilla Town")

    take_the_last_word(host)
    make_a_room(host, witch, friend, outsider=goon)
    spare(host, friend, voters=(goon, victim, other))
    rule_on_the_night(host, witch, goon, friend, victim)
    # The goon has no vote, so two are a majority.
    for voter in (witch, friend):
        voter.vote(goon)
    declare(host, winners=(witch, friend))

    witch.sees("You won", "#status")
    other.sees("You did not win", "#status")
    other.open("story/")
    other.sees(f"The host spares {friend.name}.")
    other.open("host-log/")
    other.sees(f"The host mutes {goon.name}.")
    expect(other.page.locator("main")).not_to_contain_text("Modkill")
    assert not [error for person in (host, *players) for error in person.errors]


def design(host):
    page = host.page
    name = page.get_by_role("textbox", name="Name", exact=True)
    host.open("host/")
    host.press("Design the setup")
    follow(host, "Make a power")
    name.fill("Curse")
    page.get_by_label("Card text").fill("At night you may curse one player.")
    host.press("Save")
    follow(host, "Make an item")
    name.fill("Vial")
    page.get_by_label("Text", exact=True).fill("It smells of the bog.")
    expect(page.get_by_label("Its holder can pass it on")).to_be_checked()
    host.press("Save")

    follow(host, "Make a role")
    name.fill("Witch")
    unfold(host, "Abilities")
    page.get_by_label("Ability", exact=True).first.select_option(label="Curse")
    unfold(host, "Items")
    page.get_by_label("Vial").check()
    host.press("Save")
    follow(host, "Add roles")
    for role, count in (("mafia_goon", 1), ("vanilla_town", 3)):
        page.get_by_label("Search by name").fill(role.replace("_", " "))
        for number in range(1, count + 1):
            page.locator(f"#count-{role}").get_by_label("One more").click()
            page.wait_for_selector(f"#count-{role} [name=count][value='{number}']")
    follow(host, "Done")
    follow(host, "Name and secrecy")
    page.get_by_label("Keep it secret until its game ends").check()
    host.press("Save")
    host.sees("Ready for 5 players.")
    host.press("Use it in the game")


def take_the_last_word(host):
    host.open("host/rulings/")
    unfold(host, "Hold dusk")
    host.page.get_by_label("Wait for me after every vote").check()
    host.press("Save the hold at dusk")
    unfold(host, "Phases and the ending")
    follow(host, "Switch automatic endings off")
    agree(host, "Switch them", "only when the host names the winners")


def make_a_room(host, witch, friend, outsider):
    follow(host, "Rooms", host.page.get_by_role("navigation", name="Host panel"))
    host.page.get_by_role("textbox", name="Name").fill("The Hut")
    for member in (witch, friend):
        host.page.get_by_label(member.name, exact=True).check()
    agree(host, "Make the room", witch.name)
    witch.tab("The Hut")
    witch.say("The vial is yours tonight.")
    friend.tab("The Hut")
    friend.sees("The vial is yours tonight.")
    for member in (witch, friend):
        member.tab("Thread")
    expect(outsider.page.locator("#tabs")).not_to_contain_text("The Hut")


def spare(host, friend, voters):
    host.open("host/")
    for voter in voters:
        voter.open()
        voter.vote(friend, confirm=voter is voters[-1])
    friend.sees("The result is awaited", "#status")
    follow(host, "Review it")
    host.sees(f"{friend.name} is dead", "#rulings")
    host.press("Spare")
    agree(host, "Go ahead", f"{friend.name} is pardoned")
    friend.waits_for("Night 1")
    friend.sees(f"{friend.name} is pardoned, and lives.")


def rule_on_the_night(host, witch, goon, friend, victim):
    host.open("host/")
    witch.open()
    witch.order("Curse", goon)
    unfold(witch, "Give away: Vial", witch.table())
    witch.order("Give away: Vial", friend)
    goon.open()
    goon.order("Kill", victim)

    follow(host, "Rule on it")
    host.page.get_by_label("The result").fill("The curse takes hold.")
    host.press("Save the ruling")
    host.open("host/rulings/")
    host.page.get_by_label("What", exact=True).select_option("mute")
    host.page.get_by_label("Player", exact=True).select_option(label=f"{goon.name} (Mafia Goon)")
    host.press("Make the ruling")
    host.sees(f"The host mutes {goon.name}.", "#waiting")
    time_passes(host.site, host.game)
    host.sees("Night 1 has closed, and waits for you.")
    witch.open("role/")
    expect(witch.page.locator("main")).not_to_contain_text("The curse takes hold.")
    check(host)
    agree(host, "Go ahead", f"{victim.name} dies")

    witch.sees("The curse takes hold.")
    friend.open("role/")
    friend.sees("It smells of the bog.")
    goon.waits_for("Day 2")
    expect(goon.page.locator("#vote-choice")).to_have_count(0)


def declare(host, winners):
    host.sees("Day 2 has closed, and waits for you.")
    agree(host, "Go ahead", "flips Mafia Goon")
    host.sees("The game would have ended: The Town wins.")
    follow(host, "Declare the winners")
    for box in host.page.locator("[name=winners]").all():
        box.uncheck()
    for winner in winners:
        host.page.get_by_label(f"{winner.name} (").check()
    check(host)
    agree(host, "End the game", "cannot be undone")
