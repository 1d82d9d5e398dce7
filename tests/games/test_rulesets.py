"""What the site adds to the engine for rounds, secret ballots and the city's modifications."""

import re

import pytest

from games.core.refusals import QuestionError, RefusedError
from games.models import Game, Setup, Vote
from games.play.clock import clock
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import posting, vote_button
from rules_engine import rulesets
from tests.support.cast import Cast, client_for, plain, user

pytestmark = pytest.mark.both_databases

GHOSTS = ["killer", "doctor", *["townsperson"] * 4]
CITY = ["mafia", "commissar", *["citizen"] * 5]


def ballot(cast, name, target):
    return vote_button.vote(cast.move(name), str(cast.seat(target)), confirmed=True)


@pytest.fixture
def ghosts(db):
    return Cast(GHOSTS, "ghosts")


def test_a_secret_ballot_makes_no_post_and_shows_only_to_voter_and_host(ghosts):
    before = ghosts.text(None)
    ballot(ghosts, "Cat", "Ann")
    assert ghosts.text(None).split("Votes")[1:] == before.split("Votes")[1:]
    assert (len(ghosts.posts()), Vote.objects.count()) == (1, 0)
    assert "You are voting for Ann" in ghosts.text("Cat")
    assert "Ann 1 Cat" in ghosts.text("Gwen")


def test_a_typed_vote_is_refused_alike_for_all_while_ballots_are_secret(ghosts):
    for name in ("Ann", "Cat"):
        with pytest.raises(RefusedError, match="This vote is secret"):
            ghosts.say(name, "/vote Dan")


def test_a_ghost_posts_and_votes_until_sitting_out_shows_the_killer(ghosts):
    ghosts.act("Ann", "gang_kill", "Cat")
    ghosts.reach_deadline()
    ghosts.say("Cat", "Boo")
    ballot(ghosts, "Cat", "Dan")
    assert "Ann Killer" not in ghosts.text("Cat")
    ghosts.act("Cat", "sit_out")
    assert "Ann Killer" in ghosts.text("Cat")
    assert "Ann Killer" not in ghosts.text("Dan")
    with pytest.raises(RefusedError, match="sitting out"):
        ghosts.say("Cat", "It is Ann")


def test_the_host_gets_a_draft_of_the_rounds_story_to_edit(ghosts):
    assert ghosts.get("Gwen", "host/story/").status_code == 404
    ballot(ghosts, "Cat", "Dan")
    ghosts.act("Ann", "gang_kill", "Eve")
    ghosts.reach_deadline()
    assert "Tell the story of Round 1" in plain(client_for("Gwen").get("/"))
    draft = ghosts.get("Gwen", "host/story/").context["form"]["text"].value()
    assert [name for name in ghosts.names if name in draft] == ["Dan", "Eve"]
    ghosts.send("Gwen", "host/story/", text="It rained.")
    assert ghosts.posts()[-1].source == "It rained."
    assert "Tell the story" not in ghosts.text("Gwen", "host/")


def test_one_click_starts_one_rematch_with_the_same_players(ghosts):
    assert "once the game is over" in plain(ghosts.send("Gwen", "host/rematch/"))
    ballot(ghosts, "Cat", "Ann")
    ghosts.reach_deadline()
    for _ in range(2):
        assert "The game begins with Round 1" in plain(
            ghosts.send("Gwen", "host/rematch/", key="k")
        )
    again = Game.objects.exclude(pk=ghosts.id).get()
    assert (again.title, again.slug) == ("The Inn, game 2", "the-inn-2")
    assert [player.name for player in again.players.all()] == ghosts.names
    assert again.state["state"]["seed"] != ghosts.state.seed


def test_the_final_vote_stays_sealed_until_it_closes(db):
    cast = Cast(CITY, "city", opening="day")
    cast.vote("Ann", "Bob")
    cast.reach_deadline()
    assert "The preliminary vote has closed. Ann (1) Bob" in cast.text(None)
    with pytest.raises(QuestionError, match="cannot be changed"):
        vote_button.vote(cast.move("Cat"), "3")
    ballot(cast, "Cat", "Dan")
    assert "Dan (1)" not in cast.text(None)
    cast.reach_deadline()
    assert "Dan (1) Cat" in cast.text(None)


