"""What an ability is good for. Bots choose their targets by this, and know no ability by name."""

from typing import Literal

Purpose = Literal[
    # To learn about a player who is still unknown.
    "learn",
    # To see who comes to the likeliest victim.
    "look_out",
    "protect",
    "kill",
    # To get in an enemy's way.
    "hinder",
    # To do an ally a favour.
    "help",
    # To bring in someone who has not been asked before.
    "enlist",
    # To stay with someone whom nobody wants dead.
    "hide",
    # To make a likely victim and an enemy change places.
    "swap",
    # To make an innocent look guilty.
    "smear",
    # To follow up the team's own kill.
    "cover_up",
    # To put suspects to the vote, and to save an ally from it.
    "accuse",
    "spare",
    # To mark new victims, and to set off all the marks.
    "prime",
    "set_off",
    # On oneself: what everyone wants, what only an enemy of the town wants, and what nobody does.
    "shelter",
    "disguise",
    "burden",
]
