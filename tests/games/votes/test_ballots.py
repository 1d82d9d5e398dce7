"""Whatever looks like a ballot is counted or asked about before posting, and talk is left alone."""

import json
import re
from pathlib import Path

import pytest
from django.db import transaction

from games.core.refusals import QuestionError
from tests.support.cast import MODERN, TOWN, Cast

NAMES = ["Otter", "Newt", "Badger", "Vole", "Heron", "Stoat", "Wren", "Dan", "Jordan"]
ROWS = [
    json.loads(line)
    for line in Path(__file__).with_name("forum_posts.jsonl").read_text("utf-8").splitlines()
]

COUNTED = {
    "Badger": [
        *["/vote for Badger", "/vote: for badger", "/vote to lynch Badger", "/vote scum Badger"],
        *["[VOTE]Badger[/VOTE]", "[lynch]Badger[/lynch]", "[UNV][/UNV]\n[V]Badger[/V]"],
        "[CENTER][SIZE=5][B]Vote: Badger[/B][/SIZE][/CENTER]",
        "[FONT=Arial][COLOR=rgb(184, 49, 47)]VOTE: Badger[/COLOR][/FONT]",
        "[HIGHLIGHT]##Vote Badger[/HIGHLIGHT]",
        "[vote][USER=45]@Badger[/USER][/vote]",
        "/vote [MENTION=45]Badger[/MENTION]",
        "[del]/vote Vole[/del] /vote Badger",
        "[list][*]He lurks[*][b]Vote: Badger[/b][/list]",
        "[list][*]He lurks[/list]\n/vote Badger",
        "He said “teh” [sic]. /vote Badger",
        "Great post [/sarcasm]\n/vote Badger",
        "[rant]No.[/rant]\n/vote Badger",
        "Who is [left]? Nothing is [hidden].\n/vote Badger",
        "~~ Day one ~~\n/vote Badger\n~~ The end ~~",
        "vote Vole\nNo, wait.\n/vote Badger",
        "/vote Badger\n\nVote Badger, everyone!",
        *["/vote Badger\n>>> Hm", "[quote]\n>>> Hm\n[/quote]\n/vote Badger"],
        *["```\n>>> 1 + 1\n```\n/vote Badger", "Vole wrote:\n> Hm\n/vote Badger"],
        *["EBWOP: **Vote: Badger**", "Sorry, Badger: /vote Badger", 'He said "no". /vote Badger'],
        *["As I said:\n\n/vote Badger", "Like I said:\n/vote Badger"],
    ],
    "unvote": [
        "[unv]",
        "[UNV][/UNV]",
        "[unlynch]Newt[/unlynch]",
        "##Unvote",
        "[v]Unvote[/v]",
        "I'll **unvote** for now",
    ],
}
ASKED = {
    "Badger": [
        *["vote Badger", "VOTE Badger", "Vote badger.", "vote for Badger", "vote - Badger"],
        *["#vote Badger", "!vote Badger", ".vote Badger", "\\vote Badger", "$vote @Badger"],
        *["/lynch Badger", "/elim Badger", "!lynch Badger", "##Eliminate: Badger", "/hang Badger"],
        *["/vtoe Badger", "/ vote Badger", "/voteBadger", "/vote=Badger", "/Vote：Badger"],
        *["**Eliminate: Badger**", "[b]Lynch Badger[/b]", "**Hammer: Badger**", "Lynch: Badger"],
        *["**I vote Badger**", "I vote for Badger.", "I'm voting Badger", "Voting: Badger"],
        *["Done. VOTE: Badger", "ok so vote: Badger", "My vote: Badger", "Vote -> Badger"],
        *["Changing my vote to Badger", "He is lying. Vote Badger.", "vote Badger for lurking"],
        *["# Vote Badger", "🗳️ vote Badger", "V: Badger", "**Stimme: Badger**", "Je vote Badger"],
        *["**Unvote** vote Badger", "**Unvote Newt and vote Badger**", "/unvote\nvote badg"],
        *["unvote Newt, vote Badger", "/vote Vole\nNo. vote Badger", "vote Badger (L-1)"],
        *["[zalgo]/vote Badger[/zalgo]", "[foo=1]\n\n[b]Vote: Badger[/b]\n\n[/foo]"],
        *["[sarcasm][vote]Badger[/vote]", "<b>Vote: Badger</b>", "<!-- /vote Badger -->"],
        *["So >!**Vote: Badger**!<", "~**Vote: Badger**~", "~~One\n\n/vote Badger\n\nTwo~~"],
        *["[b]Vote: Badger", "[vote]Badger", "[vote=Badger]", "[vote]Badger[/vot]"],
        *["[del][vote]Badger[/vote]", "[quote]Hm\n/vote Badger", "Vote:\nBadger", "/lynch Ziggy"],
        *["[vote]<s>Badger</s>[/vote]", "/vote [foo]Badger[/foo]", "~~vote Vole~~ vote Badger"],
        *["My vote goes to Badger.", "**Vote**\n**Badger**", "**UV, V: Badger**", "[Vote Badger]"],
        *["**Lynch: Ziggy**", "so ##vote Ziggy"],
        *["Do not **vote Badger**", "I would never **/vote Badger**"],
        *[">>> Vole said\n/vote Badger", ">>> Hm\n\n**Vote: Badger**", "Vole wrote:\nVOTE: Badger"],
        *["Originally Posted by Vole\nHm.\nVote: Badger", "{quote}\nVote: Badger\n{quote}"],
        *[
            '"**Vote: Badger**" is all he wrote',
            "If he lies, **vote Badger**",
            "Vole: /vote Badger",
        ],
        *["#12 Vole - [b]Vote: Badger[/b]", "[12:01] <Vole> /vote Badger"],
        *["**Exile: Badger**", "/banish Badger", "**VTL Badger**", "/changevote Badger"],
        *["**Kill: Badger**", "m!vote Badger", "/vote Badger if he lies"],
        "Tomorrow: **Vote: Badger**",
        *["**Final vote: Badger**", "**Switch vote to Badger**", "Pressure vote Badger"],
        *["EBWOP: vote Badger", "Vote; Badger", "{vote}Badger{/vote}", "My vote is for Badger"],
        *["Putting my vote on Badger.", "I'd like to vote for Badger", "**Je vote contre Badger**"],
    ],
    "nobody": [
        "/no lynch",
        "##NoElim",
        "**No lynch**",
        "/abstain",
        "!sleep",
        "vote no lynch",
        "No lynch",
        "**VTNL**",
        "/pass",
    ],
    "unvote": [
        *["/uv", "#unvote", "!unvote", "/unlynch", "**Unvoting**", "Unvote Newt", "I unvote."],
        *["Fine, unvote for now", "**Retract vote**", "Sorry. Unvote.", "[foo]/unvote[/foo]"],
        *[
            "Vole, **unvote** please",
            "[b]Unvote[/b] him now!",
            "Please **unvote**",
            "Why **unvote**?",
        ],
        *[
            "**Retract Newt**",
            "/vote no vote",
            "**UV**",
            "/removevote",
            "/unvoet",
            "Taking my vote off Newt.",
        ],
    ],
}
LEFT_ALONE = [
    *["I might vote Badger.", "I'll vote Badger tomorrow", "Why did you vote Badger?"],
    *["Voting Badger was a mistake.", "Vote Badger if you dare", "Please vote Badger"],
    *["If you are town, vote Badger.", "Let's lynch Badger", "We should eliminate Badger today."],
    *["Do not vote Badger", "**Do not lynch Badger**", "Not voting: Badger", "Vote Badger?"],
    *["Vole's vote: Badger", "Day 1 lynch: Badger", "Voting Badger (2): Vole, Heron"],
    *["My vote is on Newt.", "I'm voting Newt.", "Vote count: Badger 2", "Votes: Badger"],
    *["Voting Badger, in my view, is a mistake.", "Please **vote** today", "**Lynch order**"],
    *["Vote wisely.", "Vote now!", "Voting ends soon.", "Hang on, Badger", "Hammer time"],
    *["I need sleep", "Sleep well", "No lynch is bad for town.", "**No lynch is bad**"],
    *["Badger v Vole", "Badger v. Vole", "Unvote him, please", "Why did you unvote?"],
    *["I won't unvote", "See /r/vote and example.org/vote/Badger", "`#vote Badger`"],
    *['Type "/vote Badger" to vote', "\\/vote Badger", "**Lynch pool:** Badger, Vole"],
    *["> vote Badger", "[quote]#vote Badger[/quote]", "[q]/vote Badger[/q]"],
    *["~~vote Badger~~", "[strike]**Lynch: Badger**[/strike]", "<del>**Vote: Badger**</del>"],
    *["<s>/vote Badger</s>", "[DEL]\n/vote Badger\n[/DEL]", "[s][list][*]/vote Badger[/list][/s]"],
    *["[hide]/vote Badger[/hide]", "So [blur][v]Badger[/v][/blur]", "||vote Badger||"],
    *["[noparse][v]Badger[/v][/noparse]", "Use [ICODE]/vote Badger[/ICODE]."],
    *["**Vote analysis**", "Would vote: Badger, Vole", "Won't vote: Badger", "No lynch?"],
    *["Day 1 final vote: Badger", "Banish the thought", "UV light", "sleep", "Launch day!"],
    *["I retract that remark", "Last night's kill: Badger", "Kill Badger with kindness"],
    *["[PHP]\n/vote Badger\n[/PHP]", "[details=Hm]\n/vote Badger\n[/details]"],
]


