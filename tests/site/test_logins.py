import json
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from mafiasite.accounts.logins.environment import read_providers
from mafiasite.accounts.models import Claim, Invitation, UnprovedAddress, User
from mafiasite.limits.rates import read_limits
from tests.support.login_provider import DRIP, GARBAGE, HANG, Discord, OpenIDProvider
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
LOGINS = "/accounts/logins/"
BOTH = pytest.mark.parametrize("slug", ["oidc", "discord"])


@pytest.fixture
def providers(settings, monkeypatch):
    with OpenIDProvider() as forum, Discord() as discord:
        for name, value in (forum.environment | discord.environment).items():
            monkeypatch.setenv(name, value)
        for name in ("authorize_url", "access_token_url", "profile_url"):
            address = getattr(DiscordOAuth2Adapter, name)
            assert address.startswith("https://discord.com/")
            here = address.replace("https://discord.com", discord.url)
            monkeypatch.setattr(DiscordOAuth2Adapter, name, here)
        settings.LOGIN_PROVIDERS = read_providers()
        yield {"oidc": forum, "discord": discord}


class Visitor(Client):
    def __init__(self, providers, user=None):
        super().__init__()
        self.providers = providers
        if user:
            self.force_login(user)

    @property
    def name(self):
        return get_user(self).get_username()

    def way_back(self, who, slug="oidc", page=None, **fields):
        left = self.post(page or f"{LOGINS}{slug}/", fields)
        if "Refresh" not in left:
            return left.url
        return self.providers[slug].consent(left["Refresh"].removeprefix("0; url="), who)

    def visit(self, *args, **fields):
        return self.get(self.way_back(*args, **fields), follow=True)

    def link(self, who, slug="oidc"):
        return self.visit(who, slug, LOGINS, link=slug, password=PASSWORD)

    def register(self, who, slug="oidc", form=None, **fields):
        page = self.visit(who, slug, **fields).redirect_chain[-1][0]
        return self.post(page, {"username": who} | (form or {}), follow=True)


@pytest.fixture
def guest(providers):
    return Visitor(providers)


@pytest.fixture
def ann(providers):
    return Visitor(providers, User.objects.create_user("Ann", "ann@example.org", PASSWORD))


def later(minutes):
    return time_machine.travel(timezone.now() + timedelta(minutes=minutes))


@BOTH
def test_a_newcomer_chooses_a_name_and_comes_back_without_a_password(providers, guest, slug):
    page = guest.visit("Zoë", slug, next="/inbox/")
    assert 'value="Zoë"' in page.text
    assert 'type="password"' not in page.text
    assert not User.objects.exists()
    assert guest.post(page.redirect_chain[-1][0], {"username": "Zed"}).url == "/inbox/"
    user = User.objects.get()
    assert (guest.name, user.email, user.has_usable_password()) == ("Zed", "", False)
    again = Visitor(providers)
    assert again.visit("Zoë", slug, next="/inbox/").redirect_chain == [("/inbox/", 302)]
    assert again.name == "Zed"
    assert "email" not in providers[slug].asked[0]["scope"]
    assert SocialAccount.objects.get().extra_data == {"name": "Zoë"}
    assert not SocialToken.objects.exists()
    assert "example.org" not in str([row.get_decoded() for row in Session.objects.all()])


def test_a_matching_email_opens_no_account(ann, guest):
    assert "already has that name" in guest.register("Ann").text
    assert (guest.name, SocialAccount.objects.count()) == ("", 0)


@pytest.mark.parametrize("name", ["Аnn", "Host", "Veteran"])
def test_the_rules_for_names_apply(ann, guest, name):
    Claim.objects.create(name="Veteran")
    assert "errorlist" in guest.register(name).text
    assert User.objects.count() == 1


def test_closed_registration_lets_in_only_those_who_have_linked(settings, ann, guest):
    settings.REGISTRATION = "closed"
    assert guest.register("Newt").status_code == 403
    ann.link("Annie")
    guest.visit("Annie")
    assert (guest.name, User.objects.count()) == ("Ann", 1)


def test_an_invitation_is_needed_and_used_up(settings, providers, guest):
    settings.REGISTRATION = "invitation"
    key = Invitation.objects.create(note="Newt").key
    assert guest.register("Newt").status_code == 403
    assert f'value="{key}"' in guest.get(f"/accounts/signup/?invitation={key}").text
    guest.register("Newt", invitation=key)
    assert guest.name == "Newt"
    assert Visitor(providers).register("Toad", invitation=key).status_code == 403


