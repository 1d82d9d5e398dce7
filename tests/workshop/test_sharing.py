import tomllib

import pytest

from games.core.lock import Move
from games.models import Game, Setup
from games.play.clock import clock
from games.play.signups import signups
from games.play.start import hosting
from games.practice.bot_play import end_practice
from games.table import Table
from mafiasite.accounts.models import User
from tests.support.cast import NAMES, client_for, plain, user
from tests.workshop.bench import Bench, fields, words

pytestmark = pytest.mark.django_db

SECRETS = ("Quagmire", "Fenlight", "Bogwarden", "Marshfolk", "Reedwhisper", "Peatsmoke")
SOURCE = """name = "Quagmire"
description = "Fenlight"
ruleset = "modern"
roles = ["list", "mafia_goon", "doctor"]
fill = { vanilla_town = 5 }
sides.marsh = { name = "Marshfolk", win = "survive" }
chats.reeds = { name = "Reedwhisper" }
custom_roles.list = { name = "Bogwarden", side = "marsh", chats = ["reeds"], flavour = "Peatsmoke" }
custom_roles.spare = { name = "Understudy", based_on = "cop" }
"""
READING = ("", "setup.toml", "setup.json")


def host(name, key, title="The Inn"):
    response = client_for(name).post("/host/new/", {"title": title, "setup": key})
    return Game.objects.get(title=title) if response.status_code == 302 else None


def told(client, *paths):
    pages = "".join(client.get(path).getvalue().decode() for path in paths)
    return [secret for secret in SECRETS if secret in pages]


def test_a_setup_is_read_copied_and_hosted_only_as_far_as_it_is_shared():
    bench, ann = Bench(source=SOURCE), client_for("Ann")
    lists = ("/workshop/", "/host/new/", "/odds/", "/practice/")
    direct = (f"/host/new/?setup={bench.key}", f"/host/setup-preview/?setup={bench.key}")
    assert {ann.get(bench.url + path).status_code for path in READING} == {404}
    assert {ann.post(bench.url + p).status_code for p in ("copy/", "odds/", "practice/")} == {404}
    assert not told(ann, *lists, *direct)
    assert host("Ann", bench.key) is None
    assert "Quagmire, yours (7 players)" in plain(bench.client.get("/host/new/"))

    bench.post("share/", sharing="link")
    assert not told(ann, *lists)
    assert all(told(ann, path) for path in direct)
    assert told(client_for(None), bench.url) == list(SECRETS)
    for path in ("count/", "share/", "delete/", "use/", "edit/about/"):
        assert ann.post(bench.url + path, {"confirmed": "yes"}).status_code == 404
    copy = Bench("Ann", url=ann.post(f"{bench.url}copy/").url)
    assert (copy.setup, copy.saved.sharing) == (bench.setup, "private")
    game = host("Ann", bench.key)

    bench.post("share/", sharing="public")
    assert all(told(client_for("Bob"), path) for path in lists[:2])
    assert "Delete Quagmire for good?" in words(bench.post("delete/"))
    bench.post("delete/", confirmed="yes")
    assert not told(client_for("Bob"), *lists)
    assert "Bogwarden" in ann.get(f"{game.get_absolute_url()}rules/").text


def test_a_replaced_link_shuts_out_whoever_has_the_old_one():
    bench, ann = Bench(source=SOURCE), client_for("Ann")
    bench.post("share/", sharing="link")
    assert ann.post(f"{bench.url}new-link/", {"confirmed": "yes"}).status_code == 404
    assert "The old one stops working" in words(bench.post("new-link/"))
    assert told(ann, bench.url)
    new = bench.client.post(f"{bench.url}new-link/", {"confirmed": "yes"}).url
    assert not told(ann, bench.url, f"/host/setup-preview/?setup={bench.key}")
    assert told(ann, new) == list(SECRETS)


def test_a_private_setup_stays_private_when_it_is_played_from_its_odds():
    bench = Bench(source=SOURCE.replace('"list", "mafia_goon", "doctor"', '"mafia_goon"'))
    sent = fields(bench.post("odds/"))
    practice = bench.client.post("/practice/", {"source": sent["source"]}).url
    page = words(bench.client.get(practice))
    assert all(part in page for part in ("Quagmire", "Your card is under Role", "/claim Cop"))
    assert client_for("Ann").get(practice).status_code == 404


