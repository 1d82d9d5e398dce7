import json
import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.workshop import edits, outline, saving
from games.workshop.checking import check
from games.workshop.models import SavedSetup
from rules_engine import Dealer, card_for, find_setup, rulesets, setup_sources
from tests.support.cast import client_for, user
from tests.workshop.bench import Bench, fields, words

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

HEAD = 'name = "Moor"\nruleset = "modern"\n'


def test_a_setup_with_every_kind_of_part_is_built_through_the_forms():
    bench = Bench()
    bench.edit("side/", name="Wölfe", win="outnumber", concedes_at=1)
    bench.edit("chat/", name="Coven", open="night")
    bench.edit("role/", side="wolfe", mod_bulletproof="1", reads_as="not_mafia", count=2)
    bench.edit("role/", name="Witch", ability_0="poison", limits_0="1-shot", chats="coven", count=0)
    bench.edit("table/?kind=one_of", rows="Witch\r\nCop, Loyal Tracker\r\nnobody")
    assert "the dice can deal 11, 12 or 13 roles" in bench.saved.faults[0]
    assert "cannot be played until" in words(bench.post("odds/"))
    bench.edit("fill/", role_0="vanilla_town", seats_0=10)
    bench.edit("role/?id=witch", name="Hag, the elder", flavour="Bubble <b>bubble</b>")
    bench.edit("rules/", day_hours="24")

    setup = bench.setup
    assert (bench.saved.seats, bench.saved.faults) == (14, [])
    assert setup.options == {"day_hours": 24}
    assert setup.rolls[0].one_of == (("witch",), ("Cop", "Loyal Tracker"), ())
    assert {role.name for role in setup.custom_roles.values()} == {
        "1-Shot Bulletproof Wölfe Goon",
        "Hag, the elder",
    }
    assert Dealer(setup).rules.roles["witch"].powers[0].shots == 1
    cards = bench.client.get(f"{bench.url}cards/").text
    assert card_for(setup, "witch").goal in cards
    assert "Bubble &lt;b&gt;" in cards
    assert "Poisoner" in bench.read("roles/?q=POISON")
    assert "Tracker" not in bench.read("roles/?q=POISON")

    def delete(part):
        assert "Are you sure?" in words(bench.post(f"edit/{part}", remove=""))
        return words(bench.post(f"edit/{part}", remove="", confirmed="yes"))

    assert "is on that side" in delete("side/?id=wolfe")
    refused = bench.post("edit/side/?id=wolfe", remove="", confirmed="yes")
    assert refused.redirect_chain == [(bench.url, 302)]
    assert "Take it out of the table first" in delete("role/?id=witch")
    assert bench.setup == setup
    delete("chat/?id=coven")
    delete(f"table/?id={outline.table_id(0, setup.rolls[0])}")
    delete("role/?id=witch")
    assert (bench.setup.rolls, bench.setup.chats, bench.saved.faults) == ((), {}, [])


@pytest.mark.parametrize("shipped", ["d6", "matrix6", "white-flag", "city-9"])
def test_saving_a_form_untouched_changes_no_deal(shipped):
    bench = Bench(source=setup_sources()[shipped])
    tables = [f"table/?id={outline.table_id(*pair)}" for pair in enumerate(bench.setup.rolls)]
    for part in (*tables, "fill/", "rules/", "about/", "side/?id=mafia", "side/?id=town", "text/"):
        bench.edit(part)
    before, after = Dealer(find_setup(shipped)), Dealer(bench.setup)
    assert (after.rules, after.chances()) == (before.rules, before.chances())


def test_every_ruleset_starts_playable_and_roles_survive_a_change_of_rules():
    for ruleset in rulesets():
        assert check(edits.starter("New", ruleset)).faults == []
    moved = edits.under_ruleset(edits.starter("New", "modern"), "classic")
    assert (moved.ruleset, check(moved).seats) == ("classic", 9)


@pytest.mark.parametrize("ruleset", ["classic", "city", "tabletop"])
def test_a_change_of_rules_finds_no_false_fault_in_a_table(ruleset):
    bench = Bench()
    bench.edit("table/?kind=one_of", rows="Tracker\nWatcher")
    bench.edit("about/", ruleset=ruleset)
    assert (bench.saved.ruleset, bench.saved.faults, bench.saved.seats) == (ruleset, [], 10)


def test_modifiers_after_a_roles_name_leave_it_its_powers():
    bench = Bench()
    bench.edit("table/?kind=one_of", rows="Serial Killer 1-shot Bulletproof")
    assert bench.saved.faults == []
    killer = next(r for r in Dealer(bench.setup).rules.roles.values() if "Killer" in r.name)
    usual = card_for(bench.setup, "serial_killer")
    assert killer.powers
    assert usual.powers[0] in bench.read("cards/")


def test_a_role_of_ones_own_cannot_take_a_library_roles_name_unless_it_starts_from_it():
    bench = Bench()
    assert "library has a role called Cop" in words(bench.open("role/")(name="Cop"))
    assert bench.setup.custom_roles == {}
    bench.edit("role/", name="Cop", based_on="cop", flavour="Ours")
    bench.edit("table/?kind=one_of", rows="Cop\nTracker")
    assert bench.saved.faults == []


