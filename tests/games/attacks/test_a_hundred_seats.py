import pytest

from games.core.lock import Move
from games.models import Game
from games.play.attacks import windows
from games.play.clock import clock
from games.play.rulings import many
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import posting
from games.table import Table
from games.workshop.forms.role_list import RoleListForm
from rules_engine import Ruling
from tests.support.cast import client_for, setup_of, user

ROLES = "22 Mafia Goon\n4 Cop\n4 Doctor\n70 Vanilla Town"


@pytest.mark.thorough
@pytest.mark.django_db
def test_a_pasted_list_of_a_hundred_is_dealt_and_played_to_its_end():
    host, browser = user("Gwen"), client_for("Gwen")
    plan = hosting.Plan("Mash", setup_of(["mafia_goon", *["vanilla_town"] * 4]))
    game = hosting.create_game(host, plan)
    url, sent = game.get_absolute_url(), {"text": ROLES, "ruleset": "modern"}
    form = RoleListForm(sent, game)
    assert form.is_valid()
    browser.post(f"{url}setup/paste/", sent | {"seen": form.reading, "save": "game"})
    options = {"opening": "day", "attack_chance": 100, "endings": "automatic"}
    Game.objects.filter(pk=game.pk).update(options=options)

    def move(person):
        return Move.now(Game.objects.get(pk=game.pk), person)

    people = [user(f"Guest{number}") for number in range(100)]
    for person in people:
        signups.join(Move(game.pk, person))
    hosting.start_game(move(host))
    table = Table(Game.objects.get(pk=game.pk))
    mafia = table.state.members("mafia")
    shooter = next(player for player in table.players if player.seat not in mafia)
    assert (len(table.players), len(mafia)) == (100, 22)

    many.set_edges(move(host), [shooter.seat], {"shots": 1})
    windows.open_now(move(host), 1)
    for seat in mafia[:2]:
        posting.post(move(shooter.user), "thread", f"/shoot {table.names[seat]}")
    clock.end_phase(move(host))
    many.rule(move(host), mafia[2:], Ruling("kill", 0))
    for path in ("", "host/", "host/players/", "players/"):
        assert browser.get(url + path).status_code == 200
    clock.end_phase(move(host))
    assert Game.objects.get(pk=game.pk).verdict == "The Town wins"
