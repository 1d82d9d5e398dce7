"""The guard alone. Nothing here opens a connection."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.inbox.push.addresses import trusted
from mafiasite.environment import hosts
from mafiasite.settings import KNOWN_PUSH_SERVICES


@pytest.mark.parametrize(
    ("host", "path"),
    [
        ("fcm.googleapis.com", "/fcm/send/d61c:APA91-b_E"),
        ("updates.push.services.mozilla.com", "/wpush/v2/gAAAA=="),
        ("web.push.apple.com", "/QCZbs"),
        ("wns2-par02p.notify.windows.com", "/w/?token=BQYAAA%2bx%3d"),
    ],
)
def test_the_services_of_the_usual_browsers_are_trusted(host, path):
    assert trusted(f"https://{host}{path}", KNOWN_PUSH_SERVICES) == (host, path)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.other.example/x",
        "https://fcm.googleapis.com@other.example/x",
        "https://other.example\\@fcm.googleapis.com/x",
        "https://other.example#.push.apple.com/x",
        "https://other.example/fcm.googleapis.com/",
        "https://below.fcm.googleapis.com/x",
        "https://notpush.apple.com/x",
        "https://push.apple.com/x",
        "https://.push.apple.com/x",
        "https://*.push.apple.com/x",
        "https://wéb.push.apple.com/x",
        "https://fcm.googleapis.com/x\r\nHost: other.example",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/a b",
        "https://fcm.googleapis.com/\0",
        pytest.param("https://fcm.googleapis.com/" + "x" * 2000, id="too long"),
        "https://localhost/x",
        "https://127.0.0.1/x",
        "https://[::1]/x",
    ],
)
def test_no_other_address_is(endpoint):
    assert trusted(endpoint, KNOWN_PUSH_SERVICES) is None


def test_the_operator_can_name_other_services_or_none(monkeypatch):
    def read(text):
        monkeypatch.setenv("SERVICES", text)
        return hosts("SERVICES", ["usual.example"])

    assert read("") == ["usual.example"]
    assert read("Off") == []
    assert read("Push.example:8443, *.b.example") == ["push.example:8443", "*.b.example"]
    with pytest.raises(ImproperlyConfigured, match="must list hosts"):
        read("https://push.example/")


def test_tests_trust_no_service_until_they_start_a_stand_in(settings):
    assert settings.PUSH_SERVICES == []
