"""A host's questions, which players and backups alike answer as they join."""

from collections.abc import Sequence

from games.access import Viewer

Answers = Sequence[Sequence[str]]


def unanswered(viewer: Viewer) -> list[str]:
    """The host's questions, for someone who has yet to join."""
    game = viewer.game
    if viewer.owns or not game.questions:
        return []
    # The host meets a running anonymous game's backups only to approve them.
    if not game.in_signup and game.masked and not game.needs_approval:
        return []
    return [] if viewer.user and game.signups.filter(user=viewer.user).exists() else game.questions
