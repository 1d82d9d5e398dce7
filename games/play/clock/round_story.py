"""The story of a round, which its host tells."""

from django.db.models import F

from games.access import THREAD, Viewer
from games.access.rights import keeps_order
from games.models import Phase, Post, Scene
from rules_engine import draft_story
from rules_engine.saves import load_event


def last_round(viewer: Viewer) -> Phase | None:
    if not keeps_order(viewer):
        return None
    # A round that was reopened has not ended, whatever its earlier row says.
    reopened = viewer.game.phases.exclude(reopens=None).values("reopens")
    ended = viewer.game.phases.filter(kind="round", undone=False).exclude(ended_at=None)
    return ended.exclude(pk__in=reopened).defer("last_state").last()


def untold_round(viewer: Viewer) -> Phase | None:
    """The last round to end, unless its notice had a story or the host has posted since."""
    if viewer.game.in_signup or not viewer.table.state.house.rounds:
        return None
    if (phase := last_round(viewer)) is None:
        return None
    if viewer.game.scenes.filter(kind=Scene.Kind.DAWN, subject=str(phase).lower()).exists():
        return None
    posts = Post.objects.filter(room__game=viewer.game, room__key=THREAD, kind=Post.Kind.HOST)
    return None if posts.filter(created_at__gte=phase.ended_at).exists() else phase


def story_draft(viewer: Viewer, phase: Phase) -> str:
    ending = viewer.game.log.filter(phase=phase, at=F("phase__ended_at"))
    happened = [load_event(saved) for entry in ending for saved in entry.events]
    return draft_story(viewer.table.state.rules, viewer.table.names, happened, phase.number)
