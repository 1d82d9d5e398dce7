"""Players who keep posting, voting and sending orders at a real site, whatever befalls it."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import count
from threading import Event

from tests.support.visitor import Visitor

PACE = 0.3


def until(condition, patience=60):
    """Returns the first true answer."""
    give_up = time.monotonic() + patience
    while not (answer := condition()):
        assert time.monotonic() < give_up, "It never happened"
        time.sleep(0.1)
    return answer


class Player(Visitor):
    def __init__(self, site, session):
        super().__init__(site)
        self.cookies["sessionid"] = session
        self.get("/accounts/settings/")
        self.acknowledged, self.failures = [], []

    def insist(self, path, **fields):
        """Sends the same form until it is answered, as whoever presses the button again does."""
        fields.setdefault("key", secrets.token_hex(12))

        def answered():
            try:
                status = self.post(path, **fields).status
            except (OSError, HTTPException) as error:
                status = type(error).__name__
            self.cookies.pop("messages", None)
            if status != 302:
                self.failures.append(status)
            return status == 302

        until(answered, 120)


class Crowd:
    """Eve posts and Cat votes in one game, by day. Ann sends orders in another, by night."""

    def __init__(self, site, sessions, day, night):
        self.site, self.day, self.night = site, day, night
        self.players = [Player(site, sessions[name]) for name in ("Eve", "Cat", "Ann")]
        self.turns = {game: self.players[2].turn(f"/games/{game}/") for game in (day, night)}

    @contextmanager
    def playing(self):
        """At its end, what is stored is exactly what was acknowledged, in that order."""
        stop = Event()
        for player in self.players:
            player.failures.clear()
        eve, cat, ann = self.players
        with ThreadPoolExecutor(3) as pool:
            jobs = [
                pool.submit(self._play, stop, eve, self.day, "", "text", "Post {}".format),
                pool.submit(self._play, stop, cat, self.day, "vote/", "choice", _someone),
                pool.submit(self._play, stop, ann, self.night, "act/", "target", _someone),
            ]
            try:
                self.gets_through()
                yield
                self.gets_through()
            finally:
                stop.set()
        for job in jobs:
            job.result()
        assert self._stored() == [player.acknowledged for player in self.players]
        assert set(self.failures) <= {503, *_UNREACHABLE}

    @property
    def failures(self):
        return [failure for player in self.players for failure in player.failures]

    def gets_through(self):
        """Two each, so that at least one was begun after this call."""
        goals = [(player, len(player.acknowledged) + 2) for player in self.players]
        until(lambda: all(len(player.acknowledged) >= goal for player, goal in goals))

    def _play(self, stop, player, game, path, field, nth):
        for number in count(len(player.acknowledged)):
            form = {field: nth(number), "phase": self.turns[game], "ability": "gang_kill"}
            player.insist(f"/games/{game}/{path}", **form)
            player.acknowledged.append(nth(number))
            if stop.wait(PACE):
                return

    def _stored(self):
        of_game = "JOIN games_game g ON g.id = game_id WHERE g.slug = %s"
        queries = [
            f"source FROM games_post JOIN games_room r ON r.id = room_id {of_game}"
            " AND name = 'Eve' ORDER BY number",
            f"seat FROM games_vote JOIN games_player p ON p.id = target_id {of_game}"
            " ORDER BY post_number",
            f"targets -> 0 FROM games_submittedaction JOIN games_player p ON p.id = player_id"
            f" {of_game} ORDER BY sent_at",
        ]
        return [
            [str(value) for (value,) in self.site.sql(f"SELECT {query}", [game])]
            for query, game in zip(queries, (self.day, self.day, self.night), strict=True)
        ]


_UNREACHABLE = (
    *("ConnectionRefusedError", "ConnectionResetError", "BrokenPipeError"),
    *("RemoteDisconnected", "IncompleteRead"),
)


def _someone(number):
    return str(5 + number % 4)
