from html.parser import HTMLParser
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from games.markup import Command, MarkupError, escape, parse, render
from games.markup.source import normalise

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

VOTES = ["/vote Otter", "[v]Otter[/v]", "[b]Vote: Otter[/b]", "VOTE: Otter", "/unvote", "Unvote"]
PIECES = [
    *VOTES,
    *[
        "*",
        "**",
        "_",
        "__",
        "~~",
        "||",
        "`",
        "```",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "![",
        "](",
        "<",
        ">",
        "#",
        "##",
        "---",
        ":",
        ",",
        "@",
        "@Otter",
        "&#0;",
        "&lt;",
        "/vote",
        "vote",
    ],
    *[
        "[b]",
        "[/b]",
        "[i]",
        "[/i]",
        "[s]",
        "[/s]",
        "[code]",
        "[/code]",
        "[spoiler]",
        "[/spoiler]",
        "[spoiler=a]",
        "[v]",
        "[/v]",
    ],
    *[
        "[quote]",
        "[/quote]",
        "[quote=A]",
        "[quote",
        "[unvote]",
        "[url]",
        "[url=/a]",
        "[/url]",
        "[color=red]",
        "[/color]",
    ],
    *[
        "\n",
        "\n",
        "\r\n",
        "\n\n",
        " ",
        " ",
        "    ",
        "\t",
        "\xa0",
        "- ",
        "1. ",
        "> ",
        "\0",
        "\ud800",
    ],
    *["<script>", "<img src=x onerror=x>", '" onclick="x', "javascript:x", "[url=javascript:x]"],
    *["[list]", "[*]", "[/list]", "[del]", "[/del]", "[foo]", "[/foo]", "<s>", "</s>", ">!", "!<"],
    *["[plain]", "[/plain]", "[hide]", "[/hide]", "#vote Otter", "lynch"],
    *["](javascript:x)", "](/a)", "https://example.org/", "www.example.org", "/claim cop"],
]
FORMATTING = [
    *["[table]", "[/table]", "[tr]", "[/tr]", "[td]", "[/td]", "[th]", "[hr]", "|", " | "],
    *["\n|a|b|\n|-|:-:|\n", "\n-|-\n", "\n::: spoiler a\n", "\n:::\n", "\n## ", "\n---\n", "- 1"],
    *["[center]", "[/center]", "[h1]", "[/h1]", "[color=#fff]", "[align=right]", "[/align]"],
    *[":eyes:", ":p:"],
]
PIECES += FORMATTING
posts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.open, self.text = [], [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs), list(self.open)))
        if tag not in {"br", "hr"}:
            self.open.append("spoiler" if ("class", "spoiler") in attrs else tag)

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.text += data


def attempt(source, **options):
    try:
        return parse(source, mentionable=["Otter"], **options)
    except MarkupError:
        return parse("")


@seeded
@given(posts, st.booleans(), st.booleans())
def test_parsing_raises_only_markup_errors(source, commands, slash_only):
    attempt(source, commands=commands, slash_only=slash_only, bold_name=bool).html.encode()


@seeded
@given(posts)
def test_nothing_can_run_or_load_even_before_the_sanitiser(source):
    with patch.object(render, "clean", str):
        raw = attempt(source).html
    for tag, attributes, _ in Page(raw + attempt(source).html).elements:
        assert tag not in {"script", "img", "style", "iframe"}
        assert set(attributes) <= {"href", "rel", "class", "tabindex", "start"}
        href = attributes.get("href", "/").lower()
        assert href.startswith(("http://", "https://", "mailto:", "/", "#", "?"))


@seeded
@given(posts)
def test_exactly_the_counted_commands_are_marked_and_in_plain_sight(source):
    post = attempt(source, bold_name=bool)
    marks = [above for _, each, above in Page(post.html).elements if each.get("class") == "command"]
    assert len(marks) == len(post.commands)
    assert not {"blockquote", "code", "s", "spoiler", "table"} & {
        tag for above in marks for tag in above
    }


@seeded
@given(posts, st.sampled_from(VOTES), posts)
def test_a_quoted_vote_never_counts(before, vote, after):
    body = f"{before}\n{vote}\n{after}"
    assert attempt("> " + normalise(body).replace("\n", "\n> ")).commands == ()
    inside = body.replace("[/quote]", "")
    assert attempt(f"[quote=A]{inside}\n[/quote]").commands == ()
    assert attempt(f"[quote=A]{inside}").commands == ()


@seeded
@given(posts)
def test_escaped_text_is_literal(text):
    post = attempt(escape(text))
    page = Page(post.html)
    assert (post.commands, post.notes, post.mentions) == ((), (), ())
    assert {tag for tag, _, _ in page.elements} <= {"p", "br"}
    assert page.text.split() == normalise(text).split()


@seeded
@given(st.text("aV ote_*[]/\\~|@.`", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_an_escaped_name_can_be_voted(name):
    assert parse(f"/vote {escape(name)}").commands == (Command("vote", name),)
