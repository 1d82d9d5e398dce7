import pytest

from games.markup import Command, notes, parse

OTTER = Command("vote", "Otter")
MARK = '<strong class="command">'


@pytest.mark.parametrize(
    "source",
    [
        "I might vote Otter",
        "Vote Otter if you dare",
        "My vote: nobody knows",
        "[b]Do not vote Otter[/b]",
        "[b]Vote count please[/b]",
        "**Votecount**",
        "Please **vote** today",
        "Unvote him, please",
        "and/vote Otter",
        "/voted Otter",
        'Type "/vote Otter" to vote',
        "https://example.org/vote Otter",
        "https://example.org/_a_/vote Otter",
        "www.example.org/a./vote Otter",
        "[/vote Otter](https://example.org)",
        r"\/vote Otter",
        "> /vote Otter",
        ">>> /vote Otter",
        "- > /vote Otter",
        "> [quote]Hm[/quote] /vote Otter",
        "[quote]/vote Otter[/quote]",
        "[QUOTE=“Old Mole”]\r\n\r\n[vote]Otter[/vote]\r\n\r\n[/QUOTE]",
        "[quote=A][quote=B]Hm[/quote]\n/vote Otter[/quote]",
        "[quote]`[/quote]`\n/vote Otter[/quote]",
        "`/vote Otter`",
        "```\n/vote Otter\n```",
        "[code]/vote Otter[/code]",
        "Try [code]/vote Otter[/code].",
        "~~/vote Otter~~",
        "[s]One\n\n[b]Vote: Otter[/b][/s]",
        "[s][quote]Hm[/quote][v]Otter[/v][/s]",
    ],
)
def test_talk_quotes_code_and_struck_votes_do_not_count(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((), ())
    assert MARK not in post.html


@pytest.mark.parametrize(
    "quote",
    [
        "> /vote Vole\n",
        "> > /vote Vole\n",
        "- > /vote Vole\n  ",
        "[quote]/vote Vole[/quote]",
        "[quote]\n> /vote Vole[/quote]\n",
        "[quote][b]Vote: Vole[/quote]\n",
        "[quote]\n```\ncode\n```[/quote]\n",
        "> ```\n> code\n",
    ],
)
def test_a_vote_straight_under_a_quote_counts_and_looks_so(quote):
    post = parse(quote + "/vote Otter")
    assert post.commands == (OTTER,)
    assert MARK in post.html.rpartition("</blockquote>")[2]


@pytest.mark.parametrize(
    "source",
    [
        "||/vote Otter||",
        "So [spoiler][b]Vote: Otter[/b][/spoiler]",
        "[spoiler=Reads]\n\n/vote Otter\n\n[/spoiler]",
        "[spoiler]\n/vote Otter",
    ],
)
def test_a_vote_in_a_spoiler_gets_a_note(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((), (notes.SPOILER,))


@pytest.mark.parametrize(
    "source",
    [
        "[vote]Otter",
        "[vote]Otter[/vote",
        "[vote Otter[/vote]",
        "Otter[/v]",
        "[b]Vote: Otter",
        "[b]Vote: Otter[b]",
        "[b]Vote: Otter[/b",
        "[b]Vote: Otter[/i]",
        "[b Vote: Otter[/b]",
        "Vote: Otter[/b]",
        "[b]/vote Otter",
        "**/vote Otter",
        "**Vote: Otter",
        "~~One\n\n/vote Otter~~",
        "[quote]\n/vote Otter",
        "[quote=A][quote=B]Hm[/quote]\n/vote Otter",
        '[quote="Vole"\n/vote Otter',
        "quote]\n/vote Otter\n[/quote]",
        "> [quote]\n/vote Otter",
        "[spoiler][quote]Hm[/spoiler]\n/vote Otter",
        "[code]\n/vote Otter",
    ],
)
def test_a_broken_tag_leaves_the_old_vote_standing(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((), (notes.BROKEN,))


@pytest.mark.parametrize(
    "source", ["/vote", "/vote \nOtter", "**/vote**", "[vote] [/vote]", "[b]Vote:[/b]", "VOTE:"]
)
def test_an_empty_vote_leaves_the_old_vote_standing(source):
    post = parse(source)
    assert (post.commands, post.notes) == ((), (notes.EMPTY,))


def test_nothing_counts_where_commands_are_off():
    post = parse("/vote Otter\n[v]Otter[/v]\n**Otter**", commands=False, bold_name=bool)
    assert (post.commands, post.notes) == ((), (notes.NOT_HERE,))
    assert MARK not in post.html
