"""“No, go back” returns a form as it was typed, and does nothing."""

import pytest

from games.models import LogEntry
from games.play.seats import seating
from tests.support.cast import client_for, user


@pytest.mark.parametrize(
    ("path", "fields", "shown"),
    [
        ("host/extend/", {"length": "-90 min"}, 'value="-90 min"'),
        ("host/seats/", {"seat": "8", "newcomer": "Zed"}, 'value="Zed"'),
        ("host/hosts/", {"act": "handover", "name": "Zed"}, 'value="Zed"'),
        ("host/redeal/", {"reason": "A card was shown"}, "A card was shown"),
    ],
)
def test_saying_no_keeps_what_was_typed(day, path, fields, shown):
    user("Zed")
    seating.ask_to_leave(day.move("Ivy"), confirmed=True)
    before, client = (day.due_at, LogEntry.objects.count()), client_for("Gwen")
    asked = client.post(day.url + path, fields | {"phase": day.game.turn}, follow=True)
    assert 'name="back" value="yes">No, go back' in asked.text
    page = client.post(asked.context["action"], dict(asked.context["sent"], back="yes"))
    assert page.status_code == 200
    assert shown in page.text
    assert 'role="alert"' not in page.text
    assert (day.due_at, LogEntry.objects.count()) == before
    assert client.get(day.url + "confirm/").url == day.url
