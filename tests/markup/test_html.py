import pytest

from games.markup import MAX_LENGTH, MarkupError, QuoteRef, escape, parse

REL = ' rel="nofollow noopener noreferrer"'


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("a\r\nb", "<p>a<br>b</p>"),
        ("*a* [U]b[/u] ~~c~~", "<p><em>a</em> <u>b</u> <s>c</s></p>"),
        ("[b]a[i]b[/b]c[/i]", "<p><strong>a<em>b</em></strong><em>c</em></p>"),
        ("[b]a\n\nb[/b]", "<p><strong>a</strong></p><p><strong>b</strong></p>"),
        ("[color=red][size=9]a[/size][/color]", '<p><span class="ink-red">a</span></p>'),
        ("# a", '<p class="heading">a</p>'),
        ("3. a", '<ol start="3"><li>a</li></ol>'),
        ("a ||b||", '<p>a <span class="spoiler" tabindex="0">b</span></p>'),
        ("a [spoiler]b[/spoiler]", '<p>a <span class="spoiler" tabindex="0">b</span></p>'),
        (
            "[spoiler=<T>]a[/spoiler]",
            '<details class="spoiler"><summary>&lt;T&gt;</summary><p>a</p></details>',
        ),
        ("[code]\n [b]a\n\n> b\n[/code]", '<pre tabindex="0"><code> [b]a&gt; b</code></pre>'),
        ('<strong class="command">', '<p>&lt;strong class="command"&gt;</p>'),
        ("[list][*]a[*]b[/list]", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("[LIST=1]\n[*]a[/*]\n[/LIST]b", "<ol><li><p>a</p></li></ol><p>b</p>"),
        (
            "[ul][li]a[ol][li]b[/li][/ol][/li][/ul]",
            "<ul><li><p>a</p><ol><li><p>b</p></li></ol></li></ul>",
        ),
        ("[quote][list][*]a[/quote]", "<blockquote><ul><li><p>a</p></li></ul></blockquote>"),
        ("[*]a[*]b", "<p>[*]a[*]b</p>"),
        ("[del]a[/del] <s>b</s>", "<p><s>a</s> <s>b</s></p>"),
        (
            "[center][font=Arial]a[/font][/center] [left]",
            '<p><span class="align-center">a</span> [left]</p>',
        ),
        ("a [plain][b]*b*[quote][/plain]", "<p>a [b]*b*[quote]</p>"),
        ("a [icode][b][/icode]", "<p>a <code>[b]</code></p>"),
        ("[rant]*a*[/rant] <b>b</b>", "<p>[rant]<em>a</em>[/rant] &lt;b&gt;b&lt;/b&gt;</p>"),
        ("`[details]`", "<p><code>[details]</code></p>"),
        ("[a]()", "<p>[a]()</p>"),
        ("[a]: /b", "<p>[a]: /b</p>"),
        ("a\0\ud800", "<p>a\ufffd\ufffd</p>"),
    ],
)
def test_markdown_and_bbcode_render_together(source, html):
    assert parse(source).html.replace("\n", "") == html


@pytest.mark.parametrize(
    ("source", "href"),
    [
        ("See https://example.org/a_(b).", "https://example.org/a_(b)"),
        ("[b]https://example.org[/b]", "https://example.org"),
        ("<https://example.org>", "https://example.org"),
        ("www.example.org", "http://www.example.org"),
        ("otter@example.org", "mailto:otter@example.org"),
        ("[[b]a[/b]](/games/1/)", "/games/1/"),
        *((f"See [{word}](/a/).", "/a/") for word in ("Details", "quote", "code", "URL", "size")),
        ("[spoiler](https://example.org)[/spoiler]", "https://example.org"),
        ("[url]https://example.org[/url]", "https://example.org"),
        ('[URL="https://example.org"]a[/URL]', "https://example.org"),
        ("![a](https://example.org/a.png)", "https://example.org/a.png"),
        ("[img]https://example.org/a.png[/img]", "https://example.org/a.png"),
    ],
)
def test_addresses_and_images_become_plain_links(source, href):
    html = parse(source).html
    assert f'<a href="{href}"{REL}>' in html
    assert html.count("<a ") == 1
    assert "<img" not in html


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "JAVA&#83;CRIPT:x", "data:image/png;x", "//otter", "ftp://otter"]
)
@pytest.mark.parametrize(
    "form", ["[a]({})", "![a]({})", "<{}>", "[url={}]a[/url]", "[url]{}[/url]"]
)
def test_other_schemes_stay_text(form, url):
    assert "<a" not in parse(form.format(url)).html


