"""What the demo's made-up people say."""

HOST = "The Innkeeper"
NAMES = (
    *("Marlow", "Juniper", "Old Tom", "Zoë", "Quill", "Basil", "Wren", "Ferris", "Odile"),
    *("Pike", "Saffron", "Dr Moth", "Hazel"),
)
MADE_UP = "*This is a demonstration game. Its players and their posts are made up.*"
OPENING_POST = f"""\
[center]:snowflake: [color=blue]**The pass is closed**[/color] :snowflake:[/center]

Thirteen guests are stuck at the inn. Three of them did not come for the scenery.

- **By day**, talk, and write `/vote Name` in a post.
- **By night**, send your order, if you have one.

{MADE_UP}"""

# Speakers are parts, cast after the deal: m0 to m2 are the mafia, t0 to t9 the town.
# {last} is the number of the line before.
DAY_ONE = (
    ("t2", "Morning, all. Thirteen of us, and three are lying already."),
    ("t3", "/vote {t2}\n\nNobody is that cheerful on Day 1 without a reason."),
    ("m0", "Can we skip the joke votes? Power roles should stay hidden, and the rest of us talk."),
    ("t1", "That is a lot of advice and not one read, {m0}. Who do you *actually* suspect?"),
    ("t0", "I have nothing yet. Happy to go with whatever the group decides."),
    ("m1", "> Happy to go with whatever the group decides.\n\nThat is how I hide.\n\n/vote {t0}"),
    ("t4", "Agreed, it is far too comfortable.\n\n/vote {t0}"),
    ("t5", "/vote {t0}"),
    ("t1", "This wagon grew very fast, and {m0} still has not answered me.\n\n/vote {m0}"),
    ("m0", "I was asleep. My read is the obvious one.\n\n/vote {t0}"),
    ("t0", "I am just new! If I go, please listen to {t1} tomorrow."),
    ("t6", "Somebody has to flip, or we learn nothing.\n\n/vote {t0}"),
    ("t3", "Fine. That is six, so one more ends it.\n\n/vote {t0}"),
    ("t7", "Sorry, {t0}.\n\n/vote {t0}"),
)
NIGHT_ONE = (
    ("m0", "{t1} is on to me, and will not let go."),
    ("m1", "If we kill them, it points straight at you."),
    ("m2", "Then we call it a frame. I stayed off the wagon, so I can sell that."),
    ("m0", "Sending it. {m2} carries."),
)
DAY_TWO = (
    ("t2", "So {t1} spends a day pushing {m0}, and does not see the morning.\n\n/vote {m0}"),
    ("m2", "Too neat. If I were mafia, that is exactly the kill I would make to frame {m0}."),
    (
        "t8",
        '[quote="{m2}" post={last}]Too neat.[/quote]\n'
        "You said nothing yesterday, and your first post is a defence of {m0}?",
    ),
    ("m0", "Look at who hammered while {t0} was still talking.\n\n/vote {t7}"),
    (
        "t7",
        "I did, and I was wrong. But you only voted once you were under pressure.\n\n/vote {m0}",
    ),
    ("m1", "The hammer does bother me.\n\n/vote {t7}"),
    (
        "t4",
        "I reread Day 1.\n\nPlayer | Read\n---|---\n"
        "{m0} | [color=red]mafia[/color]: never gave a read\n"
        "{t7} | [color=green]town[/color]: owned up\n\n/vote {m0}",
    ),
    ("t9", "I lean the same way, but **nobody hammer** until {m0} has had a chance to claim."),
)
# Who reacts to which of Day 2's lines, and how.
REACTIONS = (
    ("t4", 0, "agree"),
    ("t9", 0, "agree"),
    ("t5", 1, "doubt"),
    ("t2", 2, "watch"),
    ("t7", 6, "love"),
)
