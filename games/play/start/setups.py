"""The setups that hosts can choose from."""

from functools import cache
from typing import Any

from games.models import Setup
from rules_engine import setup_sources
from rules_engine.library.checked import read_dealer
from rules_engine.library.files import parse, reading
from rules_engine.rules.setup import Setup as SetupFile

# The most seats, over all deals, that the site checks of a setup that a visitor wrote.
# Thirteen tables of two roles each, a draft, come to 106,496.
BUDGET = 150_000


def read_setup(source: str) -> SetupFile:
    """Raises `UnplayableError` with every fault."""
    with reading(source.encode()) as table:
        return parse(SetupFile, table)


def describe_setup(source: str) -> dict[str, Any]:
    """The columns that a list of setups shows. Raises unless every possible deal is playable."""
    dealer = read_dealer(source.encode())
    return {"name": dealer.setup.name[:80], "ruleset": dealer.rules.id, "seats": dealer.seats}


def list_shipped_setups(database: str) -> None:
    """Keeps staff's choice of which are offered, and never replaces a setup of their own."""
    rows = Setup.objects.using(database)
    own = set(rows.filter(shipped=False).values_list("slug", flat=True))
    rows.bulk_create(
        [Setup(shipped=True, **fields) for fields in _shipped() if fields["slug"] not in own],
        update_conflicts=True,
        unique_fields=["slug"],
        update_fields=["name", "ruleset", "seats", "source"],
    )


@cache
def _shipped() -> list[dict[str, Any]]:
    sources = setup_sources().items()
    return [{"slug": slug, "source": source, **describe_setup(source)} for slug, source in sources]
