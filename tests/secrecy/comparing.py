"""What is asked of every story. The test files share the stories out, for the workers' sake."""

from functools import partial

from rules_engine import seed_from
from tests.secrecy import channels
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.tour import CARRIER, Tour, usual_reading
from tests.secrecy.worlds import PEOPLE, STORIES, VIEWERS, WORLDS


def tours(story):
    reading = partial(usual_reading, list(STORIES).index(story))
    with still_site(PEOPLE) as stage:
        return [Tour(stage, STORIES[story], world, reading) for world in WORLDS]


def require_alike(first, *others):
    found = {}
    for other in others:
        for kind in (*other.play.world.blind, CARRIER):
            apart = differences(first.seen[kind], other.seen[kind])
            found |= {(kind, *place): what for place, what in apart.items()}
    assert not found, f"{len(found)} things tell the worlds apart:\n{report(found)}"

    for kind in (*VIEWERS, CARRIER):
        seen = first.seen[kind]
        everything = "\n".join(seen.values())
        # The worlds share the secret behind the commitment, so comparing would not show it.
        assert first.secret not in everything, kind
        assert seed_from(0) not in everything, kind
        assert channels.TOKEN not in everything, kind
        assert "Discord, 2" in everything, kind
        assert kind == CARRIER or "og:title" in everything, kind
        assert ("List-Unsubscribe" if kind == CARRIER else '"posts"') in everything, kind
        assert kind not in (CARRIER, "town", "mafia", "dead") or "Push to" in everything, kind
        assert kind == CARRIER or any(text for (_, way), text in seen.items() if way == "socket")
