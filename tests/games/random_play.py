"""Games of shipped setups, played at random through the site's own actions."""

from games.models import Setup
from games.play.orders import orders
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import vote_button
from games.play.votes.votes import choice_of
from rules_engine import options, seed_from
from tests.support.cast import Cast, user


def seated(slug, house_rules):
    cast = Cast.__new__(Cast)
    plan = hosting.Plan("Random", Setup.objects.get(slug=slug), options=house_rules)
    game = hosting.create_game(user("Gwen"), plan)
    cast.id, cast.url = game.pk, game.get_absolute_url()
    cast.names = [f"Player {seat + 1}" for seat in range(game.seats)]
    for name in cast.names:
        signups.join(cast.move(name))
    hosting.start_game(cast.move("Gwen"), seed_from(3))
    return cast


def take_a_turn(cast, name, rng):
    can = options(cast.state, cast.seat(name))
    offers = [offer for offer in can.offers if not offer.warning or rng.random() < 0.2]
    if can.ballot and not can.ballot.cast:
        vote_button.vote(
            cast.move(name), choice_of(rng.choice(can.ballot.candidates)), confirmed=True
        )
    elif offers and len((offer := rng.choice(offers)).targets) >= offer.picks:
        targets = rng.sample(offer.targets, offer.picks)
        text = next(iter(offer.choices), "Words") if offer.text_limit else ""
        orders.act(cast.move(name), offer.ability, targets, confirmed=True, text=text)
