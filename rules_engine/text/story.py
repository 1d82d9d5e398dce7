"""Events as sentences. The caller has already chosen which events its reader may see."""

from collections.abc import Sequence
from functools import singledispatchmethod

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import wagons
from rules_engine.game import events
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Answer, Ending, Order
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import VARIANTS, variants
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import result_text
from rules_engine.text.roles import flip_label
from rules_engine.text.rulings import ruling_text, tell_of_host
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
    "died_guest": "{seat} died as the guest of {by}.",
    "died_guarding": "{seat} died in the place of {by}.",
    "died_arrest": "{seat} was arrested by {by}.",
    "died_weak": "{seat} is weak, and died of visiting {by}, an enemy of the town.",
    "redirected": "{seat}'s action was sent to another player by {by}.",
    "swapped": "{seat}'s action was aimed at a player whom {by} swapped, and reached the other.",
    "empowered": "{seat} was empowered by {by}, so no block held.",
    "first_on_list": "{seat}'s action was in a loop, and comes first on the list for loops.",
    "land_together": "{seat}'s action was in a loop with others of its kind, and all land at once.",
    "away": "{seat} had left town, where {by} could not reach them.",
    "barred": "{by} had shut everyone out from {seat}.",
    "ascetic": "{seat} is ascetic, and what {by} tried was no kill.",
    "loyal": "{by} is loyal, and {seat} is on another side.",
    "disloyal": "{by} is disloyal, and {seat} is on the same side.",
    "simple": "{by} is simple, and {seat} is not vanilla.",
    "complex": "{by} is complex, and {seat} is vanilla.",
    "lazy": "{seat} is lazy, and only one enemy of the town lives.",
    "personal_block": "Only personal blocks are on {seat}, and they leave the team's kill alone.",
    "hindered": "{seat} has been blocked for the day.",
    "false_card": "{seat}'s card is false, and the true role has no such power now.",
    "unseen": "{seat} is a ninja, and cannot be seen acting.",
    "unblockable": "{seat} is a strongman, so no block stops the kill.",
    "unstoppable": "{by} is a strongman, so nothing can protect {seat}.",
    "macho": "{seat} is macho, so {by} is no protection.",
    "bulletproof": "{seat} is bulletproof, and withstood the attack by {by}.",
    "undented": "{seat} was protected by {by} too, so that attack is not counted.",
    "inherited": "{seat} is a universal backup, and steps in for {by}.",
    "awake": "{seat} is a backup no longer, and can act from now on.",
    "weighed_more": "{seat}'s vote secretly counted more than once.",
    "weighed_once": "{seat}'s vote secretly counted only once.",
    "weighed_nothing": "{seat}'s vote secretly counted for nothing.",
    "loved": "{seat} is loved, so a majority against them takes one vote more.",
    "hated": "{seat} is hated, so a majority against them takes one vote fewer.",
    "shot_visitor": "{by} is a paranoid gun owner, and attacked {seat} for visiting.",
    "disabled": "{seat} lost a power with the death of its enabler, {by}.",
    "died_leaderless": "{seat} was a recruit, and died with their last leader, {by}.",
    "shot_wide": "The draw went against {by}'s shot at {seat}.",
    "shot_immune": "{seat} is immune to attacks in the thread, so {by}'s shot could not hit.",
    "shot_shielded": "{by}'s shot would have hit {seat}, and broke a shield instead.",
    "immune": "{seat} cannot be hurt by attacks.",
    "harmless": "{by}'s shot cannot hurt {seat}, who is in no gang.",
}
_REASONS |= {key: text for a in ABILITIES.values() for key, text in a.reasons.items()}
_MARKS = {"muted": "cannot vote", "strangled": "can post only emoji"}


def why_closed(event: events.VotingClosed) -> str:
    usual = "A majority ends the day." if event.hammered else "Voting has closed."
    return VOTINGS[event.voting].closing or usual


