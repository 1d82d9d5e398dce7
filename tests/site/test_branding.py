import re
from html import unescape
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from celery.signals import task_prerun
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from games.inbox import calendar
from games.inbox.push import messages
from games.pages.branding import forms
from games.pictures import encoder
from mafiasite import outbox
from mafiasite.accounts.models import User
from mafiasite.branding import colours, current
from mafiasite.branding.models import Branding, LogoFile, Page
from mafiasite.failures import server_error
from tests.support.cast import client_for, user
from tests.support.pictures import animation, as_file, plain_picture

LOOK = "/admin/branding/branding/"
NAME = "Crows & <Owls>"
ESCAPED = "Crows &amp; &lt;Owls&gt;"


@pytest.fixture
def staff(db, django_capture_on_commit_callbacks, monkeypatch):
    """Sends a form of the admin."""
    monkeypatch.setattr(forms, "encode_apart", encoder.encode)
    User.objects.create_user("Staff", is_staff=True)

    def send(url=LOOK, **fields):
        usual = {"name": NAME, "accent": "#1D6B52"} if url == LOOK else {"position": 0}
        with django_capture_on_commit_callbacks(execute=True):
            return client_for("Staff").post(url, usual | fields)

    return send


def text(url, name=None):
    return client_for(name).get(url).getvalue().decode()


def test_the_name_replaces_ours_everywhere_and_stays_text(day, staff):
    staff()
    pages = [
        "/",
        day.url,
        day.url + "export.html",
        "/offline/",
        "/api/",
        "/nowhere/",
        "/admin/",
        LOOK,
    ]
    for url in pages:
        page = text(url, "Staff")
        assert ESCAPED in re.search("<title>(.*)</title>", page)[1], url
        assert "Mafiasite" not in page, url
        assert "<Owls>" not in page, url
    assert client_for(None).get("/manifest.webmanifest").json()["name"] == NAME
    assert outbox.message("a@example.org", "Hello", "").subject == f"[{NAME}] Hello"
    assert messages.trial().title == NAME
    assert f"X-WR-CALNAME:{NAME} deadlines" in calendar.feed(user("Ann")).decode()


def test_a_page_left_open_saves_only_what_was_changed_in_it(staff):
    staff(announcement="Old news")
    shown = dict(re.findall(r'name="(initial-\w+)" value="([^"]*)"', unescape(text(LOOK, "Staff"))))
    staff(name="Rooks", welcome="A long welcome", announcement="Old news")
    staff(**shown, **{"initial-welcome": ""}, accent="#004080", welcome="", announcement="")
    saved = Branding.objects.values_list("name", "accent", "welcome", "announcement").get()
    assert saved == ("Rooks", "#004080", "A long welcome", "")


def test_a_new_site_can_save_a_page_with_untouched_fields(staff):
    assert not Branding.objects.exists()
    staff(**{"initial-welcome": ""}, name="Rooks", welcome="")
    assert Branding.objects.values_list("name", "welcome").get() == ("Rooks", "")


def test_the_name_is_one_line_and_no_mail_reader_decodes_it(staff):
    staff(name="=?utf-8?q?A?=\r\nBcc: b@example.org")
    subject = outbox.message("a@example.org", "Hello", "").subject
    assert subject == "[= ?utf-8?q?A?= Bcc: b@example.org] Hello"


def test_a_branded_thread_costs_no_further_query(day, staff):
    def count():
        client = client_for("Ann")
        with CaptureQueriesContext(connection) as queries:
            client.get(day.url)
        return len(queries)

    before = count()
    staff(announcement="**Cup** on Friday <script>", picture=as_file())
    staff("/admin/branding/page/add/", title="Conduct", slug="conduct", text="Be kind", link="menu")
    assert count() == before
    assert "<strong>Cup</strong> on Friday &lt;script&gt;" in text(day.url)
    staff()
    assert "Friday" not in text(day.url)


def test_the_page_for_a_failure_has_the_name_and_needs_no_database(
    staff, rf, django_assert_num_queries
):
    staff()
    current.expire()
    with django_assert_num_queries(0):
        assert ESCAPED in server_error(rf.get("/")).content.decode()


@pytest.mark.django_db
def test_a_worker_reads_the_name_afresh_for_each_task():
    Branding.objects.create(name="Owls")
    assert current.site_name() == "Mafiasite"
    task_prerun.send(sender=None)
    assert current.site_name() == "Owls"


