"""A reviewer reads a secret setup, and is spoiled for it."""

import pytest

from games.core.lock import Move
from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.models import Setup
from games.play.clock import clock
from games.play.seats import seating
from games.play.signups import admission, signups
from games.play.start import hosting, reviews
from tests.support.cast import TOWN, Cast, plain, setup_of, user

pytestmark = pytest.mark.django_db

ROLES = ["mafia_goon", "tracker", TOWN, TOWN]
OTHER = ["mafia_goon", "doctor", TOWN, TOWN]
SECRET = {"role_list": "secret"}


@pytest.fixture
def cast():
    cast = Cast(ROLES, start=False, **SECRET)
    reviews.invite(cast.move("Gwen"), user("Rex").username)
    return cast


def another(host, roles, name):
    source = f'name = "{name}"\nruleset = "modern"\nroles = {roles}'
    plan = hosting.Plan(f"Game of {name}", Setup(source=source), options=SECRET)
    return hosting.create_game(user(host), plan)


def test_a_reviewer_sees_nothing_before_accepting_and_loses_their_place_after(cast):
    signups.join(cast.move("Rex"))
    cast.send("Gwen", "review/", act="comment", text="Too *swingy*?")
    page = cast.text("Rex", "review/")
    assert "cannot be undone" in page
    assert "Tracker" not in page
    assert "swingy" not in page
    assert "Early" in plain(cast.send("Rex", "review/", act="comment", text="Early"))
    page = plain(cast.send("Rex", "review/", act="accept"))
    assert "1 × Tracker" in page
    assert "swingy" in page
    assert (cast.game.signups.count(), cast.game.review_comments.count()) == (0, 1)
    assert cast.get("Ann", "review/").status_code == 404


def test_declining_spoils_nobody(cast):
    cast.send("Rex", "review/", act="decline")
    assert signups.join(cast.move("Rex"))
    assert cast.get("Rex", "review/").status_code == 404


def test_a_removed_reviewer_still_cannot_play_be_a_backup_or_replace_in(cast):
    reviews.accept(cast.move("Rex"))
    reviews.withdraw(cast.move("Gwen"), "Rex")
    assert cast.get("Rex", "review/").status_code == 404
    for backup in (False, True):
        with pytest.raises(RefusedError, match="cannot hold a seat"):
            signups.join(cast.move("Rex"), backup=backup)
    cast.fill()
    cast.start()
    with pytest.raises(RefusedError, match="seen secrets"):
        seating.join_backups(cast.move("Rex"))


@pytest.mark.both_databases
def test_they_are_spoiled_wherever_that_host_uses_the_setup(cast):
    earlier, changed = another("Gwen", ROLES[::-1], "Renamed"), another("Gwen", OTHER, "Other")
    for game in (earlier, changed):
        signups.join(Move(game.pk, user("Rex")))
    reviews.accept(cast.move("Rex"))
    assert (earlier.signups.count(), changed.signups.count()) == (0, 1)
    hosting.cancel_game(cast.move("Gwen"))
    assert another("Gwen", OTHER, "Test").spoiled.get().user == user("Rex")
    plan = hosting.Plan(changed.title, setup_of(ROLES), options=SECRET)
    hosting.change_game(Move(changed.pk, user("Gwen")), plan)
    assert not changed.signups.exists()
    assert "off its list" in Note.objects.get(game=changed, user=user("Rex")).text


def test_a_guess_at_another_hosts_setup_is_never_confirmed(cast):
    theirs = another("Hal", ROLES, "Test")
    reviews.accept(cast.move("Rex"))
    assert signups.join(Move(theirs.pk, user("Rex")))


def test_a_changed_setup_is_not_shown_to_someone_who_is_playing_it(cast):
    running = another("Gwen", OTHER, "Other")
    for name in ("Rex", "Ann", "Bob", "Cat"):
        signups.join(Move(running.pk, user(name)))
    hosting.start_game(Move(running.pk, user("Gwen")))
    reviews.accept(cast.move("Rex"))
    hosting.change_rules(cast.move("Gwen"), SECRET, OTHER)
    page = plain(cast.send("Rex", "review/", act="accept"))
    assert "You hold a seat" in page
    assert "1 × Doctor" not in page


def test_comments_tell_the_others_without_their_words_and_outlast_the_game(cast):
    reviews.accept(cast.move("Rex"))
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(unlisted=True))
    cast.send("Rex", "review/", act="comment", text="<b>Drop</b> the tracker")
    assert Note.objects.filter(user=user("Gwen"), text="Rex commented on the setup.")
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules())
    cast.fill()
    cast.start()
    assert b"&lt;b&gt;Drop" in cast.get("Rex", "review/").content
    assert cast.get("Rex", "secrets/").status_code == 404
    clock.call_draw(cast.move("Gwen"))
    assert cast.get("Ann", "review/").status_code == 404
    user("Rex").delete()
    assert "Someone who has left" in cast.text("Gwen", "review/")


def test_an_open_setup_has_no_review():
    cast = Cast(ROLES, start=False)
    with pytest.raises(RefusedError, match="Only a secret setup"):
        reviews.invite(cast.move("Gwen"), user("Rex").username)
