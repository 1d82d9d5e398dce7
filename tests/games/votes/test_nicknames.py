import pytest

from games.core.refusals import QuestionError, RefusedError
from games.models import Game
from games.play.seats import seating
from games.play.votes import nicknames
from tests.support.cast import MODERN, TOWN, Cast, plain, user

NAMES = ["Anna", "Annabel", "Badger", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]


@pytest.fixture
def table(db):
    return Cast(MODERN, names=NAMES)


def give(cast, by, seat, nickname):
    nicknames.give(cast.move(by), cast.seat(seat), nickname)


def asked(cast, voter, text):
    with pytest.raises(QuestionError) as question:
        cast.say(voter, text)
    return question.value


def kill(cast, name):
    cast.vote(name, "Anna", "Badger", "Eve", "Fay", "Gus")
    cast.act("Anna", "gang_kill", "Hal")
    cast.reach_deadline()
    assert (cast.phase, cast.dead[0]) == ("Day 2", name)


def replace(cast, name, newcomer):
    user(newcomer)
    seating.seat_directly(cast.move("Gwen"), cast.seat(name), newcomer, confirmed=True)
    cast.names[cast.seat(name)] = newcomer


def test_a_nickname_from_the_host_is_announced_and_counts_at_once(table):
    give(table, "Gwen", "Badger", "Ziggy")
    assert "now means Badger" in table.posts()[-1].html
    table.say("Dan", "/vote ziggy for lurking")
    assert table.votes == {"Dan": "Badger"}


def test_a_player_cannot_take_votes_by_choosing_what_the_table_calls_another(table):
    give(table, "Ivy", "Ivy", "Ziggy")
    question = asked(table, "Dan", "/vote Ziggy")
    assert "Ivy goes by “Ziggy”" in str(question)
    assert [label for _, label in question.choices[:2]] == ["Vote for Ivy", "Vote for Anna"]
    table.say("Dan", "/vote Ziggy", choice="2")
    give(table, "Gwen", "Ivy", "Ziggy")
    table.say("Dan", "/unvote")
    table.vote("Ziggy", "Dan", "Eve")
    assert table.votes == {"Dan": "Badger", "Eve": "Ivy"}


@pytest.mark.parametrize("by", ["Gwen", "Ivy"])
def test_a_nickname_cannot_read_as_anyone_or_anything_else(table, by):
    give(table, "Gwen", "Dan", "Ziggy")
    others = ["badger", "Badg", "Bagder", "An", "evil Dan", "Gwen", "Ziggy", "Zigy", "\u0415ve"]
    for nickname in [*others, "no lynch", "unvote", "him", "the lurker", "x", "<b>", "z" * 21]:
        with pytest.raises(RefusedError):
            give(table, by, "Ivy", nickname)


def test_a_player_changes_only_the_nicknames_that_they_chose(table):
    give(table, "Gwen", "Ivy", "Ziggy")
    with pytest.raises(RefusedError, match="only your own"):
        give(table, "Dan", "Ivy", "Sprout")
    with pytest.raises(RefusedError, match="only the host"):
        nicknames.remove(table.move("Ivy"), 8, "Ziggy")
    for nickname in ("Sprout", "Creeper", "Leaf"):
        give(table, "Ivy", "Ivy", nickname)
    with pytest.raises(RefusedError, match="at most"):
        give(table, "Ivy", "Ivy", "Tendril")
    nicknames.remove(table.move("Gwen"), 8, "Leaf")
    give(table, "Ivy", "Ivy", "Tendril")


def test_a_nickname_is_no_way_to_speak_at_night_or_when_dead(table):
    table.vote("Ivy", *NAMES[:5])
    with pytest.raises(RefusedError, match="while you can speak"):
        give(table, "Dan", "Dan", "Cop here")
    table.reach_deadline()
    with pytest.raises(RefusedError, match="while you can speak"):
        give(table, "Ivy", "Ivy", "Avenge me")


def test_in_an_anonymous_game_only_the_host_gives_nicknames(table):
    Game.objects.update(anonymous=True)
    table.game.players.filter(name="Dan").update(name="Mask")
    with pytest.raises(RefusedError, match="only the host"):
        give(table, "Ivy", "Ivy", "Ziggy")
    give(table, "Gwen", "Ivy", "Dan")  # A refusal would tell the host who is playing.
    assert table.game.players.get(name="Ivy").nicknames == [["Dan", True]]


