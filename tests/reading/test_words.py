from hypothesis import given, settings
from hypothesis import strategies as st

from games import markup
from games.reading.words import excerpt, highlight, terms_in, text_of

BITS = [*"aß<>&\"' \nË\u0308ﬁ", "**", "amp", "href", "[url=https://a.example/a>b]", "[/url]", "> "]
texts = st.lists(st.sampled_from(BITS), min_size=1, max_size=20).map("".join)


def test_a_hit_is_marked_across_tags_and_never_inside_one():
    html = '<p><a href="/red>fox">Red</a> fóx &amp; amp</p>'
    assert highlight(html, terms_in('"red fox" amp')) == (
        '<p><a href="/red>fox"><mark>Red</mark></a><mark> fóx</mark> &amp; <mark>amp</mark></p>'
    )


@settings(derandomize=True, deadline=None, database=None)
@given(texts, texts)
def test_highlighting_adds_nothing_but_marks(source, query):
    html = markup.parse(source, commands=False).html
    unmarked = highlight(html, terms_in(query)).replace("<mark>", "").replace("</mark>", "")
    assert unmarked.count("<") == html.count("<")
    assert text_of(unmarked) == text_of(html)


def test_an_excerpt_stops_at_a_spoiler():
    html = markup.parse("It was [spoiler]the butler[/spoiler].", commands=False).html
    assert excerpt(html) == "It was…"
