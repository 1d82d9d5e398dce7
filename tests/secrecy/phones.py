"""Everyone on the stage has a phone. What is sent to one is kept here, and goes nowhere."""

from games.inbox.models import Device
from tests.support.push_service import Subscriber

SERVICE = "push.invalid"


class Phones:
    def __init__(self):
        self.subscribers, self.rung = {}, []

    def give(self, person, session_key):
        phone = self.subscribers[person.username] = Subscriber(f"https://{SERVICE}/{person}")
        Device.objects.create(user=person, session_key=session_key, name="A phone", **phone.fields)

    def post(self, address, headers, body):
        """In place of the request. Only the signature, which is random, is left out."""
        name = address.path[1:]
        if name not in self.subscribers:
            return 410
        shown = headers | {"authorization": headers["authorization"].rpartition(".")[0]}
        text = self.subscribers[name].decrypt(body).decode().rstrip()
        self.rung.append((name, f"Push to {name}, {len(body)} bytes, {shown}: {text}"))
        return 201
