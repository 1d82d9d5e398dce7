"""Games from before reactions keep their rules. Their posts gain replies, and fold their proof."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

MOST_ANSWERED = 50
_EDGE = re.compile(r'<blockquote>(?:<cite><a href="(?P<url>[^"]*)")?|(?P<close></blockquote>)')
_PROOF = re.compile(
    r"<p>(?:After the game, these let|(?P<assigned>The host assigned the roles by hand, so))"
    r'[^<]*</p>(?:\s*<p class="muted">[^<]*<code>\w*</code></p>)+'
)


def _as_id(typed: str) -> str:
    return re.sub(r"[\s_-]+", "_", typed.strip().casefold())


def keep_rule(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    # A finished game's rules are in its state, and its rematch should get the new rule.
    unfinished = games.exclude(status="finished")
    for pk, setup, options in list(unfinished.values_list("pk", "setup", "options")):
        if _as_id(setup["ruleset"]) == "modern":
            games.filter(pk=pk).update(options={"reactions": False} | options)


def _quoted(html: str, slug: str, key: str) -> list[int]:
    numbers, depth = [], 0
    for edge in _EDGE.finditer(html):
        found = re.fullmatch(rf".*/{slug}/rooms/{key}/([0-9]{{1,9}})/", edge["url"] or "")
        if found and not depth:
            numbers.append(int(found[1]))
        depth += -1 if edge["close"] else 1
    return list(dict.fromkeys(numbers))[:MOST_ANSWERED]


def find_replies(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    post, reply, room = (apps.get_model("games", name) for name in ("Post", "Reply", "Room"))
    for pk, slug, key in list(room.objects.using(database).values_list("pk", "game__slug", "key")):
        posts = post.objects.using(database).filter(room=pk)
        ids = dict(posts.values_list("number", "pk"))
        quoting = posts.filter(html__contains="<cite><a ").exclude(kind="notice").order_by("number")
        replies = defaultdict(list)
        for number, name, html in quoting.values_list("number", "name", "html").iterator():
            for quoted in _quoted(html, slug, key):
                if quoted < number and quoted in ids:
                    replies[ids[quoted]].append((number, name))
        for quoted, found in replies.items():
            posts.filter(pk=quoted).update(responses={"reactions": [], "replies": found})
        reply.objects.using(database).bulk_create(
            reply(quoted_id=quoted, quoting_id=ids[number])
            for quoted, found in replies.items()
            for number, _ in found
        )


def _folded(proof: re.Match[str]) -> str:
    title = "The proof of a fair deal"
    if proof["assigned"]:
        title = "Roles assigned by hand: the proof of the draws"
    return f'<details class="proof"><summary>{title}</summary>{proof[0]}</details>'


def fold_proofs(apps: Any, schema_editor: Any) -> None:
    posts = apps.get_model("games", "Post").objects.using(schema_editor.connection.alias)
    openings = posts.filter(kind="notice", source__contains="Hash of the server's secret:")
    for pk, html in list(
        openings.exclude(html__contains='class="proof"').values_list("pk", "html")
    ):
        posts.filter(pk=pk).update(html=_PROOF.sub(_folded, html))


class Migration(migrations.Migration):
    dependencies = [("games", "0024_responses")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_rule, find_replies, fold_proofs)
    ]