def test_verification_keeps_a_newcomer_out_until_their_own_link_is_followed(settings, guest):
    settings.VERIFY_EMAIL = settings.MAIL_ENABLED = True
    assert "required" in guest.register("Newt").text
    guest.register("Newt", form={"email": "newt@example.net"})
    assert guest.visit("Newt").redirect_chain == [("/accounts/email/", 302)]
    assert (guest.name, UnprovedAddress.objects.get().email) == ("", "newt@example.net")


def test_a_ban_holds(ann, guest):
    ann.link("Annie")
    User.objects.update(is_active=False, ban_reason="Spam")
    assert "This account is banned. The reason: Spam" in guest.visit("Annie").text
    assert guest.name == ""


def test_the_limit_on_logins_holds(settings, guest):
    settings.RATE_LIMITS = read_limits(["login=1/d"])
    assert guest.get(guest.way_back("Newt")).status_code == 429
    assert guest.post(f"{LOGINS}oidc/").status_code == 429


@BOTH
def test_a_claim_by_a_provider_works_once_on_a_closed_site(settings, providers, guest, slug):
    settings.REGISTRATION = "closed"
    key = Claim.objects.create(name="Old Tom").key
    guest.register("tom99", slug, claim=key)
    assert guest.name == "Old Tom"
    assert Visitor(providers).register("Thief", slug, claim=key).status_code == 404
    assert User.objects.count() == SocialAccount.objects.count() == 1


def test_a_claim_opens_no_account_that_is_in_use(ann, guest):
    ann.link("Annie")
    key = Claim.objects.create(name="Old Tom").key
    assert "already has an account here" in guest.visit("Annie", claim=key).text
    assert (guest.name, Claim.objects.count()) == ("", 1)


@pytest.mark.both_databases
def test_one_login_makes_one_account_though_two_browsers_try(providers, guest):
    key = Claim.objects.create(name="Old Tom").key
    page = guest.visit("Newt", claim=key).redirect_chain[-1][0]
    Visitor(providers).register("Newt")
    assert "belongs to another account" in guest.post(page).text
    assert (User.objects.count(), Claim.objects.count()) == (1, 1)


def test_a_newcomer_who_walks_away_leaves_nothing_for_the_next_person(guest):
    page = guest.visit("Newt").redirect_chain[-1][0]
    with later(16):
        assert "took too long" in guest.post(page, {"username": "Newt"}, follow=True).text
    assert not User.objects.exists()


def test_linking_asks_for_the_password(ann):
    reply = ann.post(LOGINS, {"link": "oidc", "password": "wrong"})
    assert "That is not your password" in reply.text
    assert "Refresh" not in reply
    assert ann.post(f"{LOGINS}oidc/", {"process": "connect"}).url == "/"


def test_a_login_cannot_be_taken_from_another_account(ann, guest):
    guest.register("Newt")
    assert "belongs to another account" in ann.link("Newt").text
    assert SocialAccount.objects.get().user.username == "Newt"


def test_the_way_back_works_once_and_only_in_the_browser_that_left(providers, ann, guest):
    ann.link("Annie")
    back = guest.way_back("Annie")
    other = Visitor(providers)
    assert "another browser" in other.get(back, follow=True).text
    before = guest.session.session_key
    guest.get(back)
    assert (other.name, guest.name) == ("", "Ann")
    assert guest.session.session_key != before
    guest.post("/accounts/logout/")
    guest.get(back)
    assert guest.name == ""


def test_no_field_sends_a_visitor_to_another_site(ann, guest):
    ann.link("Annie")
    assert guest.get(guest.way_back(None, back="//example.org/")).url == "/accounts/login/"
    assert guest.get(guest.way_back("Annie", next="https://example.org/")).url == "/"


def test_another_issuer_with_the_same_ids_opens_no_account(settings, monkeypatch, ann):
    ann.link("Annie")
    with OpenIDProvider() as other:
        monkeypatch.setenv("MAFIASITE_OIDC_ISSUER", other.url)
        settings.LOGIN_PROVIDERS = read_providers()
        guest = Visitor({"oidc": other})
        assert "No account here is linked" in guest.visit("Annie").text
    assert "no longer offered" in ann.get(LOGINS).text


