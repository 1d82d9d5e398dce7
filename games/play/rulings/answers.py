"""A host's answers to the orders that they rule."""

from dataclasses import dataclass
from hashlib import sha256
from typing import get_args

from games.core import notices
from games.core.consent import require_consent
from games.core.lock import Move
from games.core.refusals import RefusedError, RepeatedError
from games.core.steps import attempt
from games.play.orders.ruled_orders import standing
from games.play.rulings.consequences import consequences
from games.play.rulings.repairs import carry_out, repairing
from games.table import Table
from rules_engine import Refusal, State, ruling_kinds
from rules_engine.game.state import Answer, Deed, DeedKind, Referral
from rules_engine.referrals import answer_to, automatic_result, is_waiting
from rules_engine.text.cards import result_text
from rules_engine.text.referrals import fate_text, order_text


@dataclass(frozen=True, slots=True)
class QueuedOrder:
    referral: Referral
    words: str
    fate: str
    waiting: bool
    # Its answer waits for dawn.
    tonight: bool
    # The kinds of effect that it can be given now.
    deeds: tuple[str, ...]
    answer: Answer | None
    # What the ability that it passes for would tell.
    automatic: str

    @property
    def name(self) -> str:
        """The same while its player changes their mind."""
        order, phase = self.referral.order, self.referral.phase
        return f"{phase.kind}{phase.number}-{order.seat}-{order.ability}"

    @property
    def seen(self) -> str:
        """Differs if the order, what became of it or its answer does."""
        return sha256(repr((self.referral, self.answer)).encode()).hexdigest()[:16]

    @property
    def outdated(self) -> bool:
        return bool(self.answer and self.answer.referral != self.referral)


def queue(table: Table) -> list[QueuedOrder]:
    """For a moderator's eyes only."""
    if not table.game.running:
        return []
    state, narrator, found = table.state, table.narrator, []
    for each in standing(table):
        tonight = each not in state.referrals
        automatic = automatic_result(state, each) if tonight else None
        found.append(
            QueuedOrder(
                referral=each,
                words=order_text(narrator, each),
                fate=fate_text(narrator, each, settled=table.game.result_held or not tonight),
                waiting=is_waiting(state, each),
                tonight=tonight,
                deeds=_deeds(state, each, tonight=tonight),
                answer=answer_to(state, each),
                automatic=result_text(automatic, table.names) if automatic else "",
            )
        )
    return found


def _deeds(state: State, referral: Referral, *, tonight: bool) -> tuple[str, ...]:
    if referral.outcome != "made":
        return ()
    return tuple(kind for kind in get_args(DeedKind) if tonight or kind in ruling_kinds(state))


def answer_order(
    move: Move,
    name: str,
    seen: str,
    text: str = "",
    deeds: tuple[Deed, ...] = (),
    *,
    agreed: str | None = None,
) -> None:
    """`name` and `seen` are the queued order's, as the host's page had it."""
    with repairing(move) as locked:
        queued = next((each for each in queue(locked) if each.name == name), None)
        if queued is None:
            raise RefusedError(Refusal.ORDER_HAS_CHANGED.message)
        answer = Answer(queued.referral, text, deeds)
        if answer == queued.answer:
            raise RepeatedError("That ruling already stands.")
        if queued.seen != seen:
            raise RefusedError(
                "The order, what becomes of it or its ruling has changed. Read it again, and save"
                " again if yours still fits."
            )
        outcome = attempt(locked, answer)
        if not queued.tonight:
            last = "The order leaves the queue, and this cannot be taken back."
            require_consent([*consequences(locked, outcome), last], agreed)
        words = f"Ruled on {locked.narrator.answer(answer)}"
        locked.log_host_act("AnswerOrder", words, seat=answer.seat)
        carry_out(locked, answer, outcome)
        if text and not queued.tonight and locked.game.running:
            notices.point_to_line(locked, answer.seat, by_role=True)
