"""A first draft of a round's story, for the host to make their own."""

from collections.abc import Iterable, Sequence

from rules_engine.game import events
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.roles import flip_label
from rules_engine.text.story import Narrator

_OPENINGS = (
    "The lamps were lit early, and the town met behind closed shutters.",
    "Rain kept everyone indoors, with nothing to do but watch each other.",
    "The church bell rang once, and the folded papers were gathered in a hat.",
    "Fog came up from the river, and neighbours stopped saying good evening.",
)
_VERDICTS = (
    "When the papers were counted, the town came for {name}.",
    "The whispers settled on {name}, and no plea could turn them.",
    "One name was read out, and it was {name}.",
)
_DISCOVERIES = (
    "By morning, {name}'s door stood open and nobody answered.",
    "Later, a lantern was found still burning beside {name}.",
    "At breakfast one chair was empty: {name} would not be coming.",
)


def draft_story(
    rules: Ruleset, names: Sequence[str], happened: Iterable[events.Event], number: int = 1
) -> str:
    """From the events that ended round `number`. It reads only public ones, so tells no secret."""
    narrator = Narrator(rules, names)
    lines = [_OPENINGS[(number - 1) % len(_OPENINGS)]]
    explained: set[int] = set()
    for event in happened:
        if not event.audience.public:
            continue
        match event:
            case events.Eliminated(seat=None):
                lines.append("The town could not settle on a name.")
            case events.Eliminated(seat=int(seat)):
                explained.add(seat)
                lines.append(_VERDICTS[number % len(_VERDICTS)].format(name=names[seat]))
            case events.Spared(seat=seat):
                explained.discard(seat)
                lines.append(narrator.tell(event))
            case events.Autokilled(seat=seat):
                explained.add(seat)
                lines.append(narrator.tell(event))
            case events.Announced(seat=seat):
                explained.add(seat)
                lines.append(narrator.tell(event))
            case events.Died(seat=seat, flip=flip):
                if seat not in explained:
                    found = _DISCOVERIES[(number + seat) % len(_DISCOVERIES)]
                    lines.append(found.format(name=names[seat]))
                lines += (
                    [f"The town learned what {names[seat]} had been: {flip_label(rules, flip)}."]
                    if flip
                    else []
                )
            case events.NobodyDied():
                lines.append("The dark hours passed, and for once they took nobody.")
            case events.GameEnded() | events.NightDetail() | events.RoleShown():
                lines.append(narrator.tell(event))
    return "\n\n".join(lines)
