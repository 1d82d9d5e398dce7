"""A site with a past: `finished_games GAMES`. Its members grow in proportion."""

import json
import sys

from django.db import connection, models, transaction

from benchmarks.inside.tables import analyse, seat_a_game, session_of
from games.core.lock import Move, writing
from games.core.steps import attempt, store_step
from games.models import Game, Host, Phase, Player, Setup, Signup
from games.play.signups import signups
from games.play.start import hosting
from games.records.models import Part, Result
from games.records.totals import add_up
from mafiasite.accounts.models import User
from rules_engine.game.commands import Declare

MEMBERS_A_GAME = 0.3
REAL_GAMES = 4
# A copy's ids are its original's, plus this for each copy before it.
STRIDE = 1000


def finish(game: Game, *, town: bool) -> Game:
    assert game.owner  # noqa: S101
    with writing(Move.now(game, game.owner)) as locked:
        winners = Declare(tuple(s for s in locked.state.living if locked.state.is_town(s) == town))
        store_step(locked, winners, attempt(locked, winners))
    return game


def copy_rows(model: type[models.Model], copies: int, **changed: str) -> None:
    """In the database, as the ORM would take minutes. `changed` is SQL, with `n` for the copy."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    for field in fields:
        if field.primary_key or field.related_model in (Game, Phase, Result):
            changed[field.attname] = f"{field.attname} + n * {STRIDE}"
    names = [connection.ops.quote_name(field.attname) for field in fields]
    values = [changed.get(field.attname, name) for field, name in zip(fields, names, strict=True)]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(names)}) WITH RECURSIVE copies(n) AS"  # noqa: S608
            f" (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies})"
            f" SELECT {', '.join(values)} FROM copies CROSS JOIN {table}"
        )


@transaction.atomic
def multiply(real: list[Game], games: int, regular: User) -> None:
    """The regular plays in one game in twelve, and hosts one in twenty."""
    members = User.objects.bulk_create(
        User(username=f"Member{n}", username_key=f"member{n}", username_look=f"member{n}")
        for n in range(int(games * MEMBERS_A_GAME))
    )
    plays, hosts = real[0].players.all()[0].user_id, real[1].owner_id
    user = (
        f"CASE WHEN user_id = {plays} AND n % 3 = 0 OR user_id = {hosts} AND n % 5 = 0"
        f" THEN {regular.pk} ELSE {members[0].pk} + (user_id + n * 59) % {len(members)} END"
    )
    # The newest copy is the last to be stored, as on a real site.
    copies = games // len(real) - 1
    when = f"datetime(finished_at, (n - {copies}) || ' days')"
    if connection.vendor == "postgresql":
        when = f"finished_at + (n - {copies}) * interval '1 day'"
        # Skips checking each key.
        connection.cursor().execute("SET LOCAL session_replication_role = replica")
    copy_rows(
        Game,
        copies,
        slug="(n * 7919 % 10007) || '-' || slug",
        title="title || ' no. ' || n",
        owner_id=user.replace("user_id", "owner_id"),
        finished_at=when,
    )
    copy_rows(Phase, copies, last_state="NULL")
    for model in (Host, Signup, Player):
        copy_rows(model, copies, user_id=user)
    copy_rows(Result, copies, finished_at=when, words="words || ' no. ' || n")
    copy_rows(Part, copies, finished_at=when, user_id=user)
    add_up([regular.pk, *(member.pk for member in members)])


def main(games: int) -> None:
    regular = User.objects.create_user("Regular")
    real = [finish(seat_a_game(n), town=n % 2 == 0) for n in range(REAL_GAMES)]
    multiply(real, games, regular)
    # What is being played now is the same on a young site as on an old one.
    for number in range(REAL_GAMES, REAL_GAMES + 2):
        host = seat_a_game(number).owner or regular
        plan = hosting.Plan(f"Barn {number}", Setup.objects.get(slug="d6"))
        signups.join(Move(hosting.create_game(host, plan).pk, regular))
    if connection.vendor == "postgresql":  # Nothing analyses a real site's SQLite.
        analyse()
    finished = Game.objects.filter(status=Game.Status.FINISHED).count()
    played = regular.parts.filter(kind=Part.Kind.PLAYED).count()
    print(json.dumps({"session": session_of(regular), "finished": finished, "played": played}))


main(int(sys.argv[1]))
