"""Two worlds: in one a role does a thing, and in the other the host. Players cannot tell which."""

import pytest

from rules_engine import Act, Expire, Onlooker, Ruling, Vote, events, view
from rules_engine.abilities import GANG_KILL
from rules_engine.text.cards import result_text
from tests.engine.steps import after, game

# The actor holds the role in both worlds, and is the only one who knows whether it was used.
GOON, ACTOR, COP, DOCTOR, VICTIM, OTHER = 0, 2, 3, 4, 5, 6
KILL = Act(GOON, GANG_KILL, (VICTIM,))
KILL_OTHER = Act(GOON, GANG_KILL, (OTHER,))
HEAL = Act(DOCTOR, "heal", (VICTIM,))
INSPECT = Act(COP, "inspect", (GOON,))
DAWN = Expire()
HAMMER = [Vote(seat, VICTIM) for seat in range(5)]

HOUSES = [
    {},
    {"death_order": "queue", "tie": "last_dead"},
    {"block_feedback": True, "night_ends": "everyone"},
    {"flip": "side", "protection": "one"},
    {"night_details": True},
]


def use(ability, target):
    return Act(ACTOR, ability, (target,))


def world(role, commands, **house):
    roles = f"mafia_goon mafia_goon {role} cop doctor" + " vanilla_town" * 4
    outcome, happened = game("modern", roles, kill_mandatory=False, **house), []
    for command in commands:
        outcome = after(outcome, command)
        happened += outcome.events
    return outcome.state, happened


def assert_alike(role, by_role, by_host, **house):
    (one, one_events), (other, other_events) = (world(role, c, **house) for c in (by_role, by_host))
    assert any(isinstance(event, events.Ruled) and not event.waits for event in other_events)
    assert one.deaths == other.deaths
    for viewer in (Onlooker.SPECTATOR, *(seat for seat in range(9) if seat != ACTOR)):
        assert view(one, viewer) == view(other, viewer)
        assert [e for e in one_events if e.audience.includes(viewer)] == [
            e for e in other_events if e.audience.includes(viewer)
        ]


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize(
    ("role", "ability", "ruling", "orders"),
    [
        ("vigilante", "shoot", Ruling("kill", VICTIM), [KILL_OTHER, INSPECT]),
        ("vigilante", "shoot", Ruling("kill", COP), [KILL_OTHER, INSPECT]),
        ("vigilante", "shoot", Ruling("attack", VICTIM), [KILL_OTHER]),
        ("vigilante", "shoot", Ruling("attack", VICTIM), [HEAL, KILL]),
        ("doctor", "heal", Ruling("protect", VICTIM), [KILL]),
        ("doctor", "heal", Ruling("spare", VICTIM), [KILL]),
        ("roleblocker", "block", Ruling("block", GOON), [KILL]),
        ("roleblocker", "block", Ruling("block", COP), [INSPECT, KILL]),
        ("roleblocker", "block", Ruling("block", DOCTOR), [HEAL, KILL]),
        ("tabletop.maniac", "mute", Ruling("mute", COP), [INSPECT]),
        ("inventor", "give_gun", Ruling("give", COP, ability="use_gun"), [INSPECT]),
    ],
)
def test_a_night_reads_the_same(role, ability, ruling, orders, house):
    by_role = [*orders, use(ability, ruling.seat), DAWN]
    assert_alike(role, by_role, [*orders, ruling, DAWN], opening="night", **house)


def test_a_rewritten_result_reads_as_a_framed_one():
    inspect = Act(COP, "inspect", (VICTIM,))
    rewrite = Ruling("rewrite", COP, ability="inspect", finding="mafia")
    by_role = [inspect, use("frame", VICTIM), DAWN]
    assert_alike("town_framer", by_role, [inspect, rewrite, DAWN], opening="night")


def test_a_withheld_result_reads_as_a_blocked_one():
    by_host = [INSPECT, Ruling("withhold", COP, ability="inspect"), DAWN]
    by_role = [INSPECT, use("block", COP), DAWN]
    assert_alike("roleblocker", by_role, by_host, opening="night", block_feedback=False)


def test_a_hidden_flip_reads_as_a_janitors():
    by_host = [KILL, Ruling("flip", VICTIM), DAWN]
    assert_alike("town_janitor", [KILL, use("clean", VICTIM), DAWN], by_host, opening="night")


@pytest.mark.parametrize("kind", ["kill", "attack"])
@pytest.mark.parametrize("votes", [[], HAMMER[:2], [Vote(seat, OTHER) for seat in range(4)]])
def test_a_death_by_day_reads_as_a_shot(kind, votes):
    by_role, by_host = [*votes, use("day_shoot", VICTIM)], [*votes, Ruling(kind, VICTIM)]
    assert_alike("day_vigilante", by_role, by_host, opening="day")


def test_a_spared_elimination_reads_as_a_pardon():
    by_role = [use("pardon", VICTIM), DAWN, *HAMMER]
    by_host = [DAWN, Ruling("spare", VICTIM), *HAMMER]
    assert_alike("tabletop.judge", by_role, by_host, opening="night")


def test_the_hosts_words_can_read_as_any_result():
    """A front end gives a player only a result's phase, target and text."""

    def read(commands):
        state, _ = world("tracker", [KILL, *commands, DAWN], opening="night")
        results = view(state, ACTOR).card.results
        return [(r.phase, r.target, result_text(r, "ABCDEFGHI")) for r in results]

    rewrite = Ruling("rewrite", ACTOR, ability="track", text="A visited nobody.")
    assert read([use("track", GOON), rewrite]) == read([use("track", GOON), Ruling("block", GOON)])
