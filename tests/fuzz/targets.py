"""What must hold of each parser, whatever bytes it is given. Any exception is a finding."""

import json

from games import markup
from rules_engine import UnplayableError, load, save, seed_from, start, view
from rules_engine.cli.play import play, report, summary
from rules_engine.cli.script import script_from
from rules_engine.cli.verify import report_lines
from rules_engine.library.checked import read_dealer
from rules_engine.library.exports import setup_as_json, setup_as_toml
from rules_engine.proof.checks import verify
from rules_engine.proof.export import read_export
from tests.markup.test_properties import Page


def post(raw):
    try:
        parsed = markup.parse(raw.decode(errors="replace"), bold_name=bool, mentionable=["Otter"])
    except markup.MarkupError:
        return
    assert b"\0" not in parsed.html.encode()
    elements = Page(parsed.html).elements
    for tag, attributes, _ in elements:
        assert tag not in {"script", "img", "style", "iframe"}
        assert set(attributes) <= {"href", "rel", "class", "tabindex", "start"}
        href = attributes.get("href", "/").lower()
        assert href.startswith(("http://", "https://", "mailto:", "/", "#", "?"))
    marks = [above for _, each, above in elements if each.get("class") == "command"]
    assert len(marks) == len(parsed.commands)
    assert not {"blockquote", "code", "s", "spoiler", "table"} & {
        tag for above in marks for tag in above
    }


def script(raw):
    try:
        read = script_from(raw)
    except UnplayableError as error:
        return _can_be_shown(error.faults)
    played = play(read)
    return _can_be_shown([*report(played), json.dumps(summary(played))])


def setup(raw):
    """One that is accepted can be dealt, stored, shown and exported."""
    try:
        dealer = read_dealer(raw)
    except UnplayableError as error:
        return _can_be_shown(error.faults)
    deal = dealer.deal(seed_from(0))
    state = start(dealer.rules, deal.line_up, seed_from(0), deal.unseen).state
    stored = json.dumps(save(state), ensure_ascii=False, allow_nan=False)
    assert load(json.loads(stored)) == state
    view(state, 0)
    for export in (setup_as_json, setup_as_toml):
        assert read_dealer(export(dealer.setup).encode()).line_ups == dealer.line_ups
    return _can_be_shown([stored, *dealer.warnings])


def export(raw):
    try:
        found = verify(read_export(raw))
    except UnplayableError as error:
        return _can_be_shown(error.faults)
    return _can_be_shown(list(report_lines(found)))


def _can_be_shown(lines):
    assert "".join(lines).encode()


TARGETS = {target.__name__: target for target in (post, script, setup, export)}
