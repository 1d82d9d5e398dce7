import pytest

from games.core.refusals import QuestionError, RefusedError
from games.models import Vote
from games.play.thread import vote_button
from tests.support.cast import MODERN, TOWN, Cast, client_for, plain, user
from tests.support.people import NAMES


def test_a_vote_is_stored_with_its_post_seat_and_holder(day):
    post = day.say("Cat", "I am sure.\n/vote bob").post
    vote = Vote.objects.get()
    assert (vote.post_number, vote.player.name, vote.target.name) == (post.number, "Cat", "Bob")
    assert vote.holder == user("Cat")
    assert post.counted == "Vote: Bob"
    assert "1 of 5 on Bob" in day.text(None)


def test_an_unvote_and_a_vote_in_one_post_leave_the_vote(day):
    day.vote("Ann", "Cat")
    day.say("Cat", "/unvote\n/vote Bob")
    assert day.votes == {"Cat": "Bob"}


def test_only_the_last_vote_in_a_post_can_hammer(day):
    day.vote("Ann", "Bob", "Cat", "Dan", "Eve")
    day.say("Fay", "/vote Ann\n/vote Bob")
    assert (day.phase, day.votes["Fay"]) == ("Day 1", "Bob")


def test_a_quoted_vote_never_counts(day):
    day.say("Cat", "> /vote Bob\n\nWhy?")
    assert day.votes == {}


def test_a_vote_in_the_mafia_chat_has_no_effect(day):
    posted = day.say("Ann", "/vote Cat", "mafia")
    assert day.votes == {}
    assert posted.notes


def test_an_ambiguous_name_is_a_question_and_the_old_vote_stands(db):
    cast = Cast(MODERN[:7], names=["Ann", "Anna", "Annabel", "Dan", "Eve", "Fay", "Gus"])
    cast.vote("Ann", "Dan")
    response = cast.send("Dan", text="Hm. /vote An")
    assert "Vote for Ann Vote for Anna Vote for Annabel" in plain(response)
    assert "Hm. /vote An</textarea>" in response.content.decode()
    assert cast.votes == {"Dan": "Ann"}
    asked = response.context["asked_about"]
    cast.send("Dan", text="No: /vote Eve", choice="2", asked_about=asked)
    assert cast.votes == {"Dan": "Eve"}, "an answer holds only for the text that was asked about"
    cast.send("Dan", text="Hm. /vote An", choice="2", asked_about=asked)
    assert cast.votes == {"Dan": "Annabel"}


@pytest.mark.parametrize("typed", ["Gwen", "Ivy", "Nobody-we-know"])
def test_a_vote_for_the_host_the_dead_or_a_stranger_posts_nothing(day, typed):
    day.vote("Ivy", "Ann")
    day.reach_deadline()
    day.act("Ann", "gang_kill", "Hal")
    day.reach_deadline()
    before = len(day.posts())
    with pytest.raises(QuestionError):
        day.say("Cat", f"/vote {typed}")
    assert (len(day.posts()), day.votes) == (before, {})


def test_a_loose_name_is_confirmed_before_it_hammers(db):
    cast = Cast(["mafia_goon", *[TOWN] * 4], names=["Marlow", "Bob", "Cat", "Dan", "Eve"])
    cast.vote("marl", "Bob", "Cat")
    with pytest.raises(QuestionError, match="hammer"):
        cast.vote("marl", "Dan")
    cast.say("Dan", "/vote marl", choice="0")
    assert cast.phase == "over"


def test_the_button_makes_the_same_post_and_asks_before_a_hammer(day):
    for name in ("Bob", "Cat", "Dan", "Eve"):
        day.send(name, "vote/", choice="0")
    assert day.posts()[-1].source == "/vote Ann"
    assert "This vote is the hammer" in plain(day.send("Fay", "vote/", choice="0"))
    assert day.phase == "Day 1"
    page = plain(day.send("Fay", "vote/", choice="0", confirmed="yes"))
    assert "Dusk: Night 1 begins" in page
    assert "Ann is dead. Mafia Goon" in page


@pytest.mark.parametrize("choice", ["", "x", "-1", "99", "9" * 5000, "²"])
def test_a_vote_button_with_a_bad_value_changes_nothing(day, choice):
    assert 'class="notice error"' in day.send("Cat", "vote/", choice=choice).content.decode()
    assert day.votes == {}


def test_a_repeated_vote_counts_once_and_says_so(day):
    day.vote("Ann", "Cat")
    with pytest.raises(RefusedError, match="already voting for Ann"):
        day.vote("Ann", "Cat")
    assert day.say("Cat", "I mean it.\n/vote Ann").notes == ("You are already voting for Ann.",)
    assert Vote.objects.count() == 1


