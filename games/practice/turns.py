"""One bot's turn in a stored game: the same posts, votes and orders that a person would send."""

import hashlib
from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils.html import format_html, format_html_join

import rules_engine
from games import markup
from games.access import THREAD, Viewer
from games.core.locked_game import LockedGame
from games.core.steps import store_step
from games.models import Post
from games.play.thread import new_post
from games.play.thread.posting import publish
from games.play.votes import votes
from games.table import Table
from rules_engine import Command, Refusal, State, Vote, events, rulesets
from rules_engine.ballots import is_hidden
from rules_engine.bots import BOTS, Claim, Sight, talk
from rules_engine.bots.table import turning_in

BOT = BOTS["sensible"]
# How many votes short of the hammer the bots leave a wagon, each time that they go round. At the
# opening that leaves the people a say. It then lets every bot hear them before the day can end.
OPENING, ANSWERING, CLOSING = 2, 1, 0

_HUNCHES = ("Just a hunch.", "We have to start somewhere.", "I would like to hear from them.")
_AGREEMENTS = ("I can go along with that.", "That will do for me.", "Count me in.")


def bots_seed(state: State) -> str:
    """As secret as the game's own seed, and no clue to it."""
    return hashlib.sha256(f"bots {state.seed}".encode()).hexdigest()


def heard(table: Table) -> list[Claim]:
    """What the players, people and bots alike, have claimed in the public thread."""
    posts = Post.objects.filter(room__game=table.game, room__key=THREAD, seat__isnull=False)
    telling = posts.filter(Q(source__icontains="/claim") | Q(source__icontains=" is "))
    plain = (r.name for book in rulesets().values() for r in book.roles.values() if r.vanilla)
    said = ((seat or 0, source) for seat, source in telling.values_list("seat", "source"))
    return talk.hear(said, table.names, plain)


def take_turn(
    locked: LockedGame, seat: int, holding_back: int, spared: Collection[int]
) -> int | None:
    """It does not hammer anyone who is `spared`, and returns their seat if it would have."""
    opening = holding_back == OPENING
    locked.user, locked.via = None, "bot"
    said, turn, seed = heard(locked), locked.game.turn, bots_seed(locked.state)
    sight = Sight(locked.state, seat, said, seed)
    if claim := BOT.claim(sight):
        said = [*said, claim]
        _claim(locked, claim)
    elif opening and locked.state.house.autokill_days and sight.ballot and _may_talk(sight):
        _post(locked, seat, ["I am still here."])
    for order in BOT.orders(sight):
        if locked.game.turn == turn:
            _send(locked, order)
    for order in turning_in(locked.state, seat) if locked.game.turn == turn else ():
        _send(locked, order)
    sight = Sight(locked.state, seat, said, seed)
    vote = BOT.vote(sight) if locked.game.turn == turn else None
    if vote is None or sight.ballot is None:
        return None
    if opening and sight.ballot.final and not sight.ballot.tiebreak:
        return None
    if not sight.ballot.secret and _is_too_soon(sight, vote, holding_back):
        return None
    if spared and (victim := condemned_by(locked.state, vote)) in spared:
        return victim
    if sight.ballot.secret:
        _send(locked, vote)
    else:
        _vote_aloud(locked, sight, vote)
    return None


def condemned_by(state: State, command: Command) -> int | None:
    """Whom this would vote out, by the engine's weights and ties. A secret vote gives no word."""
    if not state.phase.has_votes or is_hidden(state):
        return None
    outcome = rules_engine.step(state, command)
    happened = () if isinstance(outcome, Refusal) else outcome.events
    return next((event.seat for event in happened if isinstance(event, events.Eliminated)), None)


def _may_talk(sight: Sight) -> bool:
    return sight.seat in sight.living and not (sight.view.why_silent or sight.view.emoji_only)


def _wagon(sight: Sight, vote: Vote) -> int:
    wagons = sight.view.tally.wagons if sight.view.tally else ()
    return sum(wagon.weight for wagon in wagons if wagon.target == vote.target)


def _is_too_soon(sight: Sight, vote: Vote, holding_back: int) -> bool:
    tally = sight.view.tally
    if not (tally and holding_back):
        return False
    return _wagon(sight, vote) + 1 > tally.majority - holding_back


def _send(locked: LockedGame, command: Command) -> None:
    outcome = rules_engine.step(locked.state, command)
    if not isinstance(outcome, Refusal) and outcome.events:
        store_step(locked, command, outcome)


def _claim(locked: LockedGame, claim: Claim) -> None:
    lines = talk.words(claim, locked.names).split("\n\n")
    role = claim.role[: new_post.MAX_CLAIM] if locked.state.house.claims else ""
    _post(locked, claim.seat, lines, counted=role and f"Claim: {role}", claim=role)


def _vote_aloud(locked: LockedGame, sight: Sight, vote: Vote) -> None:
    lines = [_reason(locked, sight, vote)] if _may_talk(sight) else []
    lines.append(f"/vote {locked.narrator.everyone([vote.target])}")
    _post(locked, sight.seat, lines, counted=votes.in_words(locked, vote), vote=vote)


def _reason(locked: LockedGame, sight: Sight, vote: Vote) -> str:
    """From public facts alone, so that the wording gives no role away."""
    for claim in sight.claims.values():
        if (vote.target, True) in claim.verdicts:
            who = "my own" if claim.seat == sight.seat else f"{locked.names[claim.seat]}’s"
            return f"I am going by {who} result."
    return sight.dice.pick("reason", _AGREEMENTS if _wagon(sight, vote) else _HUNCHES)


def _post(
    locked: LockedGame,
    seat: int,
    lines: Sequence[str],
    *,
    counted: str = "",
    claim: str = "",
    vote: Vote | None = None,
) -> None:
    """Not parsed, since a name can hold anything that markup would act on."""
    shown = (
        format_html('<strong class="command">{}</strong>', line) if line.startswith("/") else line
        for line in lines
    )
    html = format_html_join("", "<p>{}</p>", ((line,) for line in shown))
    has_text = vote is None or len(lines) > 1
    locked.viewer = Viewer(locked, None)
    locked.viewer.player = locked.players[seat]
    parsed = markup.Parsed(html, has_text=has_text)
    publish(locked, THREAD, new_post.Draft("\n\n".join(lines), parsed, counted, vote, claim))
