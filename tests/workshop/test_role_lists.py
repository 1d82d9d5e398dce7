"""How a list of roles is read, as it stands in a forum post."""

from collections import Counter

import pytest

from games.core.refusals import FieldError
from games.workshop.role_lists.building import questions
from games.workshop.role_lists.reading import read_post
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset

SEVEN = {"cop": 1, "doctor": 1, "vanilla_town": 3, "mafia_goon": 1, "mafia_roleblocker": 1}
ROLES = ["Town Cop", "Town Doctor", *["Vanilla Townie"] * 3, "Mafia Goon", "Mafia Roleblocker"]
# Some of them are also the names of roles.
PLAYERS = ["Ann", "Hunter", "xX_Bob_Xx", "Doc", "Old Tom", "Cat 22", "Zoë"]


def book():
    return RoleBook(ruleset("modern"))


def read(post):
    return read_post(post, book())


def dealt(post):
    entries = [entry for entry in read(post) if not entry.aside]
    return Counter(e.named.id or f"? {e.name}" for e in entries for _ in range(e.count))


def each(form):
    rows = enumerate(zip(PLAYERS, ROLES, strict=True), 1)
    return "\n".join(form.format(n=n, who=who, role=role) for n, (who, role) in rows)


@pytest.mark.parametrize(
    "post",
    [
        each("{role}"),
        each("{n}. {role}"),
        each("{n}) {role}\r"),
        each("{n} {role}"),
        each("{n} - {role}"),
        each("• {role},"),
        each('"{role}"'),
        "\ufeffMini 12: Night Falls\n\n" + each("{role}"),
        "# The Harbour\n" + each("- **{role}**"),
        "The Harbour\n" + each("* _{role}_") + "\nDay start, 48 hours.",
        "[b]The Harbour[/b]\n[list=1]" + each("[*]{role}").replace("\n", "") + "[/list]",
        "<ul>" + each("<li><b>{role}</b></li>") + "</ul>",
        each("{n}. {who}, {role}, lynched Day {n}"),
        each("{who} - [color=#00AA00][b]{role}[/b][/color] - killed Night {n}"),
        each("[s]{who}[/s]: {role} (died N{n})"),
        each("{who} ({role})"),
        each("{who} [color=green]{role}[/color] Lynched D{n}"),
        each("{role} #{n}"),
        each("{who}, {role}").replace("Old", "Dead Players (3)\nOld"),
        "1 Goon + 1 Mafia Roleblocker vs 1 Cop, 1 Doctor, 3 Townies",
        each("{role} ({who})"),
        each("{role} – {who}"),
        each("@{who} was a {role}"),
        each("[{who}](https://example.org/u/{n})\t{role}"),
        "| Player | Role |\n|---|---|\n" + each("| {who} | {role} |"),
        "Alive:\n"
        + each("[url=https://example.org]{who}[/url], {role}").replace("Old", "Dead:\nOld"),
        "Cop\nDoctor\n3x Vanilla Townie\nGoon\nMafia Roleblocker",
        "Cop x1\nDoctor\nVT x3\nGoon (1)\nMafia Roleblocker ×1",
        "1 Cop\n1 Doctor\n3 Vanilla Townies\n1 Goon\n1 Mafia Roleblocker",
        "A cop, a doctor, three townies, one goon and a mafia roleblocker.",
        "Role,Count\nCop,1\nDoctor,1\nVanilla Townie,3\nGoon,1\nMafia Roleblocker,1",
        "Town\nCop\nDoctor\nVanilla x3\n\nMafia\nGoon\nRoleblocker",
        "Town (5)\nCop\nDoctor\nVanilla (3)\nScum (2)\nGoon\nRoleblocker",
        "## Mafia\n1. Roleblocker\n2. Goon\n## Town\n1. Cop\n2. Doctor\n3. 3 Vanillas",
        "2 Mafia\n- Goon\n- Roleblocker\n5 Town\n- Cop\n- Doctor\n- x3 VT",
        "1x Town - Cop\n1x Town - Doctor\n3x VT - Town\n1x Goon\n1x Mafia\tRoleblocker",
        "Town: Cop, Doctor, 3 VTs\nMafia: Goon, Roleblocker",
        "[area=Town]Cop\nDoctor\n3x VT[/area]"
        "[area=Mafia][color=red]Goon\nRoleblocker[/color][/area]",
        "Ann;Cop;Town\nBob;Doctor;Town\nCat;Goon;Mafia\nDan;Roleblocker;Mafia\n3x Townie",
    ],
)
def test_one_list_reads_alike_however_it_was_posted(post):
    assert dealt(post) == SEVEN


