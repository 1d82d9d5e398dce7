"""Checking a quote against private rooms parses only the posts that could matter."""

import pytest

from games import markup
from games.core.refusals import RefusedError
from games.play.thread import quotes


@pytest.fixture
def parsed(day, monkeypatch):
    """The HTML of every post that is parsed, in rooms of several batches."""
    monkeypatch.setattr(quotes, "BATCH", 2)
    day.say("Ann", "We kill the **doc**tor & then Straße, agreed?", "mafia")
    for number in range(5):
        day.say("Bob", f"Idle chatter, part {number}", "mafia")
        day.say("Cat", f"Idle talk, part {number}")
    seen, real = [], markup.split_text
    monkeypatch.setattr(markup, "split_text", lambda html: seen.append(html) or real(html))
    return seen


def test_a_quote_of_a_public_post_reads_no_private_room(day, parsed, monkeypatch):
    said = day.say("Dan", "I have nothing at all to hide.").post
    read, real = [], quotes._letters_of
    monkeypatch.setattr(quotes, "_letters_of", lambda html: read.append(html) or real(html))
    day.say("Bob", quotes.quote(said, "thread") + "Really?")
    assert read == [said.html]


def test_a_pasted_secret_is_found_through_its_markup_without_parsing_the_rest(day, parsed):
    with pytest.raises(RefusedError, match="quotes a private room"):
        day.say("Bob", "[quote post=2]\nkill the doctor & then STRASSE\n[/quote]")
    assert not any("Idle" in html for html in parsed)