def test_unlinking_never_takes_the_last_way_in(settings, providers, guest):
    guest.register("Newt")
    guest.link("Newt", "discord")
    forum, both = providers["oidc"].url, settings.LOGIN_PROVIDERS
    settings.LOGIN_PROVIDERS = {"oidc": both["oidc"]}
    assert "only way to log in" in guest.post(LOGINS, {"unlink": forum}, follow=True).text
    settings.LOGIN_PROVIDERS = both
    guest.post(LOGINS, {"unlink": forum})
    assert "only way to log in" in guest.post(LOGINS, {"unlink": "discord"}, follow=True).text
    guest.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    guest.post(LOGINS, {"unlink": "discord"})
    assert (guest.name, SocialAccount.objects.count()) == ("Newt", 0)
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("/accounts/delete/", {}),
        ("/accounts/settings/", {"time_zone": "UTC", "email": "new@example.org"}),
        ("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD}),
        (LOGINS, {"link": "discord"}),
    ],
)
def test_a_fresh_login_stands_in_for_a_missing_password(providers, guest, page, fields):
    guest.register("Newt")
    with later(11):
        assert "Confirm with" in guest.get(page).text
        assert "is not linked to this" in guest.visit("Toad", confirm="y", back=page).text
        assert "First confirm that it is you" in guest.post(page, fields).text
        guest.visit("Newt", confirm="y", back=page)
        assert providers["oidc"].asked[-1]["prompt"] == "login"
        done = guest.post(page, fields)
        assert done.status_code == 302 or "Refresh" in done


def test_a_link_is_exported_and_goes_with_its_account(providers, ann):
    ann.link("Annie", "discord")
    (row,) = json.loads(b"".join(ann.get("/accounts/export/")))["logins"]
    assert (row["provider"], row["id"]) == ("discord", providers["discord"].id_of("Annie"))
    ann.post("/accounts/delete/", {"password": PASSWORD})
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(
    ("slug", "step"),
    [
        *(("oidc", step) for step in ("discovery", "token", "profile")),
        *(("discord", step) for step in ("token", "profile")),
    ],
)
def test_a_provider_in_trouble_is_explained(settings, providers, guest, slug, step):
    told = {401: "did not work", GARBAGE: "did not work", 429: "too many requests"}
    for fault, words in (told | {503: "not answering", HANG: "not answering"}).items():
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.2 if fault == HANG else 5
        providers[slug].faults = {step: fault}
        page = guest.visit("Newt", slug)
        assert (words in page.text, page.request["PATH_INFO"]) == (True, "/accounts/login/")
    assert "newcomer" not in guest.session


def test_a_provider_that_drips_its_answer_is_given_up_on(settings, providers, guest):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.2
    providers["discord"].faults = {"token": DRIP}
    assert "not answering" in guest.visit("Newt", "discord").text


def test_saying_no_at_the_provider_leads_back_to_the_claim(guest):
    page = f"/accounts/claim/{Claim.objects.create(name='Old Tom').key}/"
    reply = guest.visit(None, back=page)
    assert reply.redirect_chain == [(page, 302)]
    assert "cancelled or denied" in reply.text


@pytest.mark.parametrize(
    ("slug", "claims"),
    [
        *(("oidc", {name: "other"}) for name in ("aud", "iss", "sub")),
        ("oidc", {"exp": 1}),
        ("discord", {"id": None}),
    ],
)
def test_an_answer_about_someone_else_is_refused(providers, guest, slug, claims):
    providers[slug].claims = claims
    assert "did not work" in guest.visit("Newt", slug).text


def test_forms_still_go_only_to_this_site(guest):
    reply = guest.post(f"{LOGINS}oidc/")
    assert reply.status_code == 200
    assert "form-action 'self';" in reply["Content-Security-Policy"]
    assert "code_challenge_method=S256" in reply["Refresh"]


def test_staff_can_neither_edit_links_nor_add_a_provider(admin_client, client):
    for model in ("socialaccount", "socialapp", "socialtoken"):
        assert admin_client.get(f"/admin/socialaccount/{model}/").status_code == 404
    SocialApp.objects.create(provider="discord", client_id="1")
    assert client.post(f"{LOGINS}discord/").status_code == 404
    assert "Discord" not in client.get("/accounts/login/").text


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("ISSUER", "http://id.example.org", "https address"),
        ("ISSUER", "id.example.org", "https address"),
        ("SECRET", "", "set MAFIASITE_OIDC_SECRET too"),
    ],
)
def test_a_provider_set_wrongly_stops_the_start(providers, monkeypatch, name, value, cause):
    monkeypatch.setenv(f"MAFIASITE_OIDC_{name}", value)
    with pytest.raises(ImproperlyConfigured, match=cause):
        read_providers()


@pytest.mark.thorough
def test_the_handshake_is_not_loaded_at_the_start():
    code = (
        "import django, sys; django.setup(); import mafiasite.urls;"
        "print([name for name in sys.modules if name.endswith(('handshake', 'oauth2.client'))"
        " and name.startswith(('mafiasite', 'allauth'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
