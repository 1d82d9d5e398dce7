"""Players that need no person. Each decides from one `Sight`, and keeps nothing in between."""

from rules_engine.bots.base import Bot
from rules_engine.bots.random_bot import RandomBot
from rules_engine.bots.sensible import SensibleBot
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim

BOTS: dict[str, Bot] = {bot.id: bot for bot in (RandomBot(), SensibleBot())}

__all__ = ["BOTS", "Bot", "Claim", "Sight"]