@pytest.mark.parametrize(
    ("tag", "ref"),
    [
        ("[quote=Old Mole]", QuoteRef(None, None, "Old Mole")),
        ("[quote=Old Mole post=3]", QuoteRef(None, 3, "Old Mole")),
        ("[quote=“Old Mole” post=12]", QuoteRef(None, 12, "Old Mole")),
        ('[quote="[X]Mole" room=mafia post=12]', QuoteRef("mafia", 12, "[X]Mole")),
        ('[quote="a post=1" post=2]', QuoteRef(None, 2, "a post=1")),
        ("[quote post=7]", QuoteRef(None, 7, "")),
        (f'[quote="A" room=mafia post={"9" * 30}]', QuoteRef("mafia", None, "A")),
        ('[quote="{}" post=1]'.format(escape('V"ote]_\\')), QuoteRef(None, 1, 'V"ote]_\\')),
    ],
)
def test_quotes_are_reported_at_any_depth(tag, ref):
    assert parse(f"> {tag}a[/quote]").quotes == (ref,)


@pytest.mark.parametrize(
    "tag",
    [
        '[QUOTE="Old Mole, post: 123456, member: 45"]',
        '[quote="Old Mole, post:12, topic:34, full:true"]',
        "[QUOTE=Old Mole;123456]",
        '[quote="Old Mole;n123456"]',
        '[quote="Old Mole" post_id=12 time=1600000000 user_id=45]',
        "[quote=Old Mole post_id=12 time=1600000000]",
        "[quote author=Old Mole link=topic=1.msg2#msg2 date=1600000000]",
        "[quote name='Old Mole' post='12' timestamp='1600000000']",
        "[quote='Old Mole' pid='12' dateline='1600000000']",
        "[quote='Old Mole','https://example.org/12']",
        '[quote author="@Old Mole" source="/post/12/thread" timestamp="1600000000"]',
        '[quote="In post 12, Old Mole"]',
        '[quote="In [url=https://example.org/?p=1#p1]post 12[/url], Old Mole"]',
    ],
)
def test_another_forum_s_quote_shows_its_author_and_links_to_no_post_here(tag):
    html = parse(f"{tag}a[/quote]", quote_url=lambda room, number: "/1").html
    assert html.startswith("<blockquote><cite>Old Mole</cite><p>a</p>")


def test_a_quote_links_back_when_it_has_an_address():
    source = '[quote="Mole" room=mafia post=12]a[/quote]'
    linked = parse(source, quote_url=lambda room, number: f"/{room}/{number}")
    assert f'<blockquote><cite><a href="/mafia/12"{REL}>Mole #12</a></cite>' in linked.html
    assert "<cite>Mole #12</cite>" in parse(source, quote_url=lambda room, number: None).html


@pytest.mark.parametrize(
    ("source", "mentions"),
    [
        ("@old mole, @Old and @OLD", ("Old Mole", "Old")),
        ("@__init__ @*star* _@Old_", ("__init__", "*star*", "Old")),
        ("@" + escape("*star*"), ("*star*",)),
        ("@O’Vole’s case", ("O'Vole",)),
        ("@Older me@Old \\@Old `@Old`\n> @Old\n[quote]@Old[/quote]", ()),
    ],
)
def test_the_longest_name_is_mentioned_outside_quotes_and_code(source, mentions):
    post = parse(source, mentionable=["Old", "Old Mole", "__init__", "*star*", "O'Vole"])
    assert post.mentions == mentions
    assert post.html.count('<span class="mention">') >= len(mentions)


def test_a_post_has_a_length_limit_in_which_crlf_is_one_character():
    parse("a" * (MAX_LENGTH - 1) + "\r\n")
    with pytest.raises(MarkupError, match="100,000 characters"):
        parse("a" * (MAX_LENGTH + 1))


@pytest.mark.parametrize("two_deep", [">>", "[quote][quote]", "[quote]> "])
def test_quotes_nest_twenty_deep(two_deep):
    assert parse(two_deep * 10 + "a").html.count("<blockquote>") == 20
    with pytest.raises(MarkupError, match="20 deep"):
        parse(two_deep * 10 + "[quote]a")


@pytest.mark.parametrize(
    ("before", "after"),
    [("- ", ""), ("[spoiler]\n", "[/spoiler]"), ("[b]", "[/b]"), ("*", "*"), ("![", "](/a)")],
)
def test_deep_nesting_loses_no_text(before, after):
    assert "needle" in parse(before * 500 + "needle" + after * 500).html
