"""Every act of the ruling desk, and where the desk offers it."""

from typing import Any

from games.access import Viewer
from games.pages.rulings import course_acts, item_acts, seat_acts
from games.pages.rulings.act_form import ActForm
from games.play.clock.outlook import night_context
from games.play.rulings.answers import queue
from games.play.rulings.choices import Choices
from games.play.rulings.goals import goals
from games.play.rulings.state_of_play import state_of_play

# The rarer acts, as links under the title of their fold.
FOLDED: dict[str, list[type[ActForm]]] = {
    "Results and flips": [seat_acts.ResultForm, seat_acts.TellForm, seat_acts.FlipForm],
    "Sides, votes and powers": [
        seat_acts.MoveForm,
        seat_acts.WeighForm,
        seat_acts.GiveForm,
        seat_acts.TakeForm,
        seat_acts.ShotsForm,
        seat_acts.KillNowForm,
    ],
    "Items": [item_acts.GiveItemForm, item_acts.TakeItemForm, item_acts.MakeItemForm],
    "Phases and the ending": [
        course_acts.ResumeForm,
        course_acts.RepeatForm,
        course_acts.SkipForm,
        course_acts.EndingsForm,
        course_acts.DeclareForm,
    ],
}
_ON_THE_DESK: list[type[ActForm]] = [
    seat_acts.EffectForm,
    course_acts.GoAheadForm,
    course_acts.DuskForm,
]

ACTS = {act.slug: act for acts in (_ON_THE_DESK, *FOLDED.values()) for act in acts}


def rulings_context(viewer: Viewer) -> dict[str, Any]:
    """What an open desk keeps up to date."""
    context = night_context(viewer)
    if not viewer.game.running or viewer.game.confirming:
        return context
    choices, effect = Choices(viewer), seat_acts.EffectForm
    folds = {
        title: [(act.slug, act.title_for(choices)) for act in acts if act.is_offered(choices)]
        for title, acts in FOLDED.items()
    }
    return context | {
        "play": state_of_play(viewer.table),
        "choices": choices,
        "ruled_orders": queue(viewer.table),
        "has_goals": bool(goals(viewer)),
        "effect_form": effect(choices) if effect.is_offered(choices) else None,
        "folds": [(title, links) for title, links in folds.items() if links],
    }