def test_visitors_and_members_read_the_front_page_text(staff):
    staff(welcome="[b]Since 2004[/b]")
    for name in (None, "Ann"):
        assert "<strong>Since 2004</strong>" in text("/", name)
    assert "is lying" not in text("/")


def test_a_page_is_linked_where_staff_say_until_it_is_deleted(staff):
    for link in Page.Link.values:
        staff("/admin/branding/page/add/", title=link, slug=link, text="# Be *kind*", link=link)
        assert "Be <em>kind</em>" in text(f"/pages/{link}/")
    for name in (None, "Ann"):
        assert [text("/", name).count(f"/pages/{link}/") for link in Page.Link.values] == [2, 1, 0]
    staff(f"/admin/branding/page/{Page.objects.get(slug='menu').pk}/delete/", post="yes")
    assert "/pages/menu/" not in text("/")
    assert client_for(None).get("/pages/menu/").status_code == 404


@pytest.mark.both_databases
@pytest.mark.parametrize("data", [plain_picture(size=(3000, 2)), animation()], ids=["thin", "gif"])
def test_a_logo_is_encoded_afresh_for_each_place_and_can_be_removed(staff, data):
    staff(picture=as_file(data))
    staff(name="Owls")
    look, visitor = current.brand(), client_for(None)
    logo, favicon, icon = (
        Image.open(BytesIO(visitor.get(url).content))
        for url in (look.logo_url, look.favicon_url, look.icon_url)
    )
    assert (logo.format, logo.n_frames, logo.width <= 256) == ("WEBP", 1, True)
    assert (favicon.size, icon.size, icon.format) == ((48, 48), (512, 512), "PNG")
    for url in ("/", "/manifest.webmanifest", "/worker.js"):
        assert look.icon_url in text(url)
    staff(picture=as_file(plain_picture("blue")))
    assert current.brand().logo_url != look.logo_url
    assert visitor.get(look.logo_url)["Cache-Control"] == "no-cache"
    staff(no_logo="on")
    assert not LogoFile.objects.exists()
    assert "favicon.svg" in text("/")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"name": "\u200b"}, "a name that can be seen"),
        ({"accent": "red;}a{"}, "Write a colour like"),
        ({"announcement": "a" * 501}, "at most 500 characters"),
        ({"picture": as_file(b"<svg onload='alert(1)'/>")}, "not a picture"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_words(staff, fields, refusal):
    page = staff(welcome="Since 2004", **fields).content.decode()
    assert refusal in page
    assert "Since 2004" in page
    assert not Branding.objects.exists()


def test_the_accent_is_a_stylesheet_unless_it_is_the_standard_one(staff):
    staff()
    assert '<link rel="stylesheet" href="/look/1d6b52.css">' in text("/")
    sheet = client_for(None).get("/look/1d6b52.css")
    assert "--accent-fill: var(--light, #1d6b52)" in sheet.content.decode()
    assert "immutable" in sheet["Cache-Control"]
    staff(accent="#8A1F2B")
    assert "/look/" not in text("/")


def contrast(*pair):
    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, pair))
    return lighter / darker


def test_text_is_readable_in_both_themes_whatever_the_accent():
    css = Path(settings.STATICFILES_DIRS[0], "site.css").read_text()
    pair = r"var\(--light, (#\w{6})\) var\(--dark, (#\w{6})\)"
    grounds = re.findall(rf"--(?:paper|bar|surface[\w-]*|\w+-soft): {pair}", css)
    inks = re.findall(rf"--ink[\w-]*: {pair}", css)
    dark_bars = re.findall(r"--bar: (#\w{6})", css)
    on_fill = re.search(r"--on-accent: (#\w{6})", css)[1]
    assert (len(grounds) > 9, len(inks), len(dark_bars)) == (True, 2, 2)
    for parts in product((0, 40, 110, 170, 220, 255), repeat=3):
        found = colours.shades(f"#{bytes(parts).hex()}")
        pairs = [(found["dark_text"], bar) for bar in dark_bars]
        for nth, theme in enumerate(("", "dark_")):
            ink, soft = found[theme + "text"], found[theme + "soft"]
            pairs += [(ink, soft), *((ink, ground[nth]) for ground in grounds)]
            pairs += [(other[nth], soft) for other in inks]
            pairs += [(on_fill, found[theme + shade]) for shade in ("fill", "hover")]
        assert not [each for each in pairs if contrast(*each) < 4.5], parts
