import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.workshop.models import SavedSetup
from mafiasite.accounts.models import User
from tests.support.site import PASSWORD

USERS = "/admin/accounts/user/"


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD)


@pytest.fixture
def staff(db, client):
    client.force_login(User.objects.create_user("Sam", is_staff=True))
    return client


def test_the_admin_shows_no_email_or_password(admin_client, ann):
    for path in (f"{USERS}?q=ANN", f"{USERS}{ann.pk}/change/"):
        page = admin_client.get(path).text
        assert "Ann" in page
        assert ann.email not in page
        assert ann.password not in page
    assert admin_client.get("/admin/account/emailaddress/").status_code == 404


@pytest.mark.parametrize("query", ["email__startswith=a", "password__gt=a", "last_login__isnull=1"])
def test_hidden_fields_cannot_be_filtered_on(admin_client, query):
    assert admin_client.get(f"{USERS}?{query}").status_code == 400


def test_staff_can_change_the_flags_and_nothing_else(staff, ann):
    data = {"is_active": "on", "is_staff": "on", "is_superuser": "on", "username": "Zed"}
    staff.post(f"{USERS}{ann.pk}/change/", {**data, "email": "sam@example.org", "password": "x"})
    ann.refresh_from_db()
    assert (ann.is_staff, ann.is_superuser) == (True, False)
    assert (ann.username, ann.email) == ("Ann", "ann@example.org")
    assert ann.check_password(PASSWORD)
    assert staff.get(f"{USERS}{ann.pk}/delete/").status_code == 403
    assert staff.get(f"{USERS}add/").status_code == 403


def test_deactivating_a_user_logs_them_out(staff, ann):
    player = Client()
    player.force_login(ann)
    staff.post(f"{USERS}{ann.pk}/change/", {})
    assert player.get("/accounts/settings/").status_code == 302


def test_staff_cannot_lock_out_an_operator(staff, admin_user):
    assert staff.post(f"{USERS}{admin_user.pk}/change/", {}).status_code == 403


def test_the_admin_logs_in_through_the_rate_limited_page(client, ann):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
    client.force_login(ann)
    assert client.get("/admin/", follow=True).status_code == 403


def test_createsuperuser_follows_the_rules_for_names(ann):
    call_command("createsuperuser", username="The  Boss", email="", interactive=False, verbosity=0)
    assert User.objects.get(is_staff=True).username == "The Boss"
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="ANN", email="", interactive=False)


def test_staff_cannot_look_up_the_link_to_a_members_setup(admin_client):
    owner, now = User.objects.create_user("Ann"), timezone.now()
    saved = SavedSetup.objects.create(owner=owner, sharing="link", source="{}", updated_at=now)
    kind = ContentType.objects.get_for_model(saved)
    assert admin_client.get(f"/admin/r/{kind.pk}/{saved.pk}/").status_code == 404


def test_staff_change_their_password_where_guesses_are_limited(admin_client):
    assert admin_client.post("/admin/password_change/").url == "/accounts/password/change/"
