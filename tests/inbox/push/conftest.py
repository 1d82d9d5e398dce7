import pytest
import trustme

from games.inbox.https import tls
from tests.support.cast import client_for
from tests.support.push_service import PushService


@pytest.fixture
def new_service(settings, monkeypatch, tmp_path):
    """Starts a stand-in. The site may send to those that a test has started, and to no other."""
    authority, started = trustme.CA(), []
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls.cache_clear()

    def start(signer=authority):
        started.append(PushService(signer))
        settings.PUSH_SERVICES = [each.host for each in started]
        return started[-1]

    yield start
    for each in started:
        each.shut()
    tls.cache_clear()


@pytest.fixture
def service(new_service):
    return new_service()


@pytest.fixture
def phone(service):
    """Logs someone in on a new device, turns push on there, and gives its browser."""

    def turn_on(name, device=None, at=service, **headers):
        browser = client_for(name)
        fields = at.subscribe(device or name).fields
        browser.said = browser.post("/inbox/devices/", fields, follow=True, headers=headers)
        return browser

    return turn_on