@pytest.fixture
def table(db):
    cast = Cast(MODERN, names=NAMES)
    cast.vote("Newt", "Otter")
    return cast


def outcome(cast, text, choice=""):
    """What Otter's post does to the vote for Newt. The game is then put back as it was."""
    with transaction.atomic():
        try:
            cast.say("Otter", text, choice=choice)
            result = {"Newt": None, None: "nobody"}.get(v := cast.votes.get("Otter", "unvote"), v)
        except QuestionError as question:
            assert (cast.votes, len(cast.posts())) == ({"Otter": "Newt"}, 2)
            result = dict(question.choices)
        transaction.set_rollback(True)
    return result


def choice_for(vote):
    return str(NAMES.index(vote)) if vote in NAMES else vote


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["name"])
def test_a_post_in_another_forum_s_habits_does_what_it_means(table, row):
    response = table.send("Otter", text=row["text"])
    if response.status_code != 200:
        assert row.get("may_ask")
        choice, asked = choice_for(row["vote"]), response.context["asked_about"]
        assert choice in dict(response.context["choices"])
        table.send("Otter", text=row["text"], choice=choice, asked_about=asked)
    meant = {None: {"Otter": "Newt"}, "unvote": {}, "nobody": {"Otter": None}}
    assert table.votes == meant.get(row["vote"], {"Otter": row["vote"]})
    post = table.posts()[-1]
    assert post.source == row["text"]
    assert all(part in post.html for part in row.get("shows", ()))
    assert not any(part in post.html for part in row.get("lacks", ()))


