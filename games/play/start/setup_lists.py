"""The setups that one user can host: the site's, and those that a feature keeps for them."""

from collections.abc import Callable
from typing import NamedTuple

from games.models import Setup
from mafiasite.accounts.models import User


class SetupSource(NamedTuple):
    """Its setups are unsaved rows, since site staff can read the saved ones."""

    # For a list, so without their text. The key is one that the user came with.
    offered: Callable[[User, str], list[Setup]]
    chosen: Callable[[User, str], Setup | None]


SOURCES: list[SetupSource] = []


def offered_setups(user: User | None, key: str = "") -> list[Setup]:
    own = [setup for source in SOURCES for setup in source.offered(user, key)] if user else []
    return [*own, *Setup.objects.filter(offered=True).defer("source")]


def chosen_setup(user: User | None, key: str) -> Setup | None:
    found = Setup.objects.filter(offered=True, slug=key).first()
    if found is None and user:
        return next(filter(None, (source.chosen(user, key) for source in SOURCES)), None)
    return found
