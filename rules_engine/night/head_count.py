"""How many living players may hold a role, by what the whole room knows: the deck and the flips."""

from collections import Counter

from rules_engine.abilities import ABILITIES
from rules_engine.backups import backed_up
from rules_engine.game.state import State


class HeadCount:
    def __init__(self, state: State) -> None:
        self.state, self.roles = state, state.rules.roles
        # The room knows a false role only as its card.
        card = state.rules.card
        self.deck = Counter(card(seat.cast_as) for seat in state.seats)
        self.deck.update([card(state.unseen)] if state.unseen else [])
        flips = (seat.flip for seat in state.seats if state.house.flip == "role")
        self.flips = Counter(card(flip) for flip in flips if flip and flip in self.roles)

    def of_role(self, role: str) -> int:
        # An heir fills a vacancy. But every backup steps in at the same death.
        extra = max(0, self._cards(self._backups(role)) - 1) + self._cards(self._sleepers(role))
        return min(self._unflipped(role), self.deck[role] + extra)

    def of_gift(self, gift: str) -> int:
        nights = self.state.phase.number - 1
        given = sum(
            self._cards([role, *self._backups(role)]) * min(nights, power.shots or nights)
            for role in self.deck
            for power in self.roles[role].powers
            if ABILITIES[power.ability].gives == gift
        )
        return min(given, len(self.state.living))

    def _unflipped(self, role: str, counted: tuple[str, ...] = ()) -> int:
        """Those who hold it or may come to, less those who were shown to have died with it."""
        heirs = [id_ for id_ in self.deck if self.roles[id_].succeeds == role]
        others = {*heirs, *self._backups(role), *self._sleepers(role)} - {role, *counted}
        coming = sum(self._unflipped(other, (role, *counted)) for other in others)
        return max(0, self.deck[role] + coming - self.flips[role])

    def _backups(self, role: str) -> list[str]:
        held = self.roles[role]
        if not (self.deck[role] and backed_up(held)):
            return []
        return [r for r in self.deck if self.roles[r].inherits and self.roles[r].side == held.side]

    def _sleepers(self, role: str) -> list[str]:
        """An attack turns them into it, so not before the first dawn."""
        if self.state.phase.number < 2:
            return []
        return [id_ for id_ in self.deck if self.roles[id_].attacked_becomes == role]

    def _cards(self, roles: list[str]) -> int:
        return sum(self.deck[role] for role in roles)
