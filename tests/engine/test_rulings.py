"""What a script cannot show of a host's rulings: who is told what, and what waits."""

from itertools import islice

import pytest

from rules_engine import (
    Act,
    Dealer,
    Declare,
    Expire,
    HoldDusk,
    Modkill,
    Narrator,
    Onlooker,
    Pending,
    Refusal,
    ResumeVote,
    Ruling,
    SetEndings,
    SkipNext,
    UnplayableError,
    Vote,
    coming_phase,
    due_ending,
    events,
    field_of,
    find_setup,
    night_calls,
    pending_rulings,
    reopen,
    view,
)
from rules_engine.advance.facts import public_facts
from rules_engine.cli.script import script_from
from rules_engine.odds.exact import exact_odds
from rules_engine.odds.simulation import simulate
from rules_engine.phases import phases_so_far
from rules_engine.preview import preview
from tests.engine.steps import after, clocks_set, game

GOON, MATE, COP, DOCTOR, TOWNIE = range(5)
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
HAMMER = [Vote(seat, GOON) for seat in range(2, 7)]


def table(opening="night", **house):
    roles = "mafia_goon mafia_goon cop doctor" + " vanilla_town" * 4
    return game("modern", roles, opening=opening, kill_mandatory=False, **house)


def told(outcome, viewer):
    narrator = Narrator(outcome.state.rules, NAMES)
    seen = (narrator.tell(e) for e in outcome.events if e.audience.includes(viewer))
    return [text for text in seen if text]


def test_the_preview_gives_the_reason_for_each_ruling():
    night = after(table(), Act(DOCTOR, "heal", (COP,)), Ruling("attack", COP), Ruling("kill", 4))
    narrator = Narrator(night.state.rules, NAMES)
    lines = [narrator.tell(foreseen.event) for foreseen in preview(night.state)]
    assert {"The host attacks Cat.", "Cat was saved by Dan.", "The host kills Eve."} <= set(lines)


def test_the_same_ruling_twice_changes_nothing():
    once = after(table(), Ruling("tell", COP, text="Hello "))
    assert after(once, Ruling("tell", COP, text="Hello", side="unread")) == (once.state, [])


def test_a_ruling_that_waits_leaves_the_countdown_to_an_early_dawn_alone():
    orders = [Act(GOON, "gang_kill"), Act(COP, "inspect"), Act(DOCTOR, "heal")]
    night = after(table(night_ends="all_in"), *orders)
    assert "grace" in clocks_set(night)
    assert [type(event) for event in after(night, Ruling("kill", COP)).events] == [events.Ruled]


def test_a_ruling_whose_target_has_died_is_shown_to_the_host_before_and_at_dawn():
    ruling = Ruling("protect", TOWNIE)
    night = after(table(), ruling, Modkill(TOWNIE))
    assert pending_rulings(night.state) == [Pending(ruling, "That player is already dead.")]
    lapse = "Not carried out: The host protects Eve. That player is already dead."
    assert lapse in told(after(night, Expire()), Onlooker.HOST)


def test_a_rewrite_is_impossible_until_there_is_a_result():
    night = after(table(), Ruling("rewrite", COP, ability="inspect", finding="mafia"))
    assert pending_rulings(night.state)[0].fault == Refusal.NO_RESULT.message
    night = after(night, Act(COP, "inspect", (TOWNIE,)))
    assert not pending_rulings(night.state)[0].fault
    dawn = after(night, Expire())
    assert "Cat's true result was: “Eve reads as not mafia.”" in told(dawn, Onlooker.HOST)
    assert not any("not mafia" in line for line in told(dawn, COP))


def test_a_move_at_night_waits_for_dawn_and_tonights_cop_reads_the_new_side():
    night = after(table(), Act(COP, "inspect", (DOCTOR,)), Ruling("move", DOCTOR, side="mafia"))
    assert night.state.side(DOCTOR) == "town"
    dawn = after(night, Expire())
    assert dawn.state.seats[COP].results[0].finding == "mafia"
    for seat in range(8):
        knows = "Dan is now on the side of the Mafia." in told(dawn, seat)
        assert knows == (seat in (GOON, MATE, DOCTOR))


