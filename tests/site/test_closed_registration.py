import pytest

from tests.support.cast import Cast


@pytest.mark.parametrize(("registration", "offered"), [("invitation", True), ("closed", False)])
def test_no_page_sends_a_visitor_to_a_registration_that_is_closed(
    db, client, settings, registration, offered
):
    settings.REGISTRATION = registration
    url = Cast(start=False).url
    for path in ("/", "/accounts/login/", url, f"{url}place/"):
        assert ("/accounts/signup/" in client.get(path).text) == offered, path
