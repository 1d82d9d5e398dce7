import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from django.template import Context, Template
from django.utils import timezone
from django.utils.safestring import SafeString

from games.models import Game
from games.templatetags import cached


def drawer(source):
    template = Template("{% load cached game_tags %}" + source)
    return lambda **values: template.render(Context(values))


def test_the_body_sees_only_what_is_named():
    draw = drawer("{% cached name seat=me.seat %}{{ name }} {{ seat }} {{ role }}{% endcached %}")
    assert draw(name="Ann", me={"seat": 2}, role="Cop") == "Ann 2 "


def test_equal_values_are_drawn_once_and_others_afresh():
    class Name(str):
        __slots__ = ()

        def shout(self):
            drawn.append(self)
            return self.upper()

    drawn, draw = [], drawer("{% cached names %}{{ names.0.shout }}{% endcached %}")
    assert [draw(names=[Name(name)]) for name in "aaba"] == ["A", "A", "B", "A"]
    assert drawn == ["a", "b"]


def test_text_marked_safe_never_stands_in_for_text_that_is_not():
    draw = drawer("{% cached text %}{{ text }}{% endcached %}")
    assert [draw(text=SafeString("<i>")), draw(text="<i>")] == ["<i>", "&lt;i&gt;"]


def test_one_readers_time_zone_never_reaches_another():
    draw, noon = (
        drawer("{% cached at %}{{ at|when }}{% endcached %}"),
        datetime(2030, 1, 1, 12, tzinfo=UTC),
    )
    with timezone.override(ZoneInfo("Asia/Tokyo")):
        assert "21:00 JST" in draw(at=noon)
    assert "12:00 UTC" in draw(at=noon)


def test_a_row_is_refused_since_it_can_change_and_stay_equal():
    with pytest.raises(TypeError, match="Name its fields"):
        drawer("{% cached games %}{% endcached %}")(games=[Game(pk=1)])


def test_only_so_many_are_cached(monkeypatch):
    monkeypatch.setattr(cached, "MOST", 3)
    template = Template("{% load cached %}{% cached n %}{{ n }}{% endcached %}")
    assert [template.render(Context({"n": n})) for n in range(7)] == list("0123456")
    assert len(template.nodelist[1]._drawn) <= 3


def test_every_cached_part_names_what_it_uses_and_reads_no_clock():
    """Django would draw a name that was left out as nothing, without a word."""
    syntax = "if elif else endif for in empty endfor and or not with include url static forloop"
    syntax += " htmx_script"
    parts = [
        (file.name, *found)
        for file in (settings.ASSETS_DIR / "templates").rglob("*.html")
        for found in re.findall(r"(?s){% cached(.*?)%}(.*?){% endcached %}", file.read_text())
    ]
    assert len(parts) > 5
    for file, head, body in parts:
        code = re.sub(r"\"[^\"]*\"|'[^']*'", "", " ".join(re.findall(r"{[{%](.*?)[}%]}", body)))
        used = set(re.findall(r"(?<![\w.|])[a-z_]+\b(?!=)", code)) - set(syntax.split())
        looped = re.findall(r"\w+", " ".join(re.findall(r"\bfor (.*?) in\b", code)))
        assert used <= {*(word.partition("=")[0] for word in head.split()), *looped}, file
        assert not re.search(r"\|(countdown|timesince|timeuntil)", code), file