def test_a_moved_seats_card_chat_and_call_follow_its_side():
    night = after(table(), Ruling("move", DOCTOR, side="mafia", at_once=True))
    moved = after(night, Ruling("move", MATE, side="town", at_once=True))
    state = moved.state
    assert told(moved, GOON) == ["Bob is no longer on the team."]
    assert [chat.members for chat in view(state, GOON).chats] == [(GOON, DOCTOR)]
    assert not view(state, MATE).chats
    card = view(state, MATE).card
    assert (card.side, card.goal, card.teammates) == ("Town", view(state, COP).card.goal, ())
    assert "You have changed sides, and now play for the Town." in card.powers
    assert {c.id: c.seats for c in night_calls(state)}["mafia:gang_kill"] == (GOON, DOCTOR)
    label = view(state, Onlooker.HOST).seats[DOCTOR].role
    assert (label.text, label.kind) == ("Doctor (now Mafia)", "gang")


def test_a_given_power_is_on_the_card_and_is_called_at_night():
    day = after(table("day"), Ruling("give", TOWNIE, ability="track", amount=2))
    assert told(day, TOWNIE) == ["Eve gains the power “Track”, with 2 shots."]
    assert not told(day, COP)
    assert "You can do this twice in the game." in view(day.state, TOWNIE).card.powers[0]
    (call,) = [c for c in night_calls(after(day, Expire()).state) if c.ability == "track"]
    assert [seat for seat, _ in call.offers] == [TOWNIE]


def test_a_secret_weight_is_on_the_card_and_in_no_tally():
    day = after(table("day"), Vote(COP, GOON))
    weighed = after(day, Ruling("weigh", COP, amount=3))
    assert view(weighed.state, TOWNIE) == view(day.state, TOWNIE)
    assert view(weighed.state, Onlooker.HOST).tally.wagons[0].weight == 3
    line = "Your vote counts as 3 votes. Tallies show it as one vote."
    assert line in view(weighed.state, COP).card.powers


def test_an_open_weight_is_told_to_everyone():
    day = after(table("day"), Vote(COP, GOON), Ruling("weigh", COP, amount=2, shown=True))
    assert told(day, Onlooker.SPECTATOR) == ["Cat's vote now counts twice."]
    seen = view(day.state, Onlooker.SPECTATOR)
    assert (seen.tally.wagons[0].weight, seen.seats[COP].statuses) == (2, ("2 votes",))


def test_a_held_dusk_has_a_limit_a_preview_and_no_flip():
    dusk = after(table("day"), HoldDusk(2), *HAMMER)
    assert clocks_set(dusk) == {"phase": 2}
    assert told(dusk, TOWNIE)[-1] == "The result of the vote will come within 2 hours."
    assert view(dusk.state, TOWNIE).tally.held
    assert not view(dusk.state, TOWNIE).options.ballot
    ruled = after(dusk, Ruling("eliminate", MATE))
    dying = [f.event.seat for f in preview(ruled.state) if isinstance(f.event, events.Died)]
    assert dying == [GOON, MATE]


def test_an_undo_goes_back_to_the_held_dusk_with_its_rulings():
    move = Ruling("move", COP, side="mafia")
    dusk = after(table("day"), HoldDusk(2), *HAMMER, move, Ruling("take", DOCTOR, ability="heal"))
    undone = reopen(after(dusk, Expire()).state, dusk.state, 1)
    assert (undone.state.dusk, undone.state.rulings[0]) == ((GOON,), move)
    assert "Cat is now on the side of the Town." in told(undone, COP)
    assert "Cat is no longer on the team." in told(undone, MATE)
    assert "Dan gains the power “Heal”." in told(undone, DOCTOR)
    assert view(after(undone, ResumeVote(5)).state, COP).options.ballot


def test_the_host_is_told_once_of_an_ending_that_would_have_come():
    won = after(table("day", endings="host"), Ruling("kill", GOON), Ruling("kill", MATE))
    assert told(won, Onlooker.HOST)[-1].startswith("The game would have ended here. The Town wins")
    assert not any("ended" in line for line in told(won, COP))
    night = after(won, Expire())
    assert not any(isinstance(event, events.EndingDue) for event in night.events)
    assert due_ending(night.state).side == "town"
    assert told(after(night, Declare((COP,))), COP) == ["The host names the winners: Cat."]


def test_the_end_of_the_game_names_the_rulings_that_it_cuts_off():
    ended = after(table(), Ruling("kill", COP), Declare(()))
    assert "Not carried out: The host kills Cat. The game ended first." in told(
        ended, Onlooker.HOST
    )


