import re
from pathlib import Path

import pytest

from games.markup import Command, MarkupError, looks, notes, parse, prose, split_text
from games.markup.tables import MAX_CELLS
from games.reading.words import text_of

OTTER = Command("vote", "Otter")
HEAD = "| Who | Read |\n|---|---|\n"
STATIC = Path(__file__).parents[2] / "static"


def drawn(source):
    html = parse(source).html.replace("\n", "").replace("> <", "><")
    html = html.replace('<div class="sideways" tabindex="0"><table><tbody>', "<table>")
    return html.replace("</tbody></table></div>", "</table>")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("## a", '<p class="heading-2">a</p>'),
        ("[center]## a[/center]", '<p class="heading-2"><span class="align-center">a</span></p>'),
        ("a\n[B][size=5]# b[/size][/B]", '<p>a</p><p class="heading"><strong>b</strong></p>'),
        ("[left] # of votes", "<p>[left] # of votes</p>"),
        (
            "[center]## Vote Bob[/center]",
            '<p><span class="align-center"><strong class="command">## Vote Bob</strong></span></p>',
        ),
        ("[b]#1[/b]", "<p><strong>#1</strong></p>"),
        ("##### a", '<p class="heading-3">a</p>'),
        ("[h2]a[/h2]\nb", '<p><span class="heading-2">a</span>b</p>'),
        ("[HEADING=3]a[/HEADING]", '<p><span class="heading-3">a</span></p>'),
        ("a[hr]b[hr][/hr]", "<p>a</p><hr><p>b</p><hr>"),
        ("a\n-----\nb", "<p>a</p><hr><p>b</p>"),
        ("[center]\na\nb\n[/center]", '<p><span class="align-center">a<br>b</span></p>'),
        (
            "**[align=right]a[/align]**",
            '<p><span class="align-right"><strong>a</strong></span></p>',
        ),
        (
            "[color=red]a[color=#00f]b[/color][/color]",
            '<p><span class="ink-red">a</span><span class="ink-blue">b</span></p>',
        ),
        (
            "||a[color=red]b[/color]||",
            '<p><span class="spoiler" tabindex="0">a<span class="ink-red">b</span></span></p>',
        ),
        (
            "::: spoiler My :eyes:\na\n:::\nb",
            '<details class="spoiler"><summary>My 👀</summary><p>a</p></details><p>b</p>',
        ),
        (":+1: :heart_eyes::Thinking: `:eyes:`", "<p>👍 😍🤔 <code>:eyes:</code></p>"),
        (
            "[color=red][a](/b)[/color]",
            '<p><a href="/b" rel="nofollow noopener noreferrer">a</a></p>',
        ),
        ("- 1\n- 2", "<ul><li>1</li><li>2</li></ul>"),
        (
            "x\na | b\n--|--:\n`|` | \\| | extra\ny",
            '<p>x</p><table><tr><th>a</th><th class="align-right">b</th></tr><tr><td><code>|</code>'
            '</td><td class="align-right">|</td><td>extra</td></tr></table><p>y</p>',
        ),
        (
            "[table]\n[tr][th]#[/th][/tr]\n[tr][td]-[/td][/tr]\n[/table]",
            "<table><tr><th><p>#</p></th></tr><tr><td><p>-</p></td></tr></table>",
        ),
        (
            "[table]a[td]b[tr]c[/table]d",
            "<table><tr><td><p>a</p></td><td><p>b</p></td></tr><tr><td><p>c</p></td></tr></table>"
            "<p>d</p>",
        ),
    ],
)
def test_both_spellings_are_drawn(source, html):
    assert drawn(source) == html


@pytest.mark.parametrize(
    "talk",
    [
        *["#1 suspect", "- 1", "+ 1", "-1", ":p:", ":o:", "10:30:", "1:100:3", ":::", "a | b"],
        *["either|or\nthis|that", "[table] it", "turn [left]", ":no_such_emoji:", "[td]a[/td]"],
    ],
)
def test_ordinary_talk_is_left_alone(talk):
    assert drawn(talk) == f"<p>{talk}</p>".replace("\n", "<br>")


@pytest.mark.parametrize(
    ("colour", "ink"),
    [
        *[("RED", "red"), ('"#800000"', "red"), ("rgb(0, 0, 255)", "blue"), ("yellow", "gold")],
        *[("00BF00", "green"), ("orange", "orange"), ("cyan", "teal"), ("purple", "purple")],
        *[("pink", "pink"), ("silver", "grey"), ("white", "plain"), ("#000", "plain")],
    ],
)
def test_any_colour_becomes_one_of_the_site_s(colour, ink):
    assert drawn(f"[color={colour}]a[/color]") == f'<p><span class="ink-{ink}">a</span></p>'


