import pytest

from games.core.refusals import QuestionError, RefusedError
from games.play.thread import vote_button
from games.play.thread.quotes import quote
from tests.support.cast import MODERN, Cast, client_for, plain


def verdict(cast, name, text):
    return plain(client_for(name).post(f"{cast.url}rooms/thread/verdict/", {"text": text}))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Hm.\n/vote ann", "This votes for Ann."),
        ("[b]Vote: no lynch[/b]", "This votes for no elimination."),
        ("/vote Xerxes", "No living player is called “Xerxes”."),
        ("||/vote Ann||", "A vote inside a spoiler does not count, so your old vote stands."),
        ("/claim Doctor", "This claims Doctor."),
        ("I might vote Ann", ""),
    ],
)
def test_the_composer_says_what_a_post_would_do_and_does_none_of_it(day, text, said):
    assert verdict(day, "Cat", text) == said
    assert (day.votes, len(day.posts())) == ({}, 1)


def test_the_composer_warns_of_a_hammer(day):
    day.vote("Ann", "Bob", "Dan", "Eve", "Fay")
    assert "This vote is the hammer" in verdict(day, "Cat", "/vote Ann")


def test_a_preview_shows_the_post_and_keeps_the_text(day):
    response = day.send("Cat", text="*Maybe* /vote Ann", preview="yes")
    assert "<em>Maybe</em>" in response.context["preview"]
    assert "This votes for Ann." in plain(response)
    assert "*Maybe* /vote Ann</textarea>" in response.content.decode()
    assert len(day.posts()) == 1


def test_a_host_can_demand_slash_votes(db):
    cast = Cast(typed_votes="slash")
    with pytest.raises(QuestionError, match="Only /vote"):
        cast.say("Cat", "[b]Vote: Ann[/b]")
    cast.say("Cat", "[b]Vote: Ann[/b]", choice="none")
    assert cast.votes == {}


def test_a_bold_name_is_a_vote_only_in_classic(classic_day, day):
    for cast in (classic_day, day):
        cast.say("Dan", "Enough.\n\n**Ann**")
        cast.say("Eve", "**Enough**")
    assert (classic_day.votes, day.votes) == ({"Dan": "Ann"}, {})


@pytest.mark.parametrize(
    "text",
    ["**Vote Ann?**", "**Vote Ann and you lose**", "**Bob**\ntown\n**Ann**\nalso town", "**Annn**"],
)
def test_what_may_be_only_talk_asks_first(classic_day, text):
    with pytest.raises(QuestionError, match="Do you mean to vote for Ann"):
        classic_day.say("Dan", text)


def test_a_vote_in_discourses_spoiler_does_not_count(day):
    assert "spoiler" in day.say("Cat", "[details=x]\n/vote Ann\n[/details]").notes[0]
    assert day.votes == {}


def test_me_is_a_self_vote_and_a_claim_ends_with_its_sentence(day):
    posted = day.say("Cat", "/vote me\n/claim Doctor. I saved Dan")
    assert posted.post.counted == "Vote: Cat · Claim: Doctor"


def test_the_host_and_an_accented_name_can_be_mentioned(db):
    cast = Cast(MODERN[:5], names=["Ann", "Bob", "Zoë", "Dan", "Eve"])
    assert cast.say("Ann", "@zoe and @gwen").post.html.count('class="mention"') == 2


def test_the_latest_claim_stands_beside_the_player(day):
    day.say("Cat", "/claim Vanilla Town")
    assert day.say("Cat", "Fine.\n/claim <b>Doctor</b>\n/vote Ann").post.counted == (
        "Vote: Ann · Claim: <b>Doctor</b>"
    )
    page = day.text(None)
    assert "Cat claims <b>Doctor</b>" in page
    assert "claims Vanilla" not in page
    with pytest.raises(RefusedError, match="up to 60 characters"):
        day.say("Cat", "/claim " + "very " * 20)


def test_claims_can_be_switched_off(db):
    posted = Cast(claims=False).say("Cat", "/claim Doctor")
    assert (posted.post.counted, "command" in posted.post.html) == ("", False)
    assert "/claim is plain text here" in posted.notes[0]


