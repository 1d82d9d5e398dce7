"""The setups that hosts can choose from."""

from games.models import Setup
from rules_engine import Dealer, setups
from rules_engine.library.files import DATA, parse, read_bytes
from rules_engine.rules.setup import Setup as SetupFile


def read_setup(source: str) -> SetupFile:
    """Raises `UnplayableError` with every fault."""
    return parse(SetupFile, read_bytes(source.encode()))


def check_setup(source: str) -> SetupFile:
    """As `read_setup`, and every deal that it could make is playable."""
    return Dealer(read_setup(source)).setup


def list_shipped_setups(database: str) -> None:
    """Keeps staff's choice of which are offered, and never replaces a setup of their own."""
    rows = Setup.objects.using(database)
    own = set(rows.filter(shipped=False).values_list("slug", flat=True))
    for slug, setup in setups().items():
        if slug not in own:
            source = (DATA / "setups" / f"{slug}.toml").read_text(encoding="utf-8")
            fields = {"name": setup.name, "source": source, "shipped": True}
            rows.update_or_create(slug=slug, defaults=fields)
