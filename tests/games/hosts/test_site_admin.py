from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Deadline, Game, HostReport, Setup
from games.play.start.setups import list_shipped_setups
from mafiasite.accounts.models import User
from tests.support.cast import client_for, plain
from tests.workshop.bench import Bench


@pytest.fixture
def staff(db):
    User.objects.create_superuser("Staff")
    return client_for("Staff")


def test_no_admin_page_shows_a_secret(staff, classic):
    classic.say("Ann", "Our secret", "mafia")
    deadline = Deadline.objects.get(clock="phase")
    game = f"/admin/games/game/{classic.id}/"
    urls = ["/admin/games/game/", f"{game}change/", f"{game}delete/", f"{game}history/"]
    urls += ["/admin/games/deadline/", f"/admin/games/deadline/{deadline.pk}/change/"]
    for url in urls:
        response = staff.get(url)
        assert response.status_code == 200
        for secret in ("mafia_don", "Our secret", "love-", "A room", classic.state.seed):
            assert secret not in response.content.decode()
    assert staff.get("/admin/games/deadline/").context["cl"].result_count == 1


@pytest.mark.parametrize(
    "url",
    ["game/?state__icontains=don", "game/?state__seats__0=x", "deadline/?clock=love-2"],
)
def test_staff_cannot_ask_about_secrets_through_a_filter(staff, classic, url):
    assert staff.get(f"/admin/games/{url}").status_code == 400


def test_a_deadline_edit_goes_through_the_write_path(staff, day):
    url = f"/admin/games/deadline/{Deadline.objects.get().pk}/change/"

    def edit(moment):
        fields = {"due_at_0": f"{moment:%Y-%m-%d}", "due_at_1": f"{moment:%H:%M:%S}"}
        return plain(staff.post(url, fields, follow=True))

    later = timezone.now().replace(microsecond=0) + timedelta(days=3)
    edit(later)
    assert day.due_at == later
    assert "Staff, of the site's staff, moved the deadline of Day 1." in day.text(None)
    assert "Choose a time within" in edit(later - timedelta(days=4))
    assert day.due_at == later


def test_staff_pause_rename_and_delete_a_game(staff, day):
    staff.post("/admin/games/game/", {"action": "pause", "_selected_action": day.id})
    staff.post(f"/admin/games/game/{day.id}/change/", {"title": "Renamed", "state": "{}"})
    assert (day.game.title, bool(day.game.paused_at), day.dead) == ("Renamed", True, [])
    staff.post(f"/admin/games/game/{day.id}/delete/", {"post": "yes"})
    assert not Game.objects.exists()


def test_staff_add_a_setup_and_a_bad_one_is_explained(staff):
    def add(roles):
        source = f'name = "Tiny"\r\nruleset = "modern"\r\nroles = {roles}'
        fields = {"slug": "tiny", "offered": "on", "source": source}
        return plain(staff.post("/admin/games/setup/add/", fields, follow=True))

    assert "would have won before" in add(["mafia_goon", "mafia_goon", "doctor"])
    add(["mafia_goon", "doctor", "vanilla_town"])
    assert "Tiny (3 players" in plain(staff.get("/host/new/"))


def test_a_withdrawn_setup_stays_withdrawn_after_an_upgrade(staff):
    staff.post(f"/admin/games/setup/{Setup.objects.get(slug='d6').pk}/change/", {})
    list_shipped_setups("default")
    assert 'value="d6"' not in staff.get("/host/new/").content.decode()


def test_staff_are_not_shown_the_deadline_of_a_private_practice_game(staff):
    bench = Bench()
    bench.edit("about/", name="Unshared idea")
    bench.client.post(f"{bench.url}practice/")
    deadline = Deadline.objects.get(clock="phase")
    assert "Unshared idea" in deadline.game.title
    for path in ("", f"{deadline.pk}/change/", f"{deadline.pk}/history/"):
        assert "Unshared" not in staff.get(f"/admin/games/deadline/{path}", follow=True).text


def test_a_report_of_a_host_is_closed_from_its_own_page(staff, day):
    day.send("Ann", "report/", text="Asleep")
    url = f"/admin/games/hostreport/{HostReport.objects.get().pk}/change/"
    page = staff.get(url).text
    assert 'name="_close"' in page
    assert 'name="_save"' not in page
    staff.post(url, {"_close": "yes"})
    assert HostReport.objects.get().closed_at
    assert 'name="_close"' not in staff.get(url).text
