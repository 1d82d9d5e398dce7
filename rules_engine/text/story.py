"""Events as sentences. The caller has already chosen which events its reader may see."""

from collections.abc import Sequence
from functools import singledispatchmethod

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import wagons
from rules_engine.game import events
from rules_engine.game.state import Ending, Order
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import result_text
from rules_engine.text.roles import flip_label
from rules_engine.text.words import duration, listed

NO_ELIMINATION = "No elimination"

_REASONS = {
    "activated": "{seat} survived the attack by {by}, and was changed by it.",
    "saved": "{seat} was saved by {by}.",
    "guarded": "{by} took the blow meant for {seat}.",
    "revenge": "{by} lost a brother, and attacked {seat} in revenge.",
    "won_loop": "{seat} was in a loop of blocks with town, and the mafia's block lands first.",
    "no_kill": "{seat}'s team had no standing order, and attacked nobody.",
    "died_attack": "{seat} was killed by {by}.",
    "died_overdose": "{seat} died of an overdose from {by}.",
    "died_grief": "{seat} died of grief for {by}.",
    "died_bomb": "{seat} was killed by {by}'s bomb.",
}


class Narrator:
    def __init__(self, rules: Ruleset, names: Sequence[str]) -> None:
        self.rules = rules
        self.names = names

    def candidate(self, seat: int | None) -> str:
        return NO_ELIMINATION if seat is None else self.names[seat]

    def everyone(self, seats: Sequence[int | None], last: str = "and") -> str:
        return listed(("no elimination" if s is None else self.names[s] for s in seats), last)

    def order(self, order: Order) -> str:
        """What an order asks for, without who sent it."""
        if not order.targets:
            return "pass"
        carried = "" if order.carrier is None else f", carried by {self.names[order.carrier]}"
        return f"{self.everyone(order.targets)}{carried}"

    def verdict(self, ending: Ending) -> str:
        if ending.side:
            return f"The {self.rules.sides[ending.side].name} wins"
        if ending.kind == "alone":
            return f"{self.everyone(ending.winners)} wins alone"
        return {"lovers": "The lovers win", "nobody": "Nobody wins", "draw": "A draw"}[ending.kind]

    @singledispatchmethod
    def tell(self, event: events.Event) -> str:
        """Empty for bookkeeping, such as clocks and draws."""
        return ""

    @tell.register
    def _(self, event: events.LyloAnnounced) -> str:
        return (
            "This is LyLo: one wrong elimination can lose the game. A vote, once cast, is locked."
        )

    @tell.register
    def _(self, event: events.Voted) -> str:
        return f"{self.names[event.seat]} votes for {self.everyone([event.target])}."

    @tell.register
    def _(self, event: events.Unvoted) -> str:
        return f"{self.names[event.seat]} withdraws their vote."

    @tell.register
    def _(self, event: events.VotingClosed) -> str:
        counts = "; ".join(
            f"{self.candidate(wagon.target)} {len(wagon.voters)} ({self.everyone(wagon.voters)})"
            for wagon in wagons(event.votes)
        )
        why = "A majority ends the day." if event.hammered else "Voting has closed."
        return f"{why} Final votes: {counts or 'none'}."

    @tell.register
    def _(self, event: events.DayExtended) -> str:
        more = duration(event.hours)
        return f"The vote is tied and not everyone has voted, so the day gets {more} more."

    @tell.register
    def _(self, event: events.TiebreakBegan) -> str:
        return f"The last player to die is being asked to pick {self.everyone(event.tied, 'or')}."

    @tell.register
    def _(self, event: events.TiebreakAsked) -> str:
        return f"{self.names[event.seat]} died last, and is asked to break the tie."

    @tell.register
    def _(self, event: events.TieBroken) -> str:
        how = {
            "last_dead": "was broken from beyond the grave",
            "random": "was broken at random",
            "nobody": "removes nobody",
        }[event.by]
        return f"The tie between {self.everyone(event.tied)} {how}."

    @tell.register
    def _(self, event: events.Eliminated) -> str:
        if event.seat is None:
            return "Nobody is eliminated."
        return f"The vote falls on {self.names[event.seat]}."

    @tell.register
    def _(self, event: events.Bombed) -> str:
        return f"{self.names[event.seat]} sets off a bomb beside {self.names[event.target]}."

    @tell.register
    def _(self, event: events.Disqualified) -> str:
        return f"{self.names[event.seat]} tried to bomb without holding one, and is disqualified."

    @tell.register
    def _(self, event: events.SideShown) -> str:
        side = self.rules.sides[event.side].name
        return f"{self.names[event.seat]} steps forward, and is confirmed as {side}."

    @tell.register
    def _(self, event: events.RoleShown) -> str:
        role = self.rules.roles[event.role].name
        return f"A last prophecy gives away {self.names[event.seat]}'s role: {role}."

    @tell.register
    def _(self, event: events.Ordered) -> str:
        label = ABILITIES[event.order.ability].label
        return f"{self.names[event.order.seat]} sends an order. {label}: {self.order(event.order)}."

    @tell.register
    def _(self, event: events.FellInLove) -> str:
        return f"{self.everyone([event.seat, event.partner])} are now lovers."

    @tell.register
    def _(self, event: events.Visited) -> str:
        order = event.order
        text = f"{self.names[order.seat]} {ABILITIES[order.ability].verb} {self.order(order)}"
        if event.random:
            text += " (drawn at random, as no order came)"
        return (
            text
            + {
                "made": ".",
                "blocked": ", but was blocked, so it never happened.",
                "cancelled": ", but a loop of blocks within one side cancels out.",
            }[event.outcome]
        )

    @tell.register
    def _(self, event: events.Traced) -> str:
        sentence = _REASONS.get(event.reason, "")
        return sentence.format(seat=self.names[event.seat], by=self.everyone(event.by))

    @tell.register
    def _(self, event: events.Learned) -> str:
        return f'{self.names[event.seat]} is told: "{result_text(event.result, self.names)}"'

    @tell.register
    def _(self, event: events.RoleChanged) -> str:
        return f"{self.names[event.seat]} is now the {self.rules.roles[event.role].name}."

    @tell.register
    def _(self, event: events.Died) -> str:
        flip = f": {flip_label(self.rules, event.flip)}" if event.flip else ""
        return f"{self.names[event.seat]} is dead{flip}."

    @tell.register
    def _(self, event: events.NobodyDied) -> str:
        return "Nobody died in the night."

    @tell.register
    def _(self, event: events.GameEnded) -> str:
        ending = event.ending
        named = f": {self.everyone(ending.winners)}" if ending.winners else ""
        return f"{self.verdict(ending)}{'' if ending.kind == 'alone' else named}."