def test_editing_a_library_role_changes_it_wherever_it_is_dealt():
    roles = 'roles = ["Odd-night Watcher", "Mafia Goon"]\nfill = {vanilla_town = 6}\n'
    bench = Bench(source=f'{HEAD}{roles}[[rolls]]\none_of = [["odd_night_watcher"], []]')
    bench.edit("role/?id=odd_night_watcher", mod_shots="2")
    rules = Dealer(bench.setup).rules
    names = {role.name for role in rules.roles.values()}
    assert names == {"Odd-Night 2-Shot Watcher", "Mafia Goon", "Vanilla Town"}
    assert "already has a role called Mafia Goon" in words(bench.open("role/")(name="Mafia Goon"))


def test_a_number_in_a_table_counts_seats_unless_it_is_a_modifier():
    bench = Bench()
    bench.edit("table/?kind=faces", rows="2 Masons\n2x Cop, 2 shot Doctor\nTracker x2\n2 Wizards")
    assert bench.setup.rolls[0].faces == (
        ("Mason", "Mason"),
        ("Cop", "Cop", "2 shot Doctor"),
        ("Tracker", "Tracker"),
        ("2 Wizards",),
    )
    assert "Fill the sides</a> to even them out" in bench.read()


def test_a_faction_or_a_chat_that_is_left_half_made_is_pointed_out():
    bench = Bench()
    bench.edit("side/", name="Wolves")
    bench.edit("chat/", name="Lane")
    assert bench.saved.warnings == [
        "No role that is dealt is on the side Wolves.",
        "No role that is dealt begins in the chat Lane.",
    ]
    bench.edit("role/", name="Cub", side="wolves", chats="lane")
    assert bench.saved.warnings == ["One player is alone in the chat Lane."]
    bench.edit("role/?id=mafia_goon", chats="lane")
    assert bench.saved.warnings == []
    assert "In it: Cub and Mafia Goon." in bench.read()


def test_a_role_that_can_never_fill_its_side_is_a_fault():
    bench = Bench()
    bench.edit("fill/", role_0="vanilla_town", seats_0=7, role_1="doctor", seats_1=1)
    assert 'never adds "doctor": 1 is the size of its whole side' in bench.read()
    assert bench.saved.seats is None
    assert "cannot be played until" in words(bench.post("practice/"))


def test_a_setup_checked_by_an_earlier_release_is_checked_once_more_when_opened():
    bench = Bench()
    bench.edit("fill/", role_0="vanilla_town", seats_0=7, role_1="doctor", seats_1=1)
    before, rows = bench.saved, SavedSetup.objects.all()
    rows.update(faults=[], seats=9, checked_by=1)
    assert 'never adds "doctor"' in bench.read()
    assert bench.saved.checked_by == 1, "A page must not need the write lock"
    assert "cannot be played until" in words(bench.post("practice/"))
    assert (bench.saved.faults, bench.saved.seats) == (before.faults, None)
    assert (bench.saved.version, bench.saved.updated_at) == (before.version, before.updated_at)
    rows.update(faults=["As it was stored."])
    assert "As it was stored." in bench.read()


def test_no_page_percent_encodes_a_whole_setup():
    bench = Bench()
    for path in (f"{bench.url}edit/text/", "/workshop/import/", "/odds/", "/practice/"):
        form = bench.client.get(path).text.partition("<textarea")[0].rpartition("<form")[2]
        assert 'enctype="multipart/form-data"' in form


def test_a_draft_is_kept_with_all_its_faults_at_once():
    bench = Bench()
    bench.edit("role/", based_on="cop", mod_odd_night="on", mod_even_night="on")
    bench.edit("table/?kind=faces", rows="Docter\nCop")
    bench.edit("rules/", blind_mafia="on", leaderless="on")
    page = bench.read()
    for fault in ("both Odd-Night and Even-Night", 'did you mean "doctor"', "blind_mafia"):
        assert fault in page
    assert bench.saved.seats is None
    assert bench.key not in bench.client.get("/host/new/").text
    bench.edit("rules/", leaderless=False)
    assert bench.setup.options == {"blind_mafia": True}


def test_two_tabs_lose_nothing_silently():
    bench = Bench()
    bench.edit("role/", name="Nurse", based_on="doctor")
    bench.edit("table/", rows="Cop\nTracker")
    table = f"table/?id={outline.table_id(0, bench.setup.rolls[0])}&kind=one_of"
    one, two, rules = (bench.open(p) for p in ("role/?id=nurse", "role/?id=nurse", "rules/"))
    first, second = bench.open(table), bench.open(table)

    assert one(flavour="First words").status_code == 302
    assert rules(day_hours="12").status_code == 302
    clash = two(flavour="Second words")
    assert "changed in another tab" in words(clash)
    assert "First words" in words(clash)
    assert bench.setup.custom_roles["nurse"].flavour == "First words"
    assert two().status_code == 302
    assert bench.setup.custom_roles["nurse"].flavour == "Second words"
    assert bench.setup.options == {"day_hours": 12}

    first(rows="Cop\nWatcher")
    assert second(rows="Cop\nVoyeur").status_code == 422
    second()
    assert [roll.one_of[1] for roll in bench.setup.rolls] == [("Watcher",), ("Voyeur",)]

    for _tab in range(2):
        bench.post("count/", role="vanilla_town", was=7, count=7, step="more")
    assert bench.setup.roles.count("vanilla_town") == 9


