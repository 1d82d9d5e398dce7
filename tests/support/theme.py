"""A setup with powers, items and a goal of its own, and a cast that plays it."""

from unittest import mock

from games.models import Setup
from games.play.orders import orders
from rules_engine.offers import offers
from tests.support import cast

OWN = """
[powers.curse]
choices = ["Toad", "Newt"]
asks = "Into what"
notes = "Newts get better."
[powers.ask]
time = "day"
targets = 0
asks = "Your question"
[powers.fake]
like = "inspect"
[items.vial]
text = "It <b>smells</b>."
power = "1-shot heal"
[custom_roles.witch]
abilities = ["curse", "ask"]
items = ["vial"]
goal = "Outlive the <i>mafia</i>."
[custom_roles.fool]
name = "Sleuth"
abilities = ["fake"]
[custom_roles.sleuth]
name = "Sleuth"
abilities = ["inspect"]
"""
ROLES = ["mafia_roleblocker", "witch", "redirector", "fool", *[cast.TOWN] * 4]


def themed_setup(roles, _ruleset="modern"):
    source = f'name = "Test"\nruleset = "modern"\nroles = {sorted(roles)}\n{OWN}'
    return Setup.objects.create(slug="themed", name="Test", source=source, seats=len(roles))


class Ordering:
    def ability(self, name, label):
        return next(o.ability for o in offers(self.state, self.seat(name)) if o.label == label)

    def use(self, name, label, *targets, text=""):
        seats = [self.seat(target) for target in targets]
        orders.act(self.move(name), self.ability(name, label), seats, confirmed=True, text=text)


class Themed(Ordering, cast.Cast):
    """Ann blocks, Bob is the witch, Cat redirects, and Dan is a cop whom the host rules."""

    def __init__(self, roles=ROLES, **options):
        house = {"opening": "night", "kill_mandatory": False, "unsent": "none"}
        with mock.patch.object(cast, "setup_of", themed_setup):
            super().__init__(roles, **house | options)
