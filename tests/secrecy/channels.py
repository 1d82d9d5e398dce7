"""The site and the game each have a webhook. What is posted is kept here, and goes nowhere."""

from email.message import Message

HOST = "discord.invalid"
TOKEN = "secret-token"
SITES, GAMES, DEAD = (f"https://{HOST}/api/webhooks/{number}/{TOKEN}" for number in (1, 2, 404))


class Channels:
    def __init__(self):
        self.posted = []

    def post(self, address, body):
        if "/404/" in address.path:
            return 404, Message(), b'{"code": 10015}'
        self.posted.append(f"Discord, {address.path.split('/')[4]}: {body.decode()}")
        return 200, Message(), body
