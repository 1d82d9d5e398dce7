"""A game of a setup with powers, items or goals of its own, played by name."""

from rules_engine import Act, Answer, Expire, Refusal, load, save, start, step
from rules_engine.game.state import Deed
from rules_engine.library.checked import read_dealer
from rules_engine.offers import offers
from rules_engine.referrals import referrals
from rules_engine.saves import load_event, save_record
from rules_engine.text.cards import result_text, seat_card
from tests.engine.logged_commands import load_command

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"]


def source(own, roles, **options):
    house = {"opening": "night", "kill_mandatory": False, "unsent": "none"} | options
    rules = "\n".join(f"options.{key} = {value!r}".lower() for key, value in house.items())
    return f'name = "Own"\nruleset = "modern"\nroles = {list(roles)}\n{rules}\n{own}'


class Own:
    """Ann is a goon, `roles` go to Bob and those after him, and the rest are plain town."""

    def __init__(self, own, *roles, **options):
        typed = ["mafia_goon", *roles, *["vanilla_town"] * (len(NAMES) - 1 - len(roles))]
        dealer = read_dealer(source(own, typed, **options).encode())
        ids = {role.name: id_ for id_, role in dealer.rules.roles.items()}
        line_up = [ids[dealer.role(role).name] for role in typed]
        self.state, self.events = start(dealer.rules, line_up, "0" * 64)

    def send(self, command):
        """Through JSON, as the site does it. Returns a refusal, if there is one."""
        outcome = step(self.state, load_command(save_record(command)))
        if isinstance(outcome, Refusal):
            return outcome
        self.state = load(save(outcome.state))
        self.events = [load_event(save_record(event)) for event in outcome.events]
        assert (self.state, self.events) == outcome
        return None

    def do(self, command):
        assert self.send(command) is None

    def offers(self, name):
        return {offer.label: offer for offer in offers(self.state, NAMES.index(name))}

    def order(self, name, label, *targets, text=""):
        ability = self.offers(name)[label].ability
        return Act(NAMES.index(name), ability, tuple(map(NAMES.index, targets)), text=text)

    def act(self, *order, **more):
        self.do(self.order(*order, **more))

    def end(self, phases=1):
        for _ in range(phases):
            self.do(Expire())

    @property
    def queue(self):
        return referrals(self.state)

    def answer(self, text="", **deeds):
        given = tuple(Deed(kind, NAMES.index(name)) for kind, name in deeds.items())
        self.do(Answer(self.queue[0], text, given))

    def card(self, name):
        return seat_card(self.state, NAMES.index(name))

    def told(self, name):
        return [result_text(result, NAMES) for result in self.card(name).results]

    def holds(self, name):
        return [item for item, _ in self.card(name).items]

    @property
    def dead(self):
        return [NAMES[seat] for seat in self.state.deaths]