def test_a_save_that_is_overtaken_while_it_is_checked_keeps_both_changes():
    saved, overtaken = Bench().saved, []

    def slow(setup):
        if not overtaken:
            overtaken.append(saving.change(saved, lambda s: edits.recounted(s, "cop", 1)))
        return edits.recounted(setup, "doctor", 1)

    saving.change(saved, slow)
    assert {"cop", "doctor"} <= set(saved.setup.roles)


def test_a_file_is_read_as_it_was_saved_and_exports_read_back_the_same():
    client = client_for("Gwen")
    text = setup_sources()["d6"].replace("D6", "Würfel", 1).replace("\n", "\r\n")
    upload = SimpleUploadedFile("d6.txt", text.encode("utf-16"))
    bench = Bench(url=client.post("/workshop/import/", {"file": upload}).url)
    assert (bench.saved.name, bench.saved.seats) == ("Würfel", 13)
    as_toml, as_json = (client.get(f"{bench.url}setup.{end}") for end in ("toml", "json"))
    assert as_toml["Content-Disposition"] == 'attachment; filename="wurfel.toml"'
    assert tomllib.loads(as_toml.text) == json.loads(as_json.text)
    assert Bench(source=as_toml.text).setup == Bench(source=as_json.text).setup == bench.setup
    assert "/schemas/setup-1.json" in bench.read()


def test_a_faulty_upload_comes_back_as_text_with_its_lines():
    client, text = client_for("Gwen"), f'{HEAD}roles = [\n"Mafia Goon",\n"docter"]\n'
    upload = SimpleUploadedFile("moor.toml", text.encode("utf-16"))
    refused = client.post("/workshop/import/", {"file": upload})
    assert 'Line 5: unknown role "docter" in modern; did you mean "doctor"?' in words(refused)
    assert fields(refused)["text"] == [text]
    assert not SavedSetup.objects.exists()
    assert Bench(source=text).saved.seats is None


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"", "file is empty"),
        (rb"{\rtf1\ansi name = }", "save it as plain text"),
        (b"PK\x03\x04\x14\0", "save it as plain text"),
        (b'name = "x"\nruleset = "modren"', "did you mean"),
        (f"{HEAD}roles = {['cop'] * 3000}".encode(), "at most 100 players"),
        (f'{HEAD}description = "a\\u0000"'.encode(), "holds a control character"),
        (b'{"name": "x", "ruleset": "modern", "options": {"flip": null}}', "null"),
        (b'{"name": "x", "ruleset": "modern", "roles": ["\\ud800"]}', "Nothing was saved"),
    ],
    ids=range(9),
)
def test_what_cannot_be_even_a_draft_is_refused_with_its_reason(raw, reason):
    sent = {"file": SimpleUploadedFile("x", raw), "draft": "yes"}
    refused = client_for("Gwen").post("/workshop/import/", sent)
    assert refused.status_code == 422
    assert reason in words(refused)


def test_every_page_opens_on_a_draft_full_of_faults():
    bench = Bench(
        source=f"""{HEAD}roles = ["", "a b", "x"]
        fill = {{ "no such" = 3 }}
        options = {{ day_hours = "long", flip = 3, nonsense = [1], night_order = [2] }}
        custom_roles.x = {{ side = "no", based_on = "a.b", abilities = ["fly"], chats = ["q"] }}
        custom_roles."Ü" = {{ modifiers = ["999-shot"] }}
        sides.town = {{ win = "survive" }}"""
    )
    parts = (
        "role/?id=x",
        "role/?id=ü",
        "role/?id=a+b",
        "fill/",
        "side/?id=town",
        "text/",
        "rules/",
    )
    for path in ("", "roles/", "cards/", "setup.toml", *(f"edit/{part}" for part in parts)):
        bench.read(path)
    bench.edit("rules/")
    assert bench.setup.options == {}


def test_the_checks_and_the_number_of_setups_are_bounded(monkeypatch):
    picks = [[f"Night {night} Cop"] for night in range(1, 25)]
    source = f"{HEAD}fill = {{vanilla_town = 80, mafia_goon = 20}}\n[[rolls]]\ndice = 3\n"
    bench = Bench(source=f"{source}one_of = {picks}")
    assert "2,600 possible deals are too many to check" in bench.read()
    for path in ("/odds/", "/practice/"):
        pasted = bench.client.post(path, {"source": bench.saved.source})
        assert "2,600 possible deals are too many to check" in words(pasted)
    assert "at most 100 seats" in words(Bench().post("count/", role="cop", count=92))
    monkeypatch.setattr(saving, "MOST_SETUPS", 2)
    assert "which is the limit" in words(bench.post("copy/"))
    assert user("Gwen").setups.count() == 2
