"""What the manual says to type into a post, a shell or an HTTP client does what it says."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.management import get_commands, load_command_class

from games.access import THREAD, Viewer
from games.core.refusals import QuestionError
from games.core.telling.fair_deal import commitment_of
from games.demo import play_demo
from games.markup import parse
from games.play.clock import clock
from games.play.start import hosting
from games.play.thread import new_post
from games.records import export_shapes
from games.table import Table
from rules_engine import Vote
from rules_engine.cli.main import main
from tests.docs.manual import ENGINE, PAGES, ROOT, code_in, commands, prose, shell_commands, table
from tests.support.cast import TOWN, Cast, user

ROLES = ["mafia_goon", *[TOWN] * 4]
NAMES = ["Ann", "Otter", "Cat", "Dan", "Eve"]
# By the first word of a row's ruling: the values of `typed_votes` under which it counts.
COUNTS = {"always": {"slash", "any", "bold"}, "unless": {"any", "bold"}, "where": {"bold"}}
NEVER = ["[quote]{}[/quote]", "[code]{}[/code]", "[s]{}[/s]", "[spoiler]{}[/spoiler]"]


def named(program):
    """Its commands in the `sh` examples and in the prose."""
    spans = (span for page in PAGES for span in code_in(prose(page)))
    inline = (words for s in spans if s.startswith(f"{program} ") for words in commands(s))
    return list(dict.fromkeys([*shell_commands(program), *inline]))


def draft(cast, text, room=THREAD):
    return new_post.read(Viewer(Table(cast.game), user("Ann")), room, text)


def vote_unasked(cast, text):
    try:
        return draft(cast, text).vote
    except QuestionError:
        return None


@pytest.mark.parametrize("style", sorted(COUNTS["always"]))
def test_a_typed_vote_counts_where_the_table_says(db, style):
    cast = Cast(ROLES, names=NAMES, typed_votes=style)
    *rows, (_, never), (_, in_a_table) = table("playing.md", "Typed")
    assert (never, in_a_table) == ("never", "only if you say so when asked")
    for spellings, ruling in rows:
        expected = Vote(0, 1) if style in COUNTS[ruling.split()[0]] else None
        assert code_in(spellings)
        for typed in code_in(spellings):
            assert vote_unasked(cast, typed) == expected, typed
            assert draft(cast, typed, "host-1").vote is None, typed
            assert [w for w in NEVER if draft(cast, w.format(typed)).vote] == [], typed
            assert vote_unasked(cast, f"[table][tr][td]{typed}[/td][/tr][/table]") is None, typed


def test_a_claim_and_a_spoiler_are_written_as_shown(db):
    spans = [span.replace("\\|", "|") for span in code_in(prose("posting.md"))]
    claim = next(span for span in spans if span.startswith("/claim "))
    assert draft(Cast(ROLES), claim).claim == claim.removeprefix("/claim ")
    spoilers = [span for span in spans if span.startswith(("||", "[spoiler]"))]
    assert spoilers
    assert [span for span in spoilers if 'class="spoiler"' not in parse(span).html] == []


def test_the_api_answers_the_requests_that_are_shown(db, client):
    play_demo("a password")
    assert shell_commands("curl")
    for *_, address in shell_commands("curl"):
        url = urlsplit(address)
        reply = client.get(url.path, QUERY_STRING=url.query)
        assert reply.status_code == 200
        if after := re.search(r"posts/\?after=(\d+)", address):
            assert reply.json()["posts"][0]["number"] == int(after[1]) + 1
    for path, *_ in table("exports-and-api.md", "`GET /api/v1/`"):
        assert client.get("/api/v1/" + path.strip("`").replace("SLUG", "demo")).status_code == 200


def test_an_error_has_the_body_that_is_shown(db, client):
    (shown,) = (span for span in code_in(prose("exports-and-api.md")) if span.startswith("{"))
    assert client.get("/api/v1/games/none/").json() == json.loads(shown)


def test_the_export_has_the_fields_that_are_listed():
    listed = {name for names, _ in table("exports-and-api.md", "Field") for name in code_in(names)}
    assert listed == set(export_shapes.Export.model_fields)


def test_a_finished_game_verifies_with_the_command_that_is_shown(db, tmp_path, monkeypatch):
    cast = Cast(ROLES, start=False)
    cast.fill()
    noted = commitment_of(cast.game)
    hosting.start_game(cast.move("Gwen"))
    clock.call_draw(cast.move("Gwen"))
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_bytes(cast.get(None, "export.json").getvalue())
    (words,) = shell_commands(*ENGINE, "verify")
    assert main([noted if word == "HASH" else word for word in words[len(ENGINE) :]]) == 0


@pytest.mark.parametrize(
    "words", [words for words in named("mafiasite") if not words[1].startswith("--")], ids=" ".join
)
def test_the_site_has_the_command_and_takes_its_arguments(words):
    """Only parsed here: tests/site/ and tests/faults/ run the site's own as processes."""
    _, name, *arguments = words
    # An optional argument is shown in brackets, with capitals for its value.
    filled = re.sub(r"\b[A-Z]+( or [A-Z]+)?\b", "1", re.sub(r"[][]", "", " ".join(arguments)))
    parser = load_command_class(get_commands()[name], name).create_parser("mafiasite", name)
    if arguments:
        assert parser.parse_known_args(filled.split())[1] == []


@pytest.mark.parametrize("words", named("make"), ids=" ".join)
def test_the_makefile_has_the_target_and_reads_its_variables(words):
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    for word in words[1:]:
        variable, equals, _ = word.partition("=")
        assert (f"$({variable})" if equals else f"\n{word}:") in makefile
