"""The holder of a false card cannot tell their world from one in which the card is true.

The two worlds have different setups, so the list of roles and the setup's file are tried too.
"""

from dataclasses import dataclass
from unittest import mock

import pytest

from rules_engine import Act, CallDraw, Expire, Onlooker, step, view
from tests.engine.steps import after, game
from tests.secrecy import routes
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.tour import LAST, Tour
from tests.secrecy.worlds import FIRST, PEOPLE, Story
from tests.support.cast import Cast

TOWN = "vanilla_town"
MILLER = "miller_shown_as_vanilla_town"
# Ann, Bob, Gus and Hal, who dies, hold true cards in one world and false ones in the other.
TRUE = ("mafia_goon", "mafia_goon", MILLER, TOWN, TOWN, TOWN, "cop", TOWN, "doctor", TOWN)
FALSE = (
    "ninja_goon_shown_as_mafia_goon",
    "godfather_shown_as_mafia_goon",
    *TRUE[2:6],
    "paranoid_cop",
    f"{MILLER}_flips_as_{TOWN}",
    *TRUE[8:],
)
HOLDERS = ("town", "mafia", "dead")


@dataclass(frozen=True)
class FixedStory(Story):
    def roles(self, world):
        return list(self.secret)


def reading(moment, kind):
    if moment != LAST:
        return ["", "role/", "rules/"]
    return [*routes.OFTEN, *routes.PAGES, "setup/setup.toml", "setup/setup.json", "live/?tab=role"]


def toured(stage, roles, **options):
    return Tour(stage, FixedStory("modern", TOWN, roles, options), FIRST, reading, HOLDERS)


@pytest.mark.django_db
@pytest.mark.thorough
def test_no_page_push_or_mail_tells_a_false_card_from_a_true_one():
    # The setup's hash is keyed by the server's secret, so to a player it is a random number.
    unkeyed = mock.patch("rules_engine.proof.scheme.setup_hash", return_value="5e" * 32)
    with still_site(PEOPLE) as stage, unkeyed:
        true, false = toured(stage, TRUE), toured(stage, FALSE)
    found = {
        (kind, *place): what
        for kind in HOLDERS
        for place, what in differences(true.seen[kind], false.seen[kind]).items()
    }
    assert not found, f"{len(found)} things tell the worlds apart:\n{report(found)}"
    seen = "\n".join(false.seen["town"].values())
    assert "Ann reads as mafia" in seen
    assert "Message-ID" in seen


def seen_by(seat, roles, *commands):
    """All that the engine gives this seat, move by move."""
    outcome, seen = game("modern", roles, opening="night", kill_mandatory=False), []
    for command in (*commands, None):
        heard = [event for event in outcome.events if event.audience.includes(seat)]
        seen.append((heard, view(outcome.state, seat)))
        outcome = after(outcome, command) if command else outcome
    return seen


@pytest.mark.parametrize(
    ("card", "truth", "order"),
    [
        ("cop", "naive_cop", Act(0, "inspect", (4,))),
        ("1_shot_cop", "1_shot_naive_cop", Act(0, "inspect", (4,))),
        ("doctor", "vanilla_town_shown_as_doctor", Act(0, "heal", (4,))),
        ("doctor", "weak_roleblocker_shown_as_doctor", Act(0, "heal", (4,))),
        ("doctor", "even_night_doctor_shown_as_doctor", Act(0, "heal", (4,))),
        ("mason", "traitor_mason_shown_as_mason", None),
        (TOWN, "jester_shown_as_vanilla_town", None),
        ("mafia_goon", "godfather_shown_as_mafia_goon", Act(0, "gang_kill", (4,))),
    ],
)
def test_the_engine_tells_neither_its_holder_nor_their_partners(card, truth, order):
    others, moves = f" mafia_goon mason {MILLER}{f' {TOWN}' * 4}", [order] if order else []
    for seat in range(3):
        one, two = (seen_by(seat, role + others, *moves, Expire()) for role in (card, truth))
        assert one == two, seat


def test_a_result_that_differed_would_be_caught():
    others, moves = f" mafia_goon{f' {TOWN}' * 3}", (Act(0, "inspect", (1,)), Expire())
    assert seen_by(0, f"cop{others}", *moves) != seen_by(0, f"naive_cop{others}", *moves)


def test_the_host_knows_all_along_and_everyone_does_at_the_end():
    state = game("modern", f"naive_cop mafia_goon{f' {TOWN}' * 3}").state
    assert view(state, Onlooker.HOST).seats[0].role.text == "Naive Cop"
    assert view(step(state, CallDraw()).state, 0).seats[0].shown.text == "Naive Cop"


@pytest.mark.django_db
def test_the_rules_warn_of_false_cards_and_the_end_post_tells_the_truth():
    cast = Cast(
        ["mafia_goon", "insane_cop", "miller_flips_as_mafia_goon", TOWN, TOWN], lylo_lock=False
    )
    rules = cast.text("Bob", "rules/")
    assert "may have false cards" in rules
    assert "Insane" not in rules
    assert "Insane Cop" in cast.text("Gwen", "rules/")
    cast.vote("Cat", "Ann", "Bob", "Dan")
    assert "Mafia Goon" in cast.posts()[-1].source + cast.posts()[-2].source
    cast.act("Ann", "gang_kill", cast.names[3])
    cast.reach_deadline()
    cast.vote("Ann", "Bob", "Eve")
    ended = cast.text("Bob")
    assert "Insane Cop" in ended
    assert "Miller (flips as Mafia Goon)" in ended


@pytest.mark.django_db
def test_an_open_list_does_not_name_the_flip_of_a_false_card():
    cast = Cast(["mafia_goon", f"{MILLER}_flips_as_watcher", TOWN, TOWN])
    assert "Watcher" not in cast.text("Bob", "rules/")
    assert "Watcher" in cast.text("Gwen", "rules/")


@pytest.mark.django_db
def test_an_open_list_without_them_has_no_such_warning():
    assert "false cards" not in Cast().text("Bob", "rules/")