@pytest.mark.parametrize("vote", COUNTED)
def test_a_clear_ballot_counts_unasked(table, vote):
    assert {text: got for text in COUNTED[vote] if (got := outcome(table, text)) != vote} == {}


@pytest.mark.parametrize("vote", ASKED)
@pytest.mark.thorough
def test_what_looks_like_a_ballot_is_asked_about_and_the_answer_decides(table, vote):
    questions = {text: outcome(table, text) for text in ASKED[vote]}
    unasked = {t: q for t, q in questions.items() if not isinstance(q, dict)}
    assert unasked == {}
    assert [text for text, offered in questions.items() if choice_for(vote) not in offered] == []
    assert [t for t in questions if outcome(table, t, choice_for(vote)) != vote] == []
    assert [t for t in questions if outcome(table, t, "none") is not None] == []


def test_talk_and_what_is_quoted_struck_out_or_hidden_are_posted_unasked(table):
    assert {text: got for text in LEFT_ALONE if (got := outcome(table, text))} == {}


def test_the_box_asks_for_a_verdict_on_every_ballot():
    scripts = "".join(
        path.read_text() for path in (Path(__file__).parents[3] / "static").glob("*.js")
    )
    (gate,) = re.findall(r"/(\S*\|claim\|nominate\S*)/i", scripts)
    ballots = [text for texts in (*COUNTED.values(), *ASKED.values()) for text in texts]
    ballots += [row["text"] for row in ROWS if row["vote"]]
    pattern = re.compile(gate.replace("[[", r"[\["), re.IGNORECASE)
    assert [text for text in ballots if not pattern.search(text)] == []


def test_a_clear_ballot_is_offered_beside_a_later_doubtful_one(table):
    assert list(outcome(table, "/unvote\nvote Badger")) == ["2", "unvote", "none"]
    assert outcome(table, "/unvote\nvote Badger", "unvote") == "unvote"


def test_a_confirmed_ballot_is_a_vote_and_no_more(table):
    posted = table.say("Otter", "[b]Vote: Badger", choice="2")
    assert (posted.post.counted, posted.post.vote_only, posted.notes) == ("Vote: Badger", True, ())


def test_where_the_host_demands_a_slash_no_answer_makes_another_form_count(db):
    cast = Cast(MODERN, names=NAMES, typed_votes="slash")
    cast.vote("Newt", "Otter")
    for text in ("[b]Vote: Badger[/b]", "#vote Badger"):
        assert list(outcome(cast, text)) == list(outcome(cast, text, "2")) == ["none"]
        assert outcome(cast, text, "none") is None


def test_a_player_whose_vote_is_locked_can_still_post_what_looks_like_another(db):
    cast = Cast(MODERN[:5])
    cast.vote("Ann", "Cat")
    cast.say("Cat", "I'm voting Ann.")
    with pytest.raises(QuestionError, match="Votes are locked") as asked:
        cast.say("Cat", "Vote Bob.")
    assert list(dict(asked.value.choices)) == ["none"]
    assert cast.say("Cat", "Vote Bob.", choice="none").post.counted == ""


def test_a_choice_that_would_hammer_says_so(db):
    cast = Cast(["mafia_goon", *[TOWN] * 4], names=["Anna", "Annabel", "Cat", "Dan", "Eve"])
    cast.vote("Anna", "Cat", "Dan")
    with pytest.raises(QuestionError) as asked:
        cast.say("Eve", "/vote An")
    assert asked.value.choices[:2] == [
        ("0", "Vote for Anna (the hammer)"),
        ("1", "Vote for Annabel"),
    ]


def test_nobody_is_asked_where_no_vote_can_be_cast(table):
    assert table.say("Gwen", "vote Badger").post.counted == ""
    assert table.say("Otter", "#vote Badger", "mafia").post.counted == ""
