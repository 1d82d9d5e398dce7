import pytest

from games.markup import Command, notes, parse

OTTER = Command("vote", "Otter")
UNVOTE = Command("unvote")
MARK = '<strong class="command">'

SLASH_VOTES = [
    "/vote Otter",
    "**/vote Otter**",
    "[b]/vote Otter[/b]",
    "/VOTE: Otter",
    "        /vote Otter",
    "\t/vote\xa0Otter\xa0",
    "Fine, then /vote Otter",
    "Fine./vote Otter",
    "Fine (/vote Otter)",
    "One\r\n/vote Otter\r\nTwo",
    "/vote “Otter”",
    "/vote **Otter**",
    "/vote `Otter`",
    "**/vote** Otter",
    "*/vote* Otter",
    "*/vote Otter* for lurking",
    "/vote Otter ||or Vole||",
    "- /vote Otter",
    "# /vote Otter",
    "The other player[s] can wait. /vote Otter",
]
OTHER_VOTES = [
    "[vote]Otter[/vote]",
    "[V] Otter [/v]",
    "[vote][b]Otter[/b][/vote]",
    "[b]Vote: Otter[/b]",
    "[B]VOTE:Otter[/B]",
    "**vote Otter**",
    "[b]##Vote Otter[/b]",
    "##Vote Otter",
    "[b]Vote:[/b] Otter",
    "[b]Vote[/b]: Otter",
    "__Vote:__ Otter",
    "[b]Vote:[/b] [b]Otter[/b] for lurking",
    "VOTE: Otter",
    "Well.\r\nVOTE:\xa0Otter\r\nThere.",
    "[color=red]VOTE: Otter[/color]",
    "[size=150][b][color=#f00]Vote: Otter[/color][/b][/size]",
    "[b]Vote: [color=red]Otter[/color][/b]",
    "[b][color=red]Vote:[/b] Otter[/color]",
    "Fine. [b]Vote: Otter[/b] for lurking",
    "Fine.[b]Vote: Otter[/b]for lurking",
    "Fine. **Vote: Otter** for lurking",
    "[b]FoS: Vole, vote: Otter[/b]",
    "[b]Enough.\n\nVote: Otter[/b]",
]


@pytest.mark.parametrize("source", SLASH_VOTES + OTHER_VOTES)
def test_a_vote_counts_and_is_marked(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((OTTER,), ())
    assert post.html.count(MARK) == 1
    assert "Otter" in post.html.split(MARK)[1].split("</strong>")[0]


@pytest.mark.parametrize("source", SLASH_VOTES)
def test_slash_votes_count_where_the_host_demands_them(source):
    assert parse(source, slash_only=True).commands == (OTTER,)


@pytest.mark.parametrize("source", [*OTHER_VOTES, "[unvote]", "**Unvote**"])
def test_other_forms_get_a_note_where_the_host_demands_a_slash(source):
    post = parse(source, slash_only=True)
    assert (post.commands, post.notes) == ((), (notes.SLASH_ONLY,))
    assert MARK not in post.html


@pytest.mark.parametrize(
    "source",
    [
        "/unvote",
        "**/unvote**",
        "/unvote Otter",
        "Sorry. /unvote.",
        "[unvote]",
        "[unvote][/unvote]",
        "[UNVOTE]Otter[/unvote]",
        "[b]Unvote[/b] for now",
        "[b]Unvote: Otter[/b]",
        "UNVOTE: Otter",
        "UNVOTE",
        "[b]Unvote, I will not vote Otter[/b]",
        "[b]Unvote. Vote count please[/b]",
    ],
)
def test_an_unvote_is_never_a_vote(source):
    assert parse(source).commands == (UNVOTE,)


@pytest.mark.parametrize(
    "source",
    [
        "[b]Unvote, vote: Otter[/b]",
        "[b]Unvote: Vole, Vote: Otter[/b]",
        "[b]Unvote\nVote Otter[/b]",
        "[b]Unvote[/b][b]Vote: Otter[/b]",
        "**unvote and vote Otter**",
        "Unvote, vote: Otter",
        "/unvote /vote Otter",
        "/unvote, /vote Otter",
        "/unvote\n/vote Otter",
        "[unvote][/unvote] [vote]Otter[/vote]",
        "[unvote] [v]Otter[/v]",
    ],
)
def test_commands_come_in_order(source):
    post = parse(source)
    assert post.commands == (UNVOTE, OTTER)
    assert not post.has_text


def test_a_name_ends_at_the_next_command():
    assert parse("/claim Town Cop /vote Vole, /vote Otter").commands == (
        Command("claim", "Town Cop"),
        Command("vote", "Vole"),
        OTTER,
    )


@pytest.mark.parametrize(
    "name",
    [
        *["Mr_Vole", "__init__", "*star*", "_low_", "a.b", "a*b*c", "Old Mole 2", "Zoë", "x<y&z"],
        *[
            "[TAG]Stoat",
            "Stoat (2)",
            "www.stoat.com",
            "-Dash-",
            "|||||",
            "no lynch",
            "no-elim",
            "NL",
        ],
    ],
)
@pytest.mark.parametrize(
    "form", ["/vote {}", "**/vote {}**", "[b]Vote: {}[/b]", "[b]Vote:[/b] {}", "[v]{}[/v]"]
)
def test_a_name_survives_as_typed(form, name):
    assert parse(form.format(name)).commands == (Command("vote", name),)


def test_a_mention_can_be_voted():
    assert parse("/vote @otter", mentionable=["Otter"]).commands == (OTTER,)


@pytest.mark.parametrize(
    ("source", "counts"),
    [
        ("**Otter**", True),
        ("Well.\n [b]Otter[/b] \nThere.", True),
        ("**Otter** is lurking", False),
        ("I trust **Otter**", False),
        ("**Important**", False),
        ("Otter", False),
        ("> **Otter**", False),
        ("~~**Otter**~~", False),
        ("**~~Otter~~**", False),
        ("||**Otter**||", False),
    ],
)
def test_a_bold_name_alone_on_a_line_is_a_vote_in_classic(source, counts):
    assert parse(source, bold_name="Otter".__eq__).commands == ((OTTER,) if counts else ())
    assert parse(source).commands == ()


@pytest.mark.parametrize(
    ("source", "has_text"),
    [
        ("", False),
        ("**/vote Otter**\n\n/claim cop", False),
        ("Hm /vote Otter", True),
        ("> Hm\n/unvote", True),
        ("...", True),
    ],
)
def test_a_post_of_commands_alone_has_no_text(source, has_text):
    assert parse(source).has_text is has_text
