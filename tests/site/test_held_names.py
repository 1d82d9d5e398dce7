import csv
import io

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from mafiasite.accounts.members.changes import rename
from mafiasite.accounts.members.claims import hold
from mafiasite.accounts.members.forms import NameListForm
from mafiasite.accounts.models import NAME_HELD, Claim, User
from mafiasite.accounts.signing_up import ClaimView
from tests.support.site import PASSWORD

ADMIN = "/admin/accounts/claim/"
TWICE = {"password1": PASSWORD, "password2": PASSWORD}
NAMES = ["Zoë", "True", "Smith, Jo", "007"]


def form_for(raw):
    return NameListForm({}, {"file": SimpleUploadedFile("members.csv", raw)})


def page_of(name):
    return f"/accounts/claim/{Claim.objects.create(name=name).key}/"


@pytest.mark.parametrize(
    "raw",
    [
        'Zoë\nTrue\n"Smith, Jo"\n007'.encode(),
        'Members\r\n\r\n Zoë ,\r\nTrue\r\n"Smith, Jo"\r\n007\r\n'.encode("utf-8-sig"),
        'Export,,\nName,User name,Posts\nZ,Zoë,1\nT,True,2\nS,"Smith, Jo",3\nB,007,4'.encode(),
        "sep=;\nid;name\n1;Zoë\n2;True\n;\nid;name\n3;Smith, Jo\n4;007".encode("cp1252"),
        "id\tUSERNAME\r1\tZoë\r2\tTrue\r3\tSmith, Jo\r4\t007".encode("utf-16"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(raw):
    form = form_for(raw)
    assert form.is_valid(), form.errors
    assert [name for _, name in form.cleaned_data["listed"]] == NAMES


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Ann, Bob, Cat", "Line 1 has several values"),
        (b"Ann,Member\nBob,Member", "Line 1 has several values"),
        (b"Ann\nBob\nUser\nCat", "Line 3, “User”, looks like a heading"),
        (b"id,name\n1,Smith, Jo", "Line 2 has more columns"),
        (b'name,title\nAnn,"Boss\nBob,x', "double quote is out of place"),
        (b"PK\x03\x04", "save it as plain text"),
        (b"name\n", "no names"),
        (b"Ann\n" * 2001, "at most 2,000"),
        (b"A" * 1_000_001, "larger than 1 MB"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_doubtful_list_is_refused_with_its_cause(raw, cause):
    assert cause in form_for(raw).non_field_errors()[0]


def test_a_line_break_in_a_cell_does_not_join_its_words():
    form = form_for(b'id,name\n1,"Old\nTom"')
    assert form.is_valid()
    assert form.cleaned_data["listed"] == [(3, "Old\nTom")]


def test_each_name_is_held_or_explained_and_a_second_list_changes_no_link(admin_client):
    User.objects.create_user("Ann")
    listed = {"names": "Ilona\nilona\nllona\nANN\nHost\n<b>Bo</b>\nOld  Tom"}
    reply = admin_client.post(f"{ADMIN}add/", listed)
    assert [each.line for each in reply.context["refused"]] == [3, 4, 5, 6]
    assert "<b>Bo" not in reply.text
    links = {claim.name: claim.link for claim in Claim.objects.all()}
    assert links.keys() == {"Ilona", "Old Tom"}
    again = admin_client.post(f"{ADMIN}add/", listed).text
    assert all(link in again for link in links.values())


@pytest.mark.both_databases
def test_a_long_list_needs_no_query_for_each_name(db, django_assert_max_num_queries):
    rename(User.objects.create_user("Member 7"), "Member 8")
    with django_assert_max_num_queries(12):
        held, refused = hold([(n, f"Member {n}") for n in range(300)])
    assert [claim.name for claim in held] == [f"Member {n}" for n in range(300) if n not in (7, 8)]
    assert [each.line for each in refused] == [7, 8]
    assert User.objects.why_taken("Member l0") == NAME_HELD


def test_a_refused_list_stays_in_its_box(admin_client):
    assert "Ann, Bob</textarea>" in admin_client.post(f"{ADMIN}add/", {"names": "Ann, Bob"}).text


def test_names_stay_text_in_the_csv_and_come_back_whole(admin_client, client):
    odd = ["+SUM(1,2)", "-Ace-", "007", "'Tis", "TRUE", "May 5"]
    for name in (*odd, "Zoë"):
        Claim.objects.create(name=name)
    raw = admin_client.get(f"{ADMIN}links.csv").content
    rows = dict(list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))[1:])
    assert rows.keys() == {"Zoë", *(f"'{name}" for name in odd)}
    assert rows["Zoë"] == Claim.objects.get(name="Zoë").link
    form = form_for(raw)
    assert form.is_valid()
    assert {name for _, name in form.cleaned_data["listed"]} == {*odd, "Zoë"}
    assert client.get(f"{ADMIN}links.csv").status_code == 302


@pytest.mark.parametrize("name", ["ILONA", "llona"])
def test_nobody_else_registers_a_held_name_or_one_like_it(db, client, name):
    Claim.objects.create(name="Ilona")
    assert NAME_HELD in client.post("/accounts/signup/", {"username": name, **TWICE}).text


@pytest.mark.both_databases
def test_a_claim_works_once_on_a_closed_site(db, settings, client):
    settings.REGISTRATION = "closed"
    page = page_of("Old Tom")
    assert client.post(page, {"password1": "a", "password2": "a"}).status_code == 200
    client.post(page, {"username": "Other", **TWICE})
    assert get_user(client).username == "Old Tom"
    thief = Client()
    assert thief.post(page, {"password1": "x" + PASSWORD, "password2": "x"}).status_code == 404
    assert User.objects.get().check_password(PASSWORD)


def test_a_link_withdrawn_while_its_form_is_checked_makes_no_account(db, client, monkeypatch):
    page = page_of("Old Tom")
    monkeypatch.setattr(ClaimView, "count", lambda _: Claim.objects.update(key="other"))
    assert client.post(page, TWICE).status_code == 404
    assert not User.objects.exists()


def test_a_claim_never_opens_an_account_that_has_its_name(db, client):
    User.objects.create_user("Old Tom")
    assert "already has that name" in client.post(page_of("Old Tom"), TWICE).text
    assert not User.objects.get().has_usable_password()


def test_staff_can_look_at_a_link_without_spending_it_and_replace_it(admin_client, client):
    page = page_of("Old Tom")
    assert "you are logged in as" in admin_client.post(page, TWICE).text
    assert client.get(page).status_code == 200
    shown = admin_client.get(f"{ADMIN}{Claim.objects.get().pk}/change/").text
    assert (page in shown, 'type="submit" value="Save' in shown) == (True, False)
    admin_client.post(ADMIN, {"action": "renew", "_selected_action": Claim.objects.get().pk})
    assert client.get(page).status_code == 404
    assert client.get(Claim.objects.get().link).status_code == 200
