import re

import pytest
from django.test import Client

from mafiasite.accounts import first_admin
from mafiasite.accounts.models import User
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

PAGE = "/first-admin/"


def fields(code, name="Olive", **others):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return {"link_password": code, "username": name, "time_zone": "Asia/Tokyo"} | passwords | others


def new_code():
    return re.fullmatch(rf"http://[^/]+{PAGE}#(\w{{32}})", first_admin.link())[1]


@pytest.mark.both_databases
def test_the_link_makes_one_operator_even_where_registration_is_closed(client, settings):
    settings.REGISTRATION = "closed"
    code = new_code()
    assert new_code() == code
    assert b"no admin yet" in client.get("/").content
    assert code.encode() not in client.get("/").content + client.get(PAGE).content
    assert b"Name and look" in client.post(PAGE, fields(code), follow=True).content
    assert client.post(PAGE, fields(code)).url == "/admin/"
    assert Client().post(PAGE, fields(code, "Late")).status_code == 410
    made = User.objects.get()
    assert (made.is_superuser, made.time_zone) == (True, "Asia/Tokyo")
    assert made.check_password(PASSWORD)
    assert first_admin.link() is None
    assert b"no admin yet" not in Client().get("/").content


def test_of_two_forms_checked_at_once_only_one_is_saved():
    code, key = new_code(), first_admin.open_key()
    forms = [first_admin.FirstAdminForm(key, fields(code, name)) for name in ("Olive", "Late")]
    assert [form.is_valid() for form in forms] == [True, True]
    assert [form.save() for form in forms] == [User.objects.get(), None]


def test_the_link_dies_with_any_admin_and_stays_dead_when_they_leave(client):
    code = new_code()
    User.objects.create_superuser("Boss").delete()
    assert client.post(PAGE, fields(code)).status_code == 410
    assert new_code() != code
    assert b"not the code" in client.post(PAGE, fields(code)).content
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("wrong", "refusal"),
    [
        ({"link_password": ""}, "required"),
        ({"link_password": "é" * 32}, "not the code"),
        ({"username": "ANN"}, "already has that name"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password2": "another"}, "passwords differ"),
    ],
)
def test_a_refused_form_does_not_use_up_the_link(client, wrong, refusal):
    User.objects.create_user("Ann")
    assert refusal in client.post(PAGE, fields(new_code(), **wrong)).content.decode()
    assert not User.objects.filter(is_staff=True).exists()
    # As someone without scripts may paste it.
    assert client.post(PAGE, fields(first_admin.link())).status_code == 302
