from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.chats import chats
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class CheckChat(Investigation):
    id = "check_chat"
    label = "Check for a chat"
    verb = "looked for a private chat around"
    blank = "no_chat"
    # After tonight's invitations.
    rank = 1
    fewest_members = 1
    card = (
        "{At_night} you {may} check one player, and learn whether they are in a private chat, even"
        " as its last member. A gang's chat counts."
    )

    def look(self, night: Night, order: Order) -> Finding:
        found = any(
            order.target in chat.members and len(chat.members) >= self.fewest_members
            for chat in chats(night.state)
        )
        return "chat" if found else "no_chat"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} is in {'a' if finding == 'chat' else 'no'} private chat."


class CheckTraffic(CheckChat):
    id = "check_traffic"
    label = "Check for private talk"
    verb = "listened for private talk around"
    fewest_members = 2
    card = (
        "{At_night} you {may} check one player, and learn whether they share a private chat with"
        " another living player. A gang's chat counts."
    )

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        some = "a" if finding == "chat" else "no"
        return f"{target} shares {some} private chat with a living player."
