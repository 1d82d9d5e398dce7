"""The backup queue. An open seat is offered to one backup at a time, then advertised.

Neither an offer nor an advert names the seat: a backup who had read the thread could otherwise
wait for a role that they like, and their refusal would say what they thought of it.
"""

from collections.abc import Iterable
from datetime import timedelta

from games.core import hooks, timers
from games.core.locked_game import LockedGame
from games.models import Offer
from games.play.seats.open_seats import OFFER_TIMER, backup_queue, open_seats
from rules_engine.game.audience import HOSTS
from rules_engine.text.words import duration


def make_offers(locked: LockedGame) -> None:
    """Brings offers and adverts into line with the seats that are open and the queue."""
    wanted = open_seats(locked)
    standing = {offer.player_id: offer for offer in Offer.objects.filter(player__game=locked.game)}
    for player_id in standing.keys() - {player.pk for player in wanted}:
        offer = standing.pop(player_id)
        _take_back(locked, offer)
        if locked.game.running:
            tell(locked, [offer.user_id], "That seat is no longer open. You are still a backup.")
    asked = {offer.user_id for offer in standing.values()}
    waiting = [s.user_id for s in backup_queue(locked) if s.user_id not in asked] if wanted else []
    for player in wanted:
        if player.pk not in standing and waiting:
            user_id, hours = waiting.pop(0), locked.state.house.offer_hours
            standing[player.pk] = Offer.objects.create(
                player=player, user_id=user_id, made_at=locked.now
            )
            timers.start(locked, OFFER_TIMER, timedelta(hours=hours), user_id)
            locked.log({"type": "Offer", "seat": player.seat, "user": user_id})
            text = f"A seat is open, and it is yours if you accept within {duration(hours)}."
            tell(locked, [user_id], text)
            locked.changed_for(user_id)
    for player in locked.players:
        advertised = player in wanted and player.pk not in standing
        if advertised != player.advertised:
            player.advertised = advertised
            player.save(update_fields=["advertised"])
            locked.changed()
            if advertised:
                tell_hosts(locked, f"No backup is left for {player.name}'s seat.")
                hooks.seat_advertised.send(None, locked=locked)


def drop_backup(locked: LockedGame, user_id: int) -> None:
    """Out of the queue, and any offer that they held passes to the next."""
    locked.game.signups.filter(user_id=user_id, backup=True).delete()
    if offer := Offer.objects.filter(player__game=locked.game, user_id=user_id).first():
        _take_back(locked, offer)
        make_offers(locked)


def lapse(locked: LockedGame, subject: str) -> None:
    user_id = int(subject)
    if Offer.objects.filter(player__game=locked.game, user_id=user_id).exists():
        locked.log_host_act("OfferLapsed", "An offer of a seat ran out.", user=user_id)
        pass_on(locked, user_id)


def pass_on(locked: LockedGame, user_id: int) -> None:
    tell(locked, [user_id], "The offer of a seat has passed on. You can join the backups again.")
    drop_backup(locked, user_id)


def _take_back(locked: LockedGame, offer: Offer) -> None:
    timers.cancel(locked, OFFER_TIMER, offer.user_id)
    locked.changed_for(offer.user_id)
    locked.changed(HOSTS)
    offer.delete()


def tell(locked: LockedGame, user_ids: Iterable[int | None], text: str) -> None:
    hooks.seat_news.send(None, locked=locked, users=list(user_ids), text=text)


def tell_hosts(locked: LockedGame, text: str) -> None:
    hooks.needs_host.send(None, locked=locked, text=text)