@pytest.mark.parametrize(
    "tag", ["color=transparent", 'color=red" onclick="x', "color=rgb(9", "size=0", "bgcolor=red"]
)
def test_nothing_makes_words_faint_or_small(tag):
    assert drawn(f"[{tag}]a[/{tag.partition('=')[0]}]") == "<p>a</p>"


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_every_ink_is_readable_on_every_surface_of_both_themes():
    pair = r"var\(--light, #(\w{6})\) var\(--dark, #(\w{6})\)"
    inks = re.findall(rf"color: {pair}", (STATIC / "prose.css").read_text())
    grounds = re.findall(
        rf"--(?:paper|surface[\w-]*|\w+-soft): {pair}", (STATIC / "site.css").read_text()
    )
    assert len(inks) == len(looks.INKS - {"ink-grey", "ink-plain"})
    assert len(grounds) >= 9
    for ink in inks:
        for ground in grounds:
            for colours in zip(ink, ground, strict=True):
                darker, lighter = sorted(map(luminance, colours))
                assert lighter / darker >= 4.5, colours


@pytest.mark.parametrize(
    "source",
    [
        f"{HEAD}| Vole | town |\n/vote Otter",
        "[table][tr][td]Vole[/td][/tr][/table]/vote Otter",
        "[center][color=white][b]Vote: Otter[/b][/color][/center]",
        "[h1]/vote Otter[/h1]",
        "Enough[hr]/vote Otter",
        "::: spoiler Reads\nVole\n:::\n/vote Otter",
        "+ 1\n/vote Otter",
    ],
)
def test_a_vote_in_plain_sight_counts_in_its_own_colour(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((OTTER,), ())
    assert re.search('<strong class="command">[^<]*Otter</strong>', post.html)
    assert "ink-" not in post.html


@pytest.mark.parametrize(
    "source",
    [
        f"{HEAD}| Vole | **Vote: Otter** |",
        f"{HEAD}| a | b | /vote Otter | c |",
        "[table][tr][td]/vote Otter[/td][/tr][/table]",
        "[table][list][*][v]Otter[/v][/table]",
    ],
)
def test_a_vote_in_a_table_is_asked_about(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((), (notes.TABLE,))
    assert [(doubt.text, doubt.why) for doubt in post.doubts] == [("Otter", notes.WHY_TABLE)]


@pytest.mark.parametrize(
    "source",
    [
        "::: spoiler\n/vote Otter",
        f"{HEAD}||/vote Otter||",
        "~~[center]/vote Otter[/center]~~",
        "[s][table][td]/vote Otter[/table][/s]",
        "| Player | **Vote** |\n|---|---|\n| Vole | **Otter** |",
    ],
)
def test_what_is_set_aside_or_only_listed_neither_counts_nor_asks(source):
    post = parse(source, bold_name=bool)
    assert (post.commands, post.doubts) == ((), ())


def test_a_table_does_not_end_a_pasted_quote():
    post = parse(f"Vole wrote:\n{HEAD}/vote Otter")
    assert (post.commands, post.notes) == ((), (notes.MAYBE_QUOTED,))


def test_an_emoji_does_not_change_whom_a_vote_names():
    assert parse("/vote Old :otter:").commands == (Command("vote", "Old :otter:"),)


def test_the_words_of_cells_stay_apart_and_those_of_colours_together():
    html = parse(f"{HEAD}|[color=red]V[/color]ole|town|").html
    assert text_of(html) == "Who Read Vole town"
    assert split_text(html) == (["who read", "vole town"], [])


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "|" * 90_000,
        HEAD + "|a|b|\n" * MAX_CELLS,
        "[table]" + "[td]a" * (MAX_CELLS + 1) + "[/table]",
    ],
    ids=["wide", "long", "bbcode"],
)
def test_cells_are_limited(source):
    with pytest.raises(MarkupError, match="at most"):
        parse(source)


def test_short_rows_are_not_filled_out():
    source = "|a" * 900 + "\n" + "|-" * 900 + "\n" + "|b\n" * 900
    assert parse(source).html.count("<td>") == 900


def test_flavour_past_a_limit_is_shown_as_typed():
    assert prose(">" * 30 + "<b>") == f"<p>{'&gt;' * 30}&lt;b&gt;</p>"
