import json
import re

import pytest

from games.core.refusals import RefusedError, RepeatedError
from games.play.conduct import hiding
from games.play.rulings import repairs
from games.play.rulings.undo import undo
from games.play.start import hosting
from games.play.start.redeal import redeal
from games.play.thread import posting, quotes
from rules_engine import seed_from
from rules_engine.game.draws import draw
from rules_engine.proof import dice
from rules_engine.proof.checks import verify
from rules_engine.proof.export import read_export
from tests.support.cast import TOWN, Cast, plain

pytestmark = pytest.mark.django_db


def told(cast):
    return [post.source.split("\n")[1:] for post in cast.posts() if post.name == dice.HEADING]


def test_a_roll_is_drawn_from_the_seed_and_its_posts_number(day):
    number = day.say(
        "Ann", "Here goes.\n/roll 2d6+1 for luck\n**/pick @Bob,  Cat , no one**"
    ).post.number
    a, b, c = (
        draw(seed_from(1), f"post {number}", "roll", None, n, size)
        for n, size in enumerate((6, 6, 3))
    )
    assert told(day) == [
        [
            f"/roll 2d6+1 → {a + 1} + {b + 1} + 1 = {a + b + 3}",
            f"/pick @Bob, Cat, no one → {['@Bob', 'Cat', 'no one'][c]}",
        ]
    ]
    assert f"For Ann, in post #{number}." in day.text(None)


@pytest.mark.parametrize(
    ("typed", "read"),
    [("/roll d20", "1d20"), ("/ROLL 3D6 - 2.", "3d6-2"), ("/roll 2d6, please", "2d6")],
)
def test_dice_are_read_as_people_write_them(typed, read):
    assert str(dice.read_roll(typed)) == f"/roll {read}"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("/roll", "Write a roll as"),
        ("/roll 2d6+1d4", "one kind of die"),
        ("/roll 2d6 + 1d4", "one kind of die"),
        ("/roll 2d6 x2", "one kind of die"),
        ("/roll 21d6", "1 to 20 dice"),
        ("/roll 0d6", "1 to 20 dice"),
        ("/roll d1", "2 to 1,000 sides"),
        ("/pick Ann Bob", "commas between"),
        ("/pick a, b → b", "marks the result"),
        (f"/pick a, {'b' * 81}", "80 characters"),
        ("/roll d6\n" * 11, "at most 10"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused_with_its_cause(day, text, why):
    with pytest.raises(RefusedError, match=why):
        day.say("Ann", text)


def test_only_a_command_in_plain_sight_in_the_thread_rolls(day):
    for text in ("> /roll d6", "`/roll d6`", "A roll\n\nFor Ann, in post #2.\n\n2d6 → 12"):
        day.say("Ann", text)
    for text in ("I /roll d6", "[spoiler]\n/roll d6\n[/spoiler]", "~~/roll d6~~"):
        assert "not rolled" in day.say("Ann", text).notes[0]
    assert "nothing is rolled" in day.say("Ann", "/roll d6", room="host-1").notes[0]
    assert told(day) == []
    rolled = day.say("Ann", "/roll d6").post
    day.say("Bob", quotes.quote(rolled, "thread") + "Hm.")
    assert len(told(day)) == 1


def test_a_preview_draws_nothing_and_a_resend_rolls_once(day):
    before = day.game.log.count()
    preview = plain(day.send("Ann", text="/roll 9d1000", preview="yes"))
    assert "The dice fall once it is posted: /roll 9d1000." in preview
    assert "→" not in preview
    assert day.game.log.count() == before
    posting.post(day.move("Ann", "once"), "thread", "/roll 9d1000")
    with pytest.raises(RepeatedError):
        posting.post(day.move("Ann", "once"), "thread", "/roll 9d1000")
    assert len(told(day)) == 1


def test_a_picks_words_stay_text_and_are_hidden_with_their_post(day):
    number = day.say("Ann", "/pick <i>rude, <i>ruder").post.number
    [shown] = told(day)
    assert "<i>" not in day.get(None).content.decode()
    hiding.hide(day.move("Gwen"), "thread", number)
    assert "rude" not in day.text(None) + day.text("Gwen", "story/")
    assert told(day) == [[f"/pick choice 1, choice 2 → choice {1 + shown[0].endswith('r')}"]]
    hiding.show_again(day.move("Gwen"), "thread", number)
    assert told(day) == [shown]


def faults(export):
    report = verify(read_export(json.dumps(export).encode()))
    return " ".join(fault for check in report.checks for fault in check.faults)


def fairly_dealt():
    cast = Cast(["mafia_goon", *[TOWN] * 4], start=False)
    cast.fill()
    hosting.start_game(cast.move("Gwen"))
    return cast


def test_rolls_verify_through_a_redeal_an_undo_and_a_hidden_post_and_no_change_does():
    cast = fairly_dealt()
    cast.say("Gwen", "/roll 3d1000")
    redeal(cast.move("Gwen"), "A slip")
    hiding.hide(cast.move("Gwen"), "thread", cast.say("Ann", "/pick a, b, c").post.number)
    cast.reach_deadline()
    cast.say("Gwen", "/roll d1000-5")
    undo(cast.move("Gwen"), 1)
    repairs.abandon(cast.move("Gwen"), "Enough")
    assert "nothing is rolled" in cast.say("Gwen", "/roll d6").notes[0]
    assert "Ann rolled in post #" in cast.text(None, "story/")
    assert "Gwen rolled in post #" in cast.text(None, "host-log/")

    for file in ("export.json", "proof.json"):
        export = json.loads(cast.get(None, file).getvalue())
        assert faults(export) == ""
    [posts] = (room["posts"] for room in export["rooms"])
    rolls = [post for post in posts if post["heading"] == dice.HEADING]
    assert len(rolls) == 3
    rolls[0]["source"] = re.sub(r"= \d+", "= 3001", rolls[0]["source"])
    assert "is not the one that was drawn" in faults(export)
    posts.remove(rolls[0])
    assert "does not tell the roll" in faults(export)


def test_a_roll_in_the_post_that_ends_the_game_is_in_its_proof():
    cast = fairly_dealt()
    goon = cast.names[[seat.role for seat in cast.state.seats].index("mafia_goon")]
    town = [name for name in cast.names if name != goon]
    cast.vote(goon, *town[:2])
    cast.say(town[2], f"/roll 2d6\n/vote {goon}")
    assert cast.game.finished
    assert len(told(cast)) == 1
    assert faults(json.loads(cast.get(None, "proof.json").getvalue())) == ""