def test_a_newcomer_s_name_beats_nicknames_and_answers(table):
    give(table, "Gwen", "Badger", "Ziggy")
    give(table, "Gwen", "Ivy", "Sprout")
    table.say("Dan", "/vote An", choice="0")
    replace(table, "Ivy", "Ziggy77")
    replace(table, "Hal", "Andy")
    table.vote("Ziggy", "Eve")
    table.vote("Sprout", "Fay")
    assert table.votes == {"Dan": "Anna", "Eve": "Ziggy77", "Fay": "Ziggy77"}
    assert table.game.players.get(name="Badger").nicknames == []
    assert "7" in dict(asked(table, "Dan", "/vote An").choices)


def test_an_answer_holds_for_the_rest_of_the_game_and_for_that_voter_alone(table):
    posted = table.say("Dan", "/vote An because of that", choice="1")
    assert posted.notes == ("From now on, your votes for “An” mean Annabel.",)
    kill(table, "Ivy")
    table.vote("an", "Dan")
    assert table.votes == {"Dan": "Annabel"}
    asked(table, "Eve", "/vote An")
    nicknames.forget(table.move("Dan"), "An")
    asked(table, "Dan", "/vote An")


def test_an_answer_does_not_pass_to_the_seat_s_next_holder(table):
    table.say("Dan", "/vote Ziggy", choice="2")
    replace(table, "Dan", "Kit")
    asked(table, "Kit", "/vote Ziggy")


def test_a_name_that_meant_someone_now_dead_is_asked_about_again(table):
    give(table, "Gwen", "Annabel", "Belle Epoque")
    table.say("Dan", "/vote An", choice="1")
    table.say("Dan", "/unvote")
    kill(table, "Annabel")
    assert "You meant Annabel by it before" in str(asked(table, "Dan", "/vote An"))
    assert "Annabel, who is dead" in str(asked(table, "Dan", "/vote Belle Epoque"))


@pytest.mark.parametrize("typed", ["him", "the lurker", "Gwen", "Dan or Eve"])
def test_an_answer_about_a_description_or_a_host_is_not_remembered(table, typed):
    table.say("Fay", f"/vote {typed}", choice="3")
    table.say("Fay", "/unvote")
    asked(table, "Fay", f"/vote {typed}")


def test_keeping_to_a_clear_vote_is_no_answer_about_a_later_name(table):
    assert table.say("Fay", "/vote Dan\n#vote Ziggy", choice="3").notes == ()
    asked(table, "Fay", "/vote Ziggy")


def test_a_nickname_or_an_answer_never_hammers_unasked(db):
    cast = Cast(["mafia_goon", *[TOWN] * 6], names=NAMES)
    give(cast, "Gwen", "Anna", "Ziggy")
    cast.say("Dan", "/vote Sprout", choice="0")
    cast.say("Dan", "/unvote")
    cast.vote("Anna", "Eve", "Fay", "Gus")
    for typed in ("Ziggy", "Sprout"):
        assert "hammer" in str(asked(cast, "Dan", f"/vote {typed}"))


def test_nicknames_are_set_on_their_page_and_shown_to_everyone(table):
    refused = table.send("Ivy", "nicknames/", seat="8", nickname="Badg")
    assert "could be taken for Badger" in plain(refused)
    assert 'value="Badg"' in refused.content.decode()
    table.send("Ivy", "nicknames/", seat="8", nickname="Sprout")
    assert "also Sprout" in table.text(None)
    table.send("Gwen", "nicknames/remove/", seat="8", nickname="Sprout")
    assert "Sprout" not in table.text(None)


def test_only_the_voter_sees_their_answers(table):
    table.say("Dan", "/vote Ziggy", choice="2")
    assert "Ziggy means Badger" in table.text("Dan", "nicknames/")
    assert "Ziggy" not in table.text("Eve", "nicknames/") + table.text("Gwen", "nicknames/")
    assert table.get(None, "nicknames/").status_code == 404
    table.send("Dan", "nicknames/forget/", typed="Ziggy")
    assert "Ziggy" not in table.text("Dan", "nicknames/")
