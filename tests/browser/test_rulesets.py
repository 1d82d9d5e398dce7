"""One game each of tabletop, city and ghosts, from sign-up to the end, on the one-process site."""

import pytest
from playwright.sync_api import expect

from tests.support.people import NAMES, PHONE, Person, seat_a_table, time_passes, with_role


@pytest.fixture(scope="module")
def people(browser, embedded_site):
    def person(name, **options):
        return Person(browser.new_context(**options).new_page(), embedded_site, name)

    players = [person(name, **(PHONE if n % 2 else {})) for n, name in enumerate(NAMES[:6])]
    everyone = [person("Gwen"), *players]
    yield everyone
    assert [error for one in everyone for error in one.errors] == []
    assert "Traceback" not in embedded_site.log_text()


def next_phase(host, players, phase):
    time_passes(host.site, host.game)
    for person in (host, *players):
        person.waits_for(phase)


def test_tabletop_with_two_gangs_and_a_line_up_of_the_hosts_own(people):
    host, *players = people
    host.host("Two Gangs", "tabletop-6")
    host.page.get_by_role("link", name="Change rules and roles").click()
    dealt = host.page.locator(
        "section", has=host.page.get_by_role("heading", name="Roles", exact=True)
    )
    for box in dealt.last.get_by_role("spinbutton").all():
        box.fill("")
    host.page.locator("summary", has_text="From Tabletop").click()
    for role, count in {"mafia": 1, "yakuza": 1, "detective": 2, "kamikaze": 1}.items():
        host.page.locator(f"[name=role_{role}]").fill(str(count))
    host.page.locator("[name=role_townsperson]").fill("1")
    host.press("Save rules and roles")
    expect(host.page.get_by_role("alert").first).to_contain_text("detective")
    host.page.locator("[name=role_detective]").fill("1")
    host.page.locator("[name=role_townsperson]").fill("2")
    host.press("Save rules and roles")
    host.seats(players)
    (mafia,), (yakuza,), (detective,), (kamikaze,), (victim, survivor) = (
        with_role(players, role)
        for role in ("Mafia", "Yakuza", "Detective", "Kamikaze", "Townsperson")
    )

    mafia.waits_for("Night 0")
    expect(mafia.page.locator("#tabs")).not_to_contain_text("Yakuza")
    next_phase(host, players, "Day 0")
    survivor.say("Hello, all")
    next_phase(host, players, "Night 1")
    mafia.order("Team kill", victim)
    yakuza.order("Team kill")
    detective.order("Inspect", yakuza)
    next_phase(host, players, "Day 1")
    expect(survivor.page.locator(".death")).to_have_text(f"{victim.name} is dead.")
    detective.tab("Role")
    detective.sees(f"{yakuza.name} reads as mafia.")
    kamikaze.use("Bomb", yakuza)
    survivor.sees("3 of 6 alive", "#players")
    survivor.say(f"/vote {mafia.name}")
    detective.vote(mafia, confirm=True)
    host.sees("The Town wins", "#status")


def test_city_with_two_votes_a_day(people):
    host, *players = people
    seat_a_table(host, players, "The City Sleeps", "city-6")
    mafia = [player for player in players if player.side == "Mafia"]
    town = [player for player in players if player not in mafia]
    next_phase(host, players, "Day 0")
    next_phase(host, players, "Night 1")
    mafia[0].order("Team kill", town[0])
    mafia[1].order("Team kill", town[1])
    mafia[0].sees("nobody is attacked", "#move")
    next_phase(host, players, "Day 1")
    town[0].sees("Nobody died in the night.")

    mafia[0].say(f"/vote {town[0].name}")
    town[1].sees("Preliminary vote", "#tally")
    time_passes(host.site, host.game)
    for player in players:
        player.sees("Final vote", "#tally")
    for member in mafia:
        member.vote(town[0], confirm=True)
    mafia[0].sees("It is locked.", "#move")
    expect(town[1].page.locator("#tally")).not_to_contain_text(town[0].name)
    next_phase(host, players, "Night 2")
    town[1].sees(f"The vote falls on {town[0].name}.")
    for member in mafia:
        member.order("Team kill", town[1])
    time_passes(host.site, host.game)
    host.sees("The Mafia wins", "#status")


def test_ghosts_with_a_story_and_a_rematch(people):
    host, *players = people
    seat_a_table(host, players, "The Haunting", "ghosts-6")
    (killer,), (doctor,) = with_role(players, "Killer"), with_role(players, "Doctor")
    wronged, victim, *others = with_role(players, "Townsperson")

    for voter in others:
        voter.vote(wronged)
    expect(wronged.page.locator("#tally")).not_to_contain_text(others[0].name)
    killer.order("Kill", victim)
    doctor.order("Heal", doctor)
    next_phase(host, players, "Round 2")
    host.page.get_by_role("link", name="Tell the story of Round 1").click()
    story = host.page.get_by_label("The story")
    assert victim.name in story.input_value()
    story.fill(f"{story.input_value()}\n\nThe owls saw it all.")
    host.press("Post the story")
    doctor.sees("The owls saw it all.")

    wronged.use("Sit out")
    wronged.sees(f"{killer.name} Killer", "#players")
    victim.say("I am not done with you")
    victim.vote(killer)
    time_passes(host.site, host.game)
    host.sees("The Town wins", "#status")

    host.tab("Host panel")
    host.press("Start a rematch")
    host.waits_for("Round 1")
    victim.page.get_by_role("link", name="The Haunting, game 2").click()
    victim.read_role()
    assert victim.role in ("Killer", "Doctor", "Townsperson")