def test_odds_and_practice_lead_only_the_owner_back_to_the_editor():
    bench = Bench(source=SOURCE.replace('"list", "mafia_goon", "doctor"', '"mafia_goon"'))
    bench.post("share/", sharing="public")
    link, client = f'href="{bench.url}">Edit the setup', bench.client
    run = bench.post("odds/")
    assert link in run.text
    from_odds = client.post("/practice/", fields(run)).url
    watched = client.post(f"{bench.url}practice/", {"as": "host"}).url
    game = Game.objects.get(slug=watched.split("/")[-2])
    end_practice(Move.now(game, user("Gwen")))
    again = client.post(f"{watched}practice/again/").url
    assert all(link in client.get(f"{url}rules/").text for url in (from_odds, watched, again))
    assert client.get("/practice/").text.count(link) == 3

    other = client_for("Ann")
    assert bench.key not in other.get(f"{watched}rules/").text
    assert bench.key not in other.post("/odds/", fields(run), follow=True).text
    bench.saved.delete()
    for path in (run.request["PATH_INFO"], "/practice/", f"{again}rules/"):
        assert "Edit the setup" not in client.get(path).text


def test_a_secret_setup_stays_secret_until_its_game_ends():
    bench = Bench(source=SOURCE)
    bench.post("share/", sharing="public")
    bench.edit("about/", secret="on")
    assert "It is secret" in words(bench.post("share/", sharing="public"))
    User.objects.create_superuser("Staff")
    run = bench.client.post(f"{bench.url}odds/").url
    practice = bench.client.post(f"{bench.url}practice/").url
    end_practice(Move.now(Game.objects.get(practice=True), user("Gwen")))
    trial, game = Game.objects.get(practice=True, status="finished"), host("Gwen", bench.key)
    url = game.get_absolute_url()
    played = [f"{url}setup/{path}" for path in READING]
    everywhere = [
        *("/", "/workshop/", "/host/new/", "/odds/", "/people/Gwen/", "/admin/games/setup/"),
        *("/admin/games/game/", *(f"/admin/games/game/{g.pk}/change/" for g in (game, trial))),
        *(bench.url, f"/host/setup-preview/?setup={bench.key}", run, practice, f"{practice}setup/"),
        *(url, f"{url}rules/", f"{url}fair/", f"{url}export.json", f"{url}export.html", *played),
    ]
    staff = client_for("Staff")
    assert not told(staff, *everywhere)
    assert staff.get(f"/admin/games/game/{trial.pk}/handover/").status_code == 404
    assert not Setup.objects.filter(shipped=False).exists()

    for name in NAMES[:7]:
        signups.join(Move(game.pk, user(name)))
    hosting.start_game(Move(game.pk, user("Gwen")))
    bench.edit("about/", secret=False)
    assert "a secret of The Inn" in words(bench.post("share/", sharing="link"))
    assert not told(staff, *everywhere)

    bench.edit("role/?id=list", flavour="Changed since")
    game.refresh_from_db()
    clock.call_draw(Move.now(game, user("Gwen")))
    assert told(client_for(None), played[0]) == list(SECRETS)
    as_played = tomllib.loads(client_for(None).get(played[1]).text)
    assert as_played["custom_roles"]["list"]["flavour"] == "Peatsmoke"
    assert Bench("Ann", url=client_for("Ann").post(f"{played[0]}copy/").url).saved.seats == 7


def test_a_game_in_signup_is_edited_in_either_form_and_keeps_what_is_its_own():
    gwen, game = client_for("Gwen"), host("Gwen", Bench(source=SOURCE).key)
    url = game.get_absolute_url()

    def change_rules(**changes):
        sent = fields(gwen.get(f"{url}host/rules/")) | changes
        assert gwen.post(f"{url}host/rules/", sent).status_code == 302

    def rules():
        return Table(Game.objects.get(pk=game.pk)).dealer.rules

    change_rules(role_spare=1, flip="none")
    assert {"Bogwarden", "Understudy"} <= {role.name for role in rules().roles.values()}
    assert (rules().sides["marsh"].name, list(rules().chats)) == ("Marshfolk", ["reeds"])

    assert client_for("Ann").post(f"{url}setup/edit/").status_code == 404
    draft = Bench(url=gwen.post(f"{url}setup/edit/").url)
    assert gwen.post(f"{url}setup/edit/").url == draft.url
    draft.post("count/", role="tracker", step="more")
    assert "tracker" not in rules().roles
    draft.post("use/")
    assert ("tracker" in rules().roles, rules().options.flip) == (True, "none")
    assert "The game has it as it is now" in draft.read()

    change_rules(flip="role")
    assert "have changed since you began" in words(draft.post("use/"))
    assert rules().options.flip == "role"
    draft.post("use/", confirmed="yes")
    assert rules().options.flip == "none"