@pytest.mark.parametrize(
    ("house", "fault"),
    [
        ({"endings": "host", "leaderless": True}, "nobody to name the winners"),
        ({"eliminations": 2, "hammer": True}, 'turn "Hammer"'),
    ],
)
def test_house_rules_that_cannot_work_are_refused(house, fault):
    with pytest.raises(UnplayableError, match=fault):
        table(**house)


def test_a_game_with_no_leader_keeps_its_endings():
    assert after(table(leaderless=True), SetEndings(automatic=False)) is Refusal.NO_LEADER


def test_a_skip_is_secret_until_it_comes():
    day = table("day")
    skipping = after(day, SkipNext())
    assert view(skipping.state, COP) == view(day.state, COP)
    assert str(coming_phase(skipping.state)) == "day 2"
    second = after(skipping, Expire())
    assert "There is no Night 1." in told(second, COP)
    assert list(map(str, phases_so_far(second.state))) == ["day 1", "day 2"]


def test_a_draw_fills_each_open_place_with_another_player():
    votes = [Vote(seat, seat) for seat in range(4, 8)]
    night = after(table("day", eliminations=3, hammer=False), *votes, Expire())
    assert len(set(night.state.deaths)) == 3
    assert public_facts(night.state, night.events, {}).eliminated == tuple(
        sorted(night.state.deaths)
    )


@pytest.mark.parametrize(
    ("ruling", "field"),
    [
        (Ruling("kill", 8), "seat"),
        (Ruling("kill", -1), "seat"),
        (Ruling("eliminate", COP), "kind"),
        (Ruling("move", COP, side="pirates"), "side"),
        (Ruling("tell", COP, text=" \n"), "text"),
        (Ruling("tell", COP, text="a" * 2001), "text"),
        (Ruling("rewrite", COP, ability="inspect", finding="gun"), "finding"),
        (Ruling("withhold", COP, ability="no_such"), "ability"),
        (Ruling("flip", COP, flip="pirate"), "flip"),
        (Ruling("weigh", COP), "amount"),
        (Ruling("give", COP, ability="gang_kill"), "ability"),
        (Ruling("give", COP, ability="heal", amount=0), "amount"),
        (Ruling("shots", COP, ability="inspect", amount=1), "ability"),
    ],
)
def test_a_bad_ruling_is_refused_at_its_field(ruling, field):
    assert field_of(after(table(), ruling)) == field


def script(*steps, first="Ann"):
    players = f'"{first}" = "mafia_goon"\n"Bo Lee" = "cop"\nCat = "doctor"\nDan = "vanilla_town"'
    return script_from(f'ruleset = "modern"\nsteps = {list(steps)}\n[players]\n{players}'.encode())


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("host kills Zed", 'unknown player "Zed"'),
        ("host moves Cat to maffia", r"step 1 .* no side .*mafia"),
        ("host gives Cat inspct", "unknown ability .*inspect"),
        ("host moves Cat", "write one of: host moves B to SIDE$"),
        ("host declares winners Cat, Zed", 'unknown player "Zed"'),
    ],
)
def test_a_bad_step_of_the_hosts_says_what_is_wrong(step, fault):
    with pytest.raises(UnplayableError, match=fault):
        script(step)


@pytest.mark.parametrize(
    ("step", "command"),
    [
        ('host declares winners "Bo Lee",cat and Dan.', Declare((1, 2, 3))),
        ("Host kills “Bo Lee”", Ruling("kill", 1)),
        ("**host spares Dan.**", Ruling("spare", 3)),
    ],
)
def test_a_step_of_the_hosts_is_read_as_people_type_it(step, command):
    assert script(step).steps[0].ruled == command


def test_a_player_called_host_still_makes_the_kill():
    (move,) = script("Host kills Dan", first="Host").steps
    assert (move.ruled, move.seats) == (None, (0, 3))


@pytest.mark.parametrize("options", [{"endings": "host"}, {"eliminations": 2, "hammer": False}])
def test_odds_are_played_out_under_the_rules_for_theme_games(options):
    dealer = Dealer(find_setup("mountainous"), options)
    assert exact_odds(Dealer(dealer.setup))
    assert exact_odds(dealer) is None
    *_, count = islice(simulate(dealer, "random", 1), 5)
    assert count.wins["town"] + count.wins["mafia"] == 5
