"""Whole games in Chromium, on PostgreSQL and Redis, with Celery firing every deadline.

The deal is as random as in a real game, so each player learns their part from their role card.
"""

import pytest
from playwright.sync_api import expect

from tests.support.people import NAMES, PHONE, Person, seat_a_table, time_passes, with_role


@pytest.fixture(scope="module")
def people(browser, full_site):
    def person(name, **options):
        return Person(browser.new_context(**options).new_page(), full_site, name)

    players = [person(name, **(PHONE if n % 2 else {})) for n, name in enumerate(NAMES)]
    everyone = [person("Gwen"), person(None, **PHONE), *players]
    yield everyone
    assert [error for one in everyone for error in one.errors] == []
    assert "Traceback" not in full_site.log_text()


def fired_by(site):
    rows = site.sql("SELECT via FROM games_logentry WHERE command->>'type' = 'Expire'")
    return {via for (via,) in rows}


def living(players, spectator):
    dead = spectator.page.locator("#players .dead .name").all_text_contents()
    return [player for player in players if player.name not in dead]


def hammer(target, alive):
    voters = [player for player in alive if player is not target][: len(alive) // 2 + 1]
    for voter in voters[:-1]:
        voter.say(f"/vote {target.name}")
    voters[-1].vote(target, confirm=True)


def test_thirteen_players_play_d6_to_a_town_win(full_site, people):
    host, spectator, *players = people
    seat_a_table(host, players, "Thirteen at the Inn", "d6")
    spectator.game = game = host.game
    spectator.open()
    mafia = [player for player in players if player.side == "Mafia"]
    plain = with_role(players, "Vanilla Town")
    assert len(mafia) == 3
    for player in players:
        host.sees(f"{player.name} {player.role}", "#desk")
    assert spectator.page.goto(f"{game}rooms/mafia/").status == 404
    spectator.open()

    # Day 1: a wrong hammer, followed live from the gallery.
    plain[1].say(
        f"> /vote {plain[2].name}\n\nThat is a quote. **This** is mine:\n/vote {mafia[0].name}"
    )
    spectator.sees(f"1 of 7 on {mafia[0].name}", "#leader")
    plain[1].say("/unvote")
    spectator.sees("No votes yet", "#leader")
    hammer(plain[0], players)
    spectator.sees(f"{plain[0].name} is dead. Vanilla Town")
    plain[0].sees("The dead cannot post")
    plain[1].sees("The thread is locked at night")

    # Night 1: the mafia talk, but forget to send a kill.
    for member in mafia:
        member.tab("Mafia chat")
    mafia[0].say("Whom do we take?")
    mafia[1].sees("Whom do we take?")
    time_passes(full_site, game)
    spectator.waits_for("Day 2")
    alive = living(players, spectator)
    assert len(alive) == 11
    assert set(mafia) <= set(alive)
    host.sees("drawn at random, as no order came")
    assert fired_by(full_site) == {"celery"}

    # Day 2: a mafioso dies with the chat open, and loses it at once.
    hammer(mafia[0], [player for player in alive if player not in mafia] + mafia)
    mafia[0].sees("You can no longer read this room")
    mafia[1].say("Just the two of us now")
    mafia[2].sees("Just the two of us now")
    expect(mafia[0].page.locator("main")).not_to_contain_text("Just the two of us")
    assert mafia[0].page.goto(f"{game}rooms/mafia/").status == 404
    mafia[0].open()

    # Night 2: one sends the kill, the other carries it.
    victim = next(player for player in plain if player in alive)
    mafia[1].order("Team kill", victim, carrier=mafia[2])
    mafia[2].sees(f"Standing order: {victim.name}, carried by {mafia[2].name}", "#move")
    time_passes(full_site, game)
    spectator.waits_for("Day 3")
    spectator.sees(f"{victim.name} is dead.")

    # Day 3 goes to plurality, and Day 4 ends it.
    town = [player for player in living(players, spectator) if player not in mafia]
    town[0].waits_for("Day 3")
    town[0].vote(mafia[1])
    time_passes(full_site, game)
    spectator.waits_for("Night 3")
    time_passes(full_site, game)
    spectator.waits_for("Day 4")
    hammer(mafia[2], living(players, spectator))

    spectator.sees("The Town wins", "#status")
    for player in players:
        row = spectator.page.locator(".cast tr", has_text=player.name)
        expect(row).to_contain_text(player.role)
        assert ("Won" in row.inner_text()) == (player not in mafia)
    spectator.sees(f"{mafia[2].name} made the team's attack on {victim.name}.")
    assert fired_by(full_site) == {"celery"}


def test_ten_players_play_classic_with_lovers_a_tiebreak_and_a_bomb(full_site, people):
    host, spectator, *players = people[:12]
    seat_a_table(host, players, "The Old Way", "classic-10")
    spectator.game = game = host.game
    spectator.open()
    don, goon, terrorist, inspector, doctor, vigilante, lover = (
        with_role(players, role)[0]
        for role in (
            *("Mafia Don", "Mafia Goon", "Terrorist", "Inspector", "Doctor", "Vigilante", "Lover"),
        )
    )
    partner, victim, survivor = with_role(players, "Innocent")

    # Night 1 ends a grace period after everyone has sent an order or gone to sleep.
    lover.use("Choose your lover", partner)
    partner.tab("Lovers' chat")
    lover.tab("Lovers' chat")
    lover.say("It is us against them")
    partner.sees("It is us against them")
    goon.order("Team kill", survivor)
    don.order("Team kill", victim)
    goon.sees(f"Standing order: {victim.name}", "#move")
    inspector.order("Inspect", don)
    doctor.order("Heal", inspector)
    vigilante.order("Shoot")
    for sleeper in (*with_role(players, "Terrorist"), partner, victim, survivor):
        sleeper.press("Sleep", sleeper.table())
        sleeper.sees("You are ready", "#move")
    host.sees("All orders are in")
    time_passes(full_site, game, "grace")
    spectator.sees(f"{victim.name} is dead. Not mafia")
    inspector.tab("Role")
    inspector.sees(f"{don.name} reads as mafia.")

    # Day 1 is tied, extended, and settled by the dead.
    inspector.vote(don)
    don.vote(inspector)
    time_passes(full_site, game)
    spectator.sees("The day is extended")
    time_passes(full_site, game)
    victim.sees("Break the tie", "#status")
    victim.vote(don, confirm=True)
    spectator.sees(f"{don.name} is dead. Mafia")

    # Night 2: the goon has inherited, and the doctor guesses right.
    goon.tab("Role")
    goon.sees("Mafia Don", ".role-card h2")
    goon.order("Team kill", inspector)
    doctor.waits_for("Night 2")
    doctor.order("Heal", inspector)
    vigilante.waits_for("Night 2")
    vigilante.order("Shoot")
    time_passes(full_site, game)
    spectator.sees("Nobody died in the night.")

    # Day 2: the bomb takes both lovers, and the vote takes the last of the mafia.
    terrorist.use("Bomb", lover)
    spectator.sees(f"{terrorist.name} is dead.")
    spectator.sees(f"{partner.name} is dead of grief.")
    survivor.say(f"/vote {goon.name}")
    time_passes(full_site, game)

    spectator.sees("The Town wins", "#status")
    winners = spectator.page.locator(".cast tr:has(strong) th").all_inner_texts()
    assert set(winners) == {p.name for p in (inspector, doctor, vigilante, victim, survivor)}
    assert fired_by(full_site) == {"celery"}