@pytest.mark.parametrize(
    ("post", "roles"),
    [
        (
            "2 Mafia\n1 Cop\n1 Doctor\n5 Town",
            {"mafia_goon": 2, "cop": 1, "doctor": 1, "vanilla_town": 5},
        ),
        ("Mafia\nMafia\nCop\nTown\nTown", {"mafia_goon": 2, "cop": 1, "vanilla_town": 2}),
        ("Mafia (2)\nCop\nTown (4)", {"mafia_goon": 2, "cop": 1, "vanilla_town": 4}),
        (
            "1 Cop\n2 Goons\n3 Masons\n4 Townies",
            {"cop": 1, "mafia_goon": 2, "mason": 3, "vanilla_town": 4},
        ),
        ("2 Shot Vigilante\n2x 2-Shot Vigilante", {"two_shot_vigilante": 3}),
        (
            "Mafia:\nGoon\nTown Cop\nThird party:\nSerial Killer",
            {"mafia_goon": 1, "cop": 1, "serial_killer": 1},
        ),
        (
            "Ann: Town Cop\nBob: Mafia Goon, Neighbor\nCat: Town Doctor, Macho",
            {"cop": 1, "mafia_goon_neighbor": 1, "town_doctor_macho": 1},
        ),
        ("Mafia:\nGoon\nDead:\nDoctor", {"mafia_goon": 1, "doctor": 1}),
    ],
)
def test_numbers_and_sides_are_told_from_counts_and_headings(post, roles):
    assert dealt(post) == roles


def test_the_commas_of_a_kit_part_no_roles():
    (entry,) = read("Town JOAT (Cop, Doctor)")
    assert len(book().find(entry.named.id)[1].powers) == 2


@pytest.mark.parametrize(
    ("post", "offered"),
    [
        ("Town Neopolitan", "neapolitan"),
        ("Mafia:\n1. Rolebloker", "mafia_roleblocker"),
        ("[color=#FF0000]Roleblocker[/color]", "mafia_roleblocker"),
        ("Town:\nGodfather", "godfather"),
        ("Cop\nMasons", "mason"),
        ("Town Cop\nMafia Goon, Neighbor\nVT", "mafia_goon_neighbor"),
        ("Cop\nGoon\nCop is sane", "cop"),
        ("Ann, Goon, Day 1\nBob, Town Cop, Night 1", "cop"),
        ("Ann - Goon - won\nBob - Vigilante (x2) - died N1", "two_shot_vigilante"),
        ("Cop\n~~Doctor~~", "doctor"),
        ("Cop\nDoctor - may not heal one player twice", "doctor"),
        ("Goon, Ann\nDoctor, Bob\nCop, 1 or 2", "cop"),
        ("- Town JOAT\n    - Tracker", "tracker"),
    ],
)
def test_a_doubtful_line_is_asked_about_and_never_guessed(post, offered):
    (question,) = questions(read(post), book())
    assert book().find(question.offers[0])[0] == book().find(offered)[0]
    assert not question.entry.named.id


def test_an_unknown_role_is_never_taken_for_a_title_or_a_name():
    assert "? Town Sledgehammer" in dealt("Town Sledgehammer\nCop\nGoon")
    assert "? Town Sledgehammer" in dealt(each("{who}, {role}") + "\nPat, Town Sledgehammer")
    (question,) = questions(read("Mafia:\n2x Sledgehammer\nsledgehammer"), book())
    assert question.sides == ("mafia",)


def test_whatever_is_left_out_is_kept_to_be_shown():
    entries = read("My game\n1. Ann, Cop, killed Night 1\n2. Bob, Goon\nHave fun")
    assert [(entry.aside, entry.left_out) for entry in entries] == [
        ("Title", ()),
        ("", ("Ann", "killed Night 1")),
        ("", ("Bob",)),
        ("Note", ()),
    ]


@pytest.mark.parametrize(
    ("post", "limit"),
    [
        ("Cop\n" * 301, "300 lines"),
        ("Some words\n" * 81, "80 lines name no role"),
        ("a, " * 1100, "1,000 items"),
        ("cop" * 400, "1,000 characters"),
    ],
)
def test_a_post_past_a_limit_is_refused(post, limit):
    with pytest.raises(FieldError, match=limit):
        read(post)