def test_a_vote_meant_for_the_election_does_not_eliminate(db):
    cast = Cast(CITY, "city", opening="day", mayor=True, two_votes=False)
    cast.vote("Bob", "Cat")
    late = cast.move("Dan")
    cast.reach_deadline()
    with pytest.raises(RefusedError, match="that vote has closed"):
        posting.post(late, "thread", "/vote Bob")
    cast.vote("Ann", "Bob")
    page = cast.text(None)
    assert "Bob mayor" in page
    assert "Ann 2 Bob" in page


def test_a_hammer_warning_does_not_give_away_a_muted_player(db):
    cast = Cast(["mafia", "maniac", *["townsperson"] * 4], "tabletop", opening="night")
    cast.act("Bob", "mute", "Cat")
    cast.reach_deadline()
    cast.vote("Dan", "Ann", "Bob")
    asked = client_for("Eve").post(f"{cast.url}rooms/thread/verdict/", {"text": "/vote Dan"})
    assert plain(asked) == "This votes for Dan."
    assert "muted" in cast.text("Cat")
    assert "muted" not in cast.text("Eve")


@pytest.mark.parametrize(
    "text",
    [
        "help",
        "/vote Ann is the maniac",
        "/claim strangled",
        "[b]Unvote: it is Hal[/b]",
        "[👀](https://example.org/ann)",
        "> hi",
        "7. 👀",
        "- 7) 👀",
        "[ol][*]👀[/ol]",
        "```Hal\n👀\n```",
        "[color=Hal did it]👀[/color]",
        "[table by=Hal][td]👀[/table]",
    ],
)
def test_a_strangled_player_posts_only_emoji_and_votes(db, text):
    cast = Cast([*CITY, "maniac"], "city", opening="night", maniac_strangles=True)
    cast.act("Hal", "strangle", "Cat")
    cast.reach_deadline()
    with pytest.raises(RefusedError, match="only emoji"):
        cast.say("Cat", text)
    cast.say("Cat", "😱👉 [center]:eyes:[/center]\n/vote Hal")
    assert cast.votes == {"Cat": "Hal"}


def test_the_dead_get_one_last_post_and_a_name_in_blood(db):
    cast = Cast(CITY, "city", opening="night", last_post=True, name_in_blood=True)
    cast.act("Ann", "gang_kill", "Cat")
    cast.reach_deadline()
    assert "This is your last post" in cast.text("Cat")
    cast.say("Cat", "Avenge me")
    with pytest.raises(RefusedError, match="The dead cannot post"):
        cast.say("Cat", "And another thing")
    cast.act("Cat", "name_in_blood", "Ann")
    assert "Cat left a name in blood: Ann." in cast.text(None)


def test_posting_keeps_a_player_from_autokill(db):
    cast = Cast(CITY, "city", opening="day", two_votes=False, autokill_days=1)
    for name in cast.names[:-1]:
        cast.say(name, "Here")
    cast.reach_deadline()
    assert cast.dead == ["Gus"]


def test_blind_mafia_see_only_their_own_order(db):
    cast = Cast(["mafia", *CITY], "city", opening="night", blind_mafia=True)
    cast.act("Ann", "gang_kill", "Eve")
    assert "Standing order: Eve" in cast.text("Ann")
    assert "carried by" not in cast.text("Bob")
    with pytest.raises(RefusedError, match="closed"):
        cast.say("Ann", "Eve!", "mafia")


def test_a_divided_gang_is_told_that_nobody_will_be_attacked(db):
    cast = Cast(["mafia", *CITY], "city", opening="night")
    cast.act("Ann", "gang_kill", "Eve")
    cast.act("Bob", "gang_kill", "Fay")
    assert "nobody is attacked" in cast.text("Ann")