def test_the_most_votes_decide_at_the_deadline(day):
    day.vote("Ann", "Cat", "Dan")
    day.vote("no lynch", "Eve")
    day.reach_deadline()
    assert day.dead == ["Ann"]
    assert "Ann (2) Cat, Dan No elimination (1) Eve" in day.text(None)


def test_a_random_tiebreak_is_announced_as_one(day):
    day.vote("Ann", "Cat")
    day.vote("Dan", "Eve")
    day.reach_deadline()
    assert day.dead in (["Ann"], ["Dan"])
    assert "The tie between Ann and Dan was broken at random." in day.text(None)


def test_lylo_is_announced_and_locks_a_vote_with_its_post(db):
    cast = Cast(MODERN[:5])
    assert "LyLo" in cast.text(None)
    assert "cannot be changed" in plain(cast.send("Cat", "vote/", choice="0"))
    cast.vote("Ann", "Cat")
    response = cast.send("Cat", text="Wait! /vote Bob")
    assert "Votes are locked" in plain(response)
    assert "Wait! /vote Bob</textarea>" in response.content.decode()
    assert cast.votes == {"Cat": "Ann"}
    assert cast.posts()[-1].source == "/vote Ann"


def test_the_last_to_die_breaks_a_tie_without_being_named(classic_day):
    cast = classic_day
    cast.vote("Ann", "Dan")
    cast.vote("Dan", "Ann")
    cast.reach_deadline()
    assert "The day is extended" in cast.text(None)
    cast.reach_deadline()
    assert "Break the tie" in cast.text("Gus")
    assert "Break the tie" not in cast.text("Dan")
    with pytest.raises(RefusedError, match="Voting has closed"):
        cast.vote("Ann", "Cat")
    with pytest.raises(QuestionError):
        vote_button.vote(cast.move("Gus"), "0")
    before = len(cast.posts())
    vote_button.vote(cast.move("Gus"), "0", confirmed=True)
    assert cast.dead == ["Gus", "Ann"]
    (notice,) = cast.posts()[before:]
    assert "Gus" not in notice.html
    assert "Bob is now the Mafia Don." in cast.text("Bob", "rooms/host-2/")


def test_a_bomb_clears_votes_and_the_majority_shown_is_the_one_applied(db):
    roles = ["mafia_don", "terrorist", *["innocent"] * 7]
    cast = Cast(roles, "classic", opening="day", hammer=True)
    cast.vote("Cat", "Ann", "Dan", "Eve")
    cast.act("Bob", "bomb", "Cat")
    assert cast.votes == {}
    assert "4 to hammer" in cast.text(None)
    cast.vote("Ivy", "Ann", "Dan", "Eve", "Fay")
    assert cast.phase == "Night 1"


@pytest.mark.parametrize(
    "text", ["I will not /vote Ann yet", "I will not /vote Ann", "Do not /unvote"]
)
def test_a_command_inside_a_sentence_asks_and_can_be_declined(day, text):
    day.vote("Bob", "Cat")
    with pytest.raises(QuestionError) as asked:
        day.say("Cat", text)
    assert asked.value.choices[-1] == ("none", "Post without voting")
    assert "command" not in day.say("Cat", text, choice="none").post.html
    assert day.votes == {"Cat": "Bob"}


@pytest.mark.parametrize("text", ["Fine. /vote Ann", "so **/vote Ann**", "/unvote and /vote Ann"])
def test_a_command_that_stands_apart_counts_at_once(day, text):
    day.say("Cat", text)
    assert day.votes == {"Cat": "Ann"}


def test_a_repeated_vote_that_gives_a_reason_is_still_posted(day):
    day.vote("Ann", "Cat")
    assert day.say("Cat", "/vote Ann because of that last post").post.number == 3


@pytest.mark.parametrize(
    "text",
    [
        "VOTE Ann",
        "/vtoe Ann",
        "\\vote Ann",
        "/Vote：Ann",
        "!vote ann",
        "Done. VOTE: Ann",
        "<b>Vote: Ann</b>",
        "[b]Lynch Ann[/b]",
    ],
)
def test_a_near_miss_is_asked_about(day, text):
    with pytest.raises(QuestionError, match="Do you mean to vote for Ann"):
        day.say("Cat", text)
    assert day.votes == {}


def test_a_question_can_be_reloaded_until_it_is_answered(day):
    client = client_for("Eve")
    form = {"ability": "reveal", "phase": day.game.turn}
    question = client.post(f"{day.url}act/", form).url
    assert "Are you sure?" in plain(client.get(question))
    client.post(f"{day.url}act/", {**form, "confirmed": "yes"})
    assert client.get(question).url == day.url


def test_names_with_spaces_accents_and_punctuation_are_voted_as_typed(db):
    cast = Cast(["mafia_goon", *[TOWN] * 12], names=NAMES, tally_every=0)
    for name in NAMES:
        assert cast.say("Pike", f"/vote {name}").post.counted == f"Vote: {name}"
