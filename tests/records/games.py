"""A whole game to look back on, and ways to read what it leaves."""

import json

from tests.support.cast import client_for


def play_to_the_end(cast):
    """Ann is voted out, Cat saves Gus from Bob while Dan tracks him, and Bob is voted out."""
    cast.say("Ann", "Lie low", "mafia")
    cast.vote("Ivy", "Bob")
    cast.say("Cat", "/vote Hal")
    cast.say("Cat", "/unvote")
    cast.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    cast.act("Bob", "gang_kill", "Gus")
    cast.act("Cat", "heal", "Gus")
    cast.act("Dan", "track", "Bob")
    cast.reach_deadline()
    cast.vote("Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
    assert cast.phase == "over"
    return cast


def body(response):
    return response.getvalue().decode()


def exported(cast, name=None):
    return json.loads(body(cast.get(name, "export.json")))


def api(cast, path="", name=None):
    return client_for(name).get(f"/api/v1{cast.url}{path}")