def test_with_no_leader_the_creator_plays_and_sees_no_secret(db):
    names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gwen"]
    cast = Cast(CITY, "city", names, opening="night", leaderless=True)
    cast.act("Ann", "gang_kill", "Cat")
    assert not cast.game.spoiled.exists()
    for path in ("", "host/", "live/?tab=host"):
        assert not re.search("Commissar|carried by", cast.get("Gwen", path).content.decode())
    for room in ("mafia", "host-1"):
        assert cast.get("Gwen", f"rooms/{room}/").status_code == 404
    for action in (clock.end_phase, clock.call_draw, lambda move: clock.extend(move, -1)):
        with pytest.raises(RefusedError, match="You are playing"):
            action(cast.move("Gwen"))
    with pytest.raises(RefusedError, match="locked at night"):
        cast.say("Gwen", "As your host...")


def test_a_creator_who_has_joined_cannot_take_the_hosts_view_back(db):
    cast = Cast(CITY, "city", start=False, leaderless=True)
    signups.join(cast.move("Gwen"))
    with pytest.raises(RefusedError, match="Leave first"):
        hosting.change_rules(cast.move("Gwen"), {"leaderless": False})
    assert not cast.game.hosts.get().sees_secrets


def test_a_secret_role_list_hides_the_setup_until_the_end(db):
    plan = hosting.Plan(
        "Hush", Setup.objects.get(slug="classic-9"), options={"role_list": "secret"}
    )
    url = hosting.create_game(user("Gwen"), plan).get_absolute_url()
    for path in ("/", url, f"{url}rules/"):
        assert not re.search("Classic 9|Vigilante|an alien", plain(client_for("Ann").get(path)))
    assert "Vigilante" in plain(client_for("Gwen").get(f"{url}rules/"))


def save_rules(cast, **changes):
    form = cast.get("Gwen", "host/rules/").context["form"]
    shown = {field.name: field.value() for field in form} | changes
    sent = {name: value for name, value in shown.items() if not (value is None or value is False)}
    return cast.send("Gwen", "host/rules/", **sent)


def test_saving_the_rules_unchanged_changes_nothing(db):
    cast = Cast(start=False, day_hours=30)
    before = (cast.game.setup, cast.game.options)
    assert "are saved" in plain(save_rules(cast))
    assert (cast.game.setup, cast.game.options) == before


def test_a_host_changes_a_rule_and_borrows_a_role(db):
    cast = Cast(start=False)
    save_rules(cast, flip="none", **{"role_tabletop.priest": 1})
    assert (cast.game.seats, cast.game.options) == (10, {"flip": "none"})
    assert "Announcing LyLo tells" in cast.text("Gwen", "host/")
    cast.send("Gwen", "host/change/", title="Renamed", setup="own line-up", day_hours="10")
    rules = cast.text(None, "rules/")
    for fact in ("Renamed", "Priest", "A death shows nothing", "Days last 10 hours"):
        assert fact in rules


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"half_voice": True}, "never applies if the mafia win at parity"),
        ({"role_mafia_goon": 9}, "would have won before the game began"),
        ({"night_order": "inspect, block"}, "must come after it"),
        ({"night_order": "lunch"}, "Use these words"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_when_it_is_saved(db, changes, reason):
    cast = Cast(start=False)
    response = save_rules(cast, tiebreak_hours=7, **changes)
    assert reason in plain(response)
    assert response.context["form"]["tiebreak_hours"].value() == "7"
    assert cast.game.options == {}


@pytest.mark.parametrize("ruleset", rulesets().values(), ids=lambda ruleset: ruleset.id)
def test_every_ruleset_and_role_has_a_public_page(db, client, ruleset):
    assert ruleset.name in plain(client.get("/rules/"))
    page = client.get(f"/rules/{ruleset.id}/").content.decode()
    for role_id, role in ruleset.roles.items():
        assert f'href="/rules/{ruleset.id}/{role_id}/"' in page
        assert role.name in plain(client.get(f"/rules/{ruleset.id}/{role_id}/"))
    assert client.get(f"/rules/{ruleset.id}/wizard/").status_code == 404