class Narrator:
    def __init__(self, rules: Ruleset, names: Sequence[str]) -> None:
        self.rules = rules
        self.names = names
        self._nobody = next((v.nobody for v in variants(rules.options) if v.nobody), NO_ELIMINATION)

    def candidate(self, seat: int | None) -> str:
        return self._nobody if seat is None else self.names[seat]

    def everyone(self, seats: Sequence[int | None], last: str = "and") -> str:
        return listed((self._nobody.lower() if s is None else self.names[s] for s in seats), last)

    def order(self, order: Order) -> str:
        """What an order asks for, without who sent it."""
        if not order.targets:
            return "pass"
        carried = "" if order.carrier is None else f", carried by {self.names[order.carrier]}"
        ability = ABILITIES[order.ability]
        said = f", saying “{order.text}”" if order.text else ""
        if ability.on_self:
            return f"yes{said}"
        return f"{self.everyone(order.targets, ability.joiner)}{carried}{said}"

    def ruling(self, ruling: Ruling) -> str:
        return ruling_text(self.rules, ruling, self.names)

    def verdict(self, ending: Ending) -> str:
        if ending.kind == "declared":
            return "The host names the winners" if ending.winners else "Nobody wins"
        if ending.side:
            return f"The {self.rules.sides[ending.side].name} wins"
        if ending.kind == "alone":
            alone = [seat for seat in ending.winners if seat not in ending.also]
            wins = "outlast everyone" if alone[1:] else "wins" if ending.also else "wins alone"
            return f"{self.everyone(alone)} {wins}"
        if ending.kind == "nobody" and (ending.also or ending.pending):
            return "No side wins"
        if ending.kind == "abandoned":
            return "The game is abandoned"
        return {"lovers": "The lovers win", "nobody": "Nobody wins", "draw": "A draw"}[ending.kind]

    @singledispatchmethod
    def tell(self, event: events.Event) -> str:
        """Empty for bookkeeping, such as clocks and draws."""
        of_variant = "".join(variant.tell(event, self.names) for variant in VARIANTS)
        return of_variant or tell_of_host(self.rules, event, self.names)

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
            f"{self.candidate(wagon.target)} {wagon.weight} ({self.everyone(wagon.voters)})"
            for wagon in wagons(event.votes, event.weights)
        )
        return f"{why_closed(event)} {VOTINGS[event.voting].count_title}: {counts or 'none'}."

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
        label = ABILITIES[event.order.ability].label_in(self.rules)
        return f"{self.names[event.order.seat]} sends an order. {label}: {self.order(event.order)}."

    @tell.register
    def _(self, event: events.FellInLove) -> str:
        return f"{self.everyone([event.seat, event.partner])} are now lovers."

    @tell.register
    def _(self, event: events.Visited) -> str:
        order = event.order
        verb = ABILITIES[order.ability].verb_in(self.rules)
        text = f"{self.names[order.seat]} {verb}"
        if not ABILITIES[order.ability].on_self:
            text += f" {self.order(order)}"
        elif order.text:
            text += f", saying “{order.text}”"
        if event.random:
            text += " (drawn at random, as no order came)"
        return (
            text
            + {
                "made": ".",
                "blocked": ", but was blocked, so it never happened.",
                "cancelled": ", but a loop of blocks within one side cancels out.",
                "failed": ", but it failed.",
                "dying": ", but was killed first, so it never happened.",
            }[event.outcome]
        )

    @tell.register
    def _(self, event: events.Traced | events.Announced) -> str:
        sentence = _REASONS.get(event.reason, "")
        return sentence.format(
            seat=self.names[event.seat], by=self.everyone(event.by) or "the host"
        )

    @tell.register
    def _(self, event: events.Learned) -> str:
        return f'{self.names[event.seat]} is told: "{result_text(event.result, self.names)}"'

    @tell.register
    def _(self, event: events.RoleChanged) -> str:
        return f"{self.names[event.seat]} is now the {self.rules.roles[event.role].name}."

    @tell.register
    def _(self, event: events.Died) -> str:
        flip = f": {flip_label(self.rules, event.flip)}" if event.flip else ""
        return f"{self.names[event.seat]} is dead{' of grief' * event.of_grief}{flip}."

    @tell.register
    def _(self, event: events.WaitBegan) -> str:
        wait = duration(self.rules.options.last_shot_wait)
        return f"One of the dead may take a last shot. Play waits for it, for {wait} at most."

    @tell.register
    def _(self, event: events.LastShotAsked) -> str:
        return f"{self.names[event.seat]} may take a last shot at one player, or pass."

    @tell.register
    def _(self, event: events.WaitEnded) -> str:
        return "The wait is over."

    @tell.register
    def _(self, event: events.Disabled) -> str:
        return f"An enabler has died, and {self.names[event.seat]} loses a power: {event.power}."

    @tell.register
    def _(self, event: events.ArenaOpened) -> str:
        return f"A gladiator has spoken: this vote is only between {self.everyone(event.seats)}."

    @tell.register
    def _(self, event: events.ArenaClosed) -> str:
        return "Only one is left in the arena, so the vote is open to everyone again."

    @tell.register
    def _(self, event: events.NobodyDied) -> str:
        return (
            "No attack took a life." if self.rules.options.rounds else "Nobody died in the night."
        )

    @tell.register
    def _(self, event: events.GameEnded) -> str:
        return self._outcome(event.ending)

    @tell.register
    def _(self, event: events.EndingDue) -> str:
        return f"The game would have ended here. {self._outcome(event.ending)}"

    def _outcome(self, ending: Ending) -> str:
        winners = [seat for seat in ending.winners if seat not in ending.also]
        named = f": {self.everyone(winners)}" if winners and ending.kind != "alone" else ""
        also = "".join(f" {self.names[seat]} wins by a goal of their own." for seat in ending.also)
        return f"{self.verdict(ending)}{named}.{also}{self.pending(ending)}"

    def pending(self, ending: Ending) -> str:
        return "".join(
            f" The host has yet to say whether {self.names[seat]} met a goal of their own."
            for seat in ending.pending
        )

    @tell.register
    def _(self, event: events.GoalJudged) -> str:
        name = self.names[event.seat]
        if event.met is None:
            return f"The host leaves {name}'s goal undecided."
        return f"The host rules that {name} has {'met' if event.met else 'not met'} their goal."

    @tell.register
    def _(self, event: events.Referred) -> str:
        name, power = self.names[event.referral.order.seat], event.referral.power.name
        return f"{name}'s order ({power}) does nothing until the host rules on it." * event.waits

    @tell.register
    def _(self, event: events.Answered) -> str:
        return f"The host rules on {self.answer(event.answer)}"

    def answer(self, answer: Answer) -> str:
        parts = [f"it {deed.kind}s {self.names[deed.seat]}" for deed in answer.deeds]
        parts += [f"the result is “{answer.text}”"] if answer.text else []
        whose = f"{self.names[answer.seat]}'s order ({answer.referral.power.name})"
        return f"{whose}: {listed(parts) or 'it is dealt with'}."

    @tell.register
    def _(self, event: events.ItemGained) -> str:
        source = "the host" if event.source is None else self.names[event.source]
        item = self.rules.items[event.item].name
        return f"{item} goes from {source} to {self.names[event.seat]}."

    @tell.register
    def _(self, event: events.VotingOpened) -> str:
        voting = VOTINGS[event.voting]
        return f"{voting.opening.format(about=self.everyone(event.about))} {voting.note}".strip()

    @tell.register
    def _(self, event: events.Spared) -> str:
        return f"{self.names[event.seat]} is pardoned, and lives."

    @tell.register
    def _(self, event: events.SatOut) -> str:
        return f"{self.names[event.seat]} sits out for the rest of the game."

    @tell.register
    def _(self, event: events.KillersShown) -> str:
        return (
            f"{self.names[event.seat]} is told who does the killing:"
            f" {self.everyone(event.killers)}."
        )

    @tell.register
    def _(self, event: events.Readied) -> str:
        return f"{self.names[event.seat]} is ready."

    @tell.register
    def _(self, event: events.Heard) -> str:
        return f"{self.names[event.seat]} has spoken."

    @tell.register
    def _(self, event: events.Marked) -> str:
        return f"{self.names[event.seat]} was {event.mark}, and {_MARKS[event.mark]} for a day."

    @tell.register
    def _(self, event: events.CardShown) -> str:
        return f"The unseen card was: {self.rules.roles[event.role].name}."

    @tell.register
    def _(self, event: events.Modkilled) -> str:
        win = "can still share a win" if event.may_win else "cannot win"
        return f"{self.names[event.seat]} is removed from the game by the host, and {win}."

    @tell.register
    def _(self, event: events.Revived) -> str:
        return f"{self.names[event.seat]} is alive again."

    @tell.register
    def _(self, event: events.Recast) -> str:
        return f"The host changes {self.names[event.seat]}'s role."

    @tell.register
    def _(self, event: events.LeftTeam) -> str:
        return f"{self.names[event.seat]} is no longer on the team."

    @tell.register
    def _(self, event: events.OrderCancelled) -> str:
        order = event.order
        label = ABILITIES[order.ability].label_in(self.rules)
        return f"{self.names[order.seat]}'s order no longer stands. {label}: {self.order(order)}."

    @tell.register
    def _(self, event: events.ActedFor) -> str:
        return f"The host acts for {self.names[event.seat]}."

    @tell.register
    def _(self, event: events.Reopened) -> str:
        return (
            f"The host takes back the end of {event.phase.title}, which goes on."
            f" Nothing that was done in {event.undone.title} counts."
        )
