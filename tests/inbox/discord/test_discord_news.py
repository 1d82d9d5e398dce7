"""What a webhook says, and what it never does."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.core.notices import Line
from games.core.telling.tally import WagonRow
from games.inbox.discord import courier, markdown, messages
from games.inbox.discord.counts import QUIET
from games.inbox.discord.models import Announcement, Webhook
from games.inbox.reminders import remind
from games.models import Game, Scene
from games.play.clock import clock as game_clock
from games.play.clock import night
from games.play.rulings.undo import undo
from games.play.seats import seating
from games.play.start.redeal import redeal
from tests.support.cast import NAMES, Cast

FIVE = ["Ann", "Bob", "Cat", "Dan", "Eve"]


def change(cast, **columns):
    Game.objects.filter(pk=cast.id).update(**columns)


@pytest.mark.both_databases
def test_a_phase_is_posted_with_its_votes_flip_and_deadline(hooked, heard):
    hooked.vote("Ivy", *FIVE)
    if hooked.phase == "Day 1":
        hooked.reach_deadline()
    dusk = heard()[-1].splitlines()
    assert dusk[:2] == ["**The Inn**", "**Dusk: Night 1 begins**"]
    assert "- **Ivy** (5): Ann, Bob, Cat, Dan, Eve" in dusk
    assert any("Ivy" in line and "Vanilla Town" in line for line in dusk)
    assert dusk[-2].startswith(f"Deadline: <t:{int(hooked.due_at.timestamp())}:f>")
    assert dusk[-1].endswith(f"{hooked.url}rooms/thread/{hooked.posts()[-1].number}/>")
    assert heard() == heard("site") == []


@pytest.mark.both_databases
def test_a_run_of_votes_makes_one_count_in_each_half_hour(hooked, heard, clock):
    hooked.vote("Ivy", "Ann")
    (first,) = heard()
    assert "Vote count, Day 1." in first
    assert "- **Ivy** (1): Ann\nNot voting (8): Bob, " in first
    for voter in ("Bob", "Cat"):
        hooked.vote("Hal", voter)
        assert heard() == []
    clock.shift(QUIET + timedelta(seconds=1))
    (second,) = heard()
    assert "- **Hal** (2): Bob, Cat\n- **Ivy** (1): Ann" in second
    clock.shift(QUIET * 2)
    assert heard() == []


def test_a_vote_asks_nothing_about_webhooks(hooked):
    with CaptureQueriesContext(connection) as queries:
        hooked.vote("Ivy", "Ann")
    assert queries
    assert not [query for query in queries if "discord_" in query["sql"]]


def test_posts_and_dice_stay_on_the_site(hooked, heard):
    hooked.say("Ann", "Hello\n/roll 2d6")
    hooked.say("Gwen", "Hear this\n/roll 1d6")
    hooked.say("Gwen", "Hush", room="mafia")
    assert heard() == []


def test_the_deadline_is_recalled_once_with_the_count(hooked, heard):
    hooked.vote("Ivy", "Ann")
    heard()
    hooked.let_pass(seconds=(hooked.due_at - timezone.now()).total_seconds() - 600)
    remind()
    remind()
    (reminder,) = heard()
    assert "**Day 1 ends soon.**" in reminder
    assert "- **Ivy** (1): Ann" in reminder


def test_a_count_that_was_delayed_past_its_day_is_dropped(hooked, heard, discord, clock):
    discord.answers["game"].append((502, {}, "Bad gateway"))
    hooked.vote("Ivy", "Ann")
    assert heard() == []
    game_clock.end_phase(hooked.move("Gwen"))
    clock.shift(timedelta(minutes=2))
    (dusk,) = heard()
    assert "Night 1 begins" in dusk


def test_a_flip_that_is_undone_before_it_leaves_stays_in(hooked, heard):
    hooked.vote("Ivy", *FIVE[:4])
    game_clock.end_phase(hooked.move("Gwen"))
    undo(hooked.move("Gwen"), 12)
    texts = "\n".join(heard())
    assert "Day 1 is reopened" in texts
    assert "Night 1 begins" not in texts
    assert "Vanilla" not in texts


def test_a_held_dawn_tells_nothing_until_it_is_let_go(hooked, heard):
    game_clock.end_phase(hooked.move("Gwen"))
    night.plan_hold(hooked.move("Gwen"), "every", 2)
    hooked.act("Ann", "gang_kill", "Ivy")
    heard()
    game_clock.end_phase(hooked.move("Gwen"))
    (held,) = heard()
    assert "Dawn is awaited" in held
    assert "Ivy" not in held
    game_clock.end_phase(hooked.move("Gwen"))
    assert "Ivy" in heard()[0]


def test_a_redeal_is_posted_without_the_deals_hashes(hooked, heard):
    redeal(hooked.move("Gwen"), "A slip")
    thrown_in, dealt = heard()
    assert "A slip" in thrown_in
    assert "The roles are dealt" in dealt
    assert not re.search("[0-9a-f]{32}", dealt)


def test_the_end_goes_to_both_and_the_roles_only_to_the_games(hooked, heard):
    game_clock.call_draw(hooked.move("Gwen"))
    assert "Ann: Mafia Goon" in heard()[-1]
    (ended,) = heard("site")
    assert ended.splitlines()[1:-1] == ["The game is over. **A draw**"]


@pytest.mark.both_databases
def test_an_open_seat_is_advertised_once_and_not_named(hooked, heard):
    seating.ask_to_leave(hooked.move("Cat"), confirmed=True)
    (advert,) = heard("site")
    assert advert.splitlines()[1:-1] == ["1 seat needs a player."]
    seating.stay(hooked.move("Cat"))
    seating.ask_to_leave(hooked.move("Cat"), confirmed=True)
    assert heard("site") == []


def test_a_seat_that_is_no_longer_open_is_not_advertised(hooked, heard):
    seating.ask_to_leave(hooked.move("Cat"), confirmed=True)
    seating.stay(hooked.move("Cat"))
    assert heard("site") == []


def test_sign_ups_are_announced_unless_the_game_is_unlisted_in_time(discord, heard):
    Webhook.objects.create(address=discord.webhook("site"))
    cast = Cast(start=False)
    change(cast, title="The Barn")
    (opened,) = heard("site")
    assert opened.startswith("**The Barn**\nSign-ups are open.\nTest · 9 players · hosted by Gwen")
    change(Cast(start=False), unlisted=True)
    assert heard("site") == []


def test_an_unlisted_game_goes_only_to_its_own_and_without_its_invitation(hooked, heard):
    change(hooked, unlisted=True, invitation="open-sesame")
    seating.ask_to_leave(hooked.move("Cat"), confirmed=True)
    game_clock.call_draw(hooked.move("Gwen"))
    assert not Announcement.objects.filter(webhook__game=None)
    own = "\n".join(heard())
    assert "The game is over" in own
    assert "sesame" not in own


def test_a_practice_game_goes_nowhere(hooked, heard):
    change(hooked, practice=True)
    hooked.vote("Ivy", "Ann")
    game_clock.call_draw(hooked.move("Gwen"))
    assert heard() == heard("site") == []


def test_a_turbo_is_left_out_of_the_sites(hooked, heard):
    change(hooked, turbo=True)
    game_clock.call_draw(hooked.move("Gwen"))
    assert heard("site") == []


def test_an_anonymous_game_names_only_its_aliases(discord, heard):
    cast = Cast(start=False)
    change(cast, anonymous=True)
    Webhook.objects.create(game=cast.game, address=discord.webhook("game"))
    cast.fill()
    cast.start()
    alias = cast.game.players.get(user__username="Ivy").name
    cast.vote(alias, "Ann")
    texts = heard()
    game_clock.end_phase(cast.move("Gwen"))
    said = "\n".join(texts + heard())
    assert f"**{alias}** (1)" in said
    assert not {*NAMES} & {*re.findall(r"\w+", said)}


def test_users_text_stays_text_and_pings_nobody(hooked, discord):
    change(hooked, title="@everyone <@&1> [a](https://b.example) ||c|| **d** `e` \\")
    game_clock.pause(hooked.move("Gwen"))
    courier.deliver()
    (message,) = discord.channels["game"]
    assert message["content"].splitlines()[0] == (
        r"**\@everyone \<\@&1\> \[a\](https\:\/\/b.example) \|\|c\|\| \*\*d\*\* \`e\` \\**"
    )
    assert message["allowed_mentions"] == {"parse": []}
    assert discord.pings == []


@pytest.mark.parametrize("text", ["# a", "-# a", "> a", "- a", "1. a", "a\n# b", "discord.gg/a"])
def test_text_starts_no_heading_list_quote_or_invite(text):
    shown = markdown.plain(text)
    assert not re.search(r"^(#|-|>|\d+\. )|\n|gg/", shown)
    assert shown.replace("\\", "") == text.replace("\n", " ")


def test_a_hosts_story_stays_on_the_site():
    story = Line("[spoiler]Hush[/spoiler]", scene=Scene())
    assert messages.notice("Dawn", [story, Line("Nobody died.")], None) == "**Dawn**\nNobody died."


def test_a_hundred_long_names_fit_and_the_flip_is_kept(hooked):
    names = [f"{'_😀' * 13}{number}" for number in range(100)]
    wagons = [WagonRow(name, [name], 1) for name in names]
    flip = Line("Ivy is dead.")
    dusk = messages.notice("Dusk", [Line("Closed.", wagons=wagons), flip], hooked.due_at)
    dawn = messages.notice("Dawn", [Line(f"{name} is dead.") for name in names], hooked.due_at)
    assert flip.text in dusk
    game = Game(title="_" * 80, slug="s" * 70)
    for text in (dusk, dawn):
        row = Announcement(game=game, webhook=Webhook(), text=text, number=99999)
        assert "…\n" in text
        assert "Deadline" in text
        assert markdown.length(messages.compose(row)) <= markdown.LONGEST