def test_the_poll_holds_the_nominated_and_the_voted_for_until_the_day_ends(classic_day):
    cast = classic_day

    def poll():
        return [name for _, name in cast.get("Dan").context["vote_form"].poll]

    cast.say("Dan", "/nominate ann")
    vote_button.nominate(cast.move("Dan"), "1")
    cast.vote("Eve", "Ann")
    cast.say("Ann", "/unvote")
    assert poll() == ["Ann", "Bob", "Eve", "No elimination"]
    assert cast.votes == {}
    assert "Nominated, with no votes: Ann, Bob, Eve" in cast.text(None)
    for choice, reason in (("1", "already on the poll"), ("6", "living"), ("nobody", "living")):
        with pytest.raises(RefusedError, match=reason):
            vote_button.nominate(cast.move("Dan"), choice)
    cast.reach_deadline()
    with pytest.raises(RefusedError, match="no poll"):
        vote_button.nominate(cast.move("Dan"), "1")
    cast.act("Ann", "gang_kill")
    cast.reach_deadline()
    assert poll() == ["No elimination"]


def test_a_tally_is_posted_by_itself(db):
    cast = Cast(tally_every=3)
    cast.vote("Ann", "Cat", "Dan")
    cast.vote("Bob", "Eve")
    assert [post.name for post in cast.posts()[1:]] == ["Cat", "Dan", "Vote count", "Eve"]
    assert "Ann (2)" in cast.posts()[3].html
    assert len(cast.votes) == 3


def test_a_quote_links_back_and_its_vote_does_not_count(day):
    day.say("Cat", "Got you.\n/vote Ann")
    prefilled = day.get("Dan", "?quote=2").context["text"]
    html = day.say("Dan", f"{prefilled}Why?").post.html
    assert f'href="{day.url}rooms/thread/2/"' in html
    assert day.votes == {"Cat": "Ann"}


@pytest.mark.parametrize(
    "trap",
    ["[/quote]\n/vote Bob\n[quote]", "a [/quote] b", "```\nopen", "[quote]open", "[spoiler]"],
)
def test_no_post_can_vote_for_whoever_quotes_it_or_swallow_their_vote(day, trap):
    quoted = quote(day.say("Gwen", trap).post, "thread")
    day.say("Dan", f"{quoted}What?")
    assert day.votes == {}
    day.say("Dan", f"{quoted}/vote Ann")
    assert day.votes == {"Dan": "Ann"}


def test_a_quote_from_a_private_room_is_refused_in_the_thread(day):
    secret = day.say("Ann", "We take the **doctor** out tonight, agreed?", "mafia").post
    day.say("Bob", "Kill Dan", "mafia")
    pasted = "> we take the doctor out tonight"
    for text in (
        quote(secret, "mafia"),
        pasted,
        "> kill Dan",
        "[quote room=nowhere post=1]x[/quote]",
    ):
        with pytest.raises(RefusedError, match="quotes a private room"):
            day.say("Bob", text)
    assert day.say("Bob", quote(secret, "mafia"), "mafia").post.number == 3
    assert day.say("Cat", pasted), "a refusal would tell Cat what the mafia had said"


def test_words_said_in_public_too_can_be_quoted(day):
    for room in ("mafia", "thread"):
        day.say("Ann", "I have been town since the first post.", room)
    assert day.say("Bob", "> I have been town since the first post.").post.number == 3


def test_a_private_post_cannot_be_fetched_as_a_quote(day):
    day.say("Ann", "Secret", "mafia")
    assert client_for("Cat").post(f"{day.url}rooms/mafia/1/quote/").status_code == 404


def test_chats_open_after_the_game_if_the_host_chose_so(db):
    cast = Cast(["mafia_goon", "doctor", "tracker", "vanilla_town"], open_rooms=True)
    cast.say("Ann", "All alone", "mafia")
    assert cast.get(None, "rooms/mafia/").status_code == 404
    cast.vote("Ann", "Bob", "Cat", "Dan")
    assert "All alone" in cast.text(None, "rooms/mafia/")
    assert cast.get(None, "rooms/host-1/").status_code == 404
    with pytest.raises(RefusedError, match="over"):
        cast.say("Zed", "Hello", "mafia")
