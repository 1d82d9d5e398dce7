"""Who listens to what: the site's signals, the write path's hooks, and each kind of timer."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, post_save, pre_delete

from games.core import hooks, push, timers
from games.pages.frame.onlookers import draw_for_onlookers
from games.pictures.store import forget_owner
from games.play.activity import counting, prods, shortfalls
from games.play.activity.counting import PROD_TIMER
from games.play.attacks import windows
from games.play.conduct import conduct
from games.play.orders import advance, by_hand, ruled_orders
from games.play.rulings import goals, news
from games.play.seats import offers, replacements
from games.play.seats.departures import leave_every_game
from games.play.seats.open_seats import OFFER_TIMER
from games.play.signups import confirmation
from games.play.start import by_itself, reviewed
from games.play.start.setups import list_shipped_setups
from games.play.thread import pictures, replies
from games.play.votes import nicknames
from mafiasite.accounts.models import User


def connect(app: AppConfig) -> None:
    post_migrate.connect(_after_migrate, sender=app)
    user_logged_out.connect(_after_logout)
    post_save.connect(_after_account_change, sender=User)
    pre_delete.connect(_before_account_goes, sender=User)
    hooks.stepped.connect(advance.send_at_dusk)
    hooks.redealt.connect(advance.forget)
    hooks.reseated.connect(advance.tell_newcomer)
    hooks.stepped.connect(by_hand.follow_step)
    hooks.stepped.connect(ruled_orders.follow_deal)
    hooks.stepped.connect(ruled_orders.follow_step)
    hooks.dawn_held.connect(ruled_orders.follow_hold)
    hooks.stepped.connect(goals.follow_step)
    hooks.stepped.connect(news.follow_step)
    hooks.stepped.connect(confirmation.follow_step)
    hooks.stepped.connect(replacements.follow_step)
    hooks.stepped.connect(shortfalls.follow_step)
    hooks.reseated.connect(nicknames.follow_seat)
    hooks.said.connect(pictures.follow_post)
    hooks.rewritten.connect(pictures.follow_post)
    hooks.said.connect(replies.follow_new_post)
    hooks.rewritten.connect(replies.follow_rewrite)
    hooks.stepped.connect(pictures.follow_step)
    hooks.stepped.connect(conduct.follow_step)
    hooks.turned.connect(draw_for_onlookers)
    hooks.stepped.connect(windows.follow_step)
    hooks.moved.connect(counting.keep_up)
    hooks.moved.connect(reviewed.follow_move)
    hooks.filled.connect(by_itself.follow_last_seat)
    timers.register(timers.START_TIMER, by_itself.reach_time)
    timers.register(OFFER_TIMER, offers.lapse)
    timers.register(windows.WINDOW_TIMER, windows.keep_time)
    timers.register(PROD_TIMER, prods.prod_the_short)


def _after_migrate(using: str, **_: Any) -> None:
    executor = MigrationExecutor(connections[using])
    # After a partial migration the tables may not match the models.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        list_shipped_setups(using)


def _after_logout(user: User | None, **_: Any) -> None:
    if user:
        push.close_sockets(user.pk)


def _after_account_change(instance: User, created: bool, update_fields: Any, **_: Any) -> None:
    """A ban or a new password ends sessions, so their sockets must prove themselves again."""
    if not created and update_fields != {"last_login"}:
        push.close_sockets(instance.pk)
        if not instance.is_active:
            leave_every_game(instance)


def _before_account_goes(instance: User, **_: Any) -> None:
    leave_every_game(instance)
    forget_owner(instance)
    push.close_sockets(instance.pk)
