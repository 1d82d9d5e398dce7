"""The proof of a fair deal, in the export's shapes."""

from collections.abc import Iterable

from games.access import Viewer
from games.core.telling.fair_deal import logged_draws, seal_of, secret_of
from games.play.start.dealing import seating
from games.records import export_shapes
from rules_engine import events
from rules_engine.game.draws import METHOD
from rules_engine.proof import scheme
from rules_engine.saves import load_event


def randomness(viewer: Viewer) -> export_shapes.Randomness | None:
    if not viewer.game.finished:
        return None
    draws = _draws(logged_draws(viewer.game))
    return export_shapes.Randomness(method=METHOD, seed=viewer.secrets.seed, draws=draws)


def proof(viewer: Viewer) -> export_shapes.Proof | None:
    game = viewer.game
    if not game.finished or (seal := seal_of(game)) is None:
        return None
    secret = secret_of(seal)
    entrants, order = seating(game, seal)
    return export_shapes.Proof(
        scheme=scheme.SCHEME,
        commitment=scheme.commitment(secret),
        secret=secret,
        setup_hash=scheme.setup_hash(secret, seal.setup_text),
        setup_text=seal.setup_text,
        entrants=[
            export_shapes.Entrant(name=entrant.name, luck=entrant.luck, seat=order.index(place))
            for place, entrant in enumerate(entrants)
        ],
        redeals=[
            export_shapes.Redeal(
                at=redeal.at,
                reason=redeal.reason,
                role_names=redeal.roles,
                draws=_draws(map(load_event, redeal.draws)),
            )
            for redeal in game.redeals.all()
        ],
    )


def _draws(happened: Iterable[events.Event]) -> list[export_shapes.Draw]:
    return [
        export_shapes.Draw(
            phase_label=draw.phase,
            purpose=draw.purpose,
            seat=draw.seat,
            counter=draw.counter,
            size=draw.size,
            index=draw.index,
        )
        for draw in happened
        if isinstance(draw, events.Drew)
    ]
