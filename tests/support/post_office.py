"""A real SMTP server on loopback, which can be shut and can refuse addresses."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.programs import free_port


class PostOffice:
    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.raw = []
        # An address, and the reply that it gets.
        self.refusals = {}
        self.on_mail = lambda: None
        self._controller = None

    def open(self):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost"
        )
        self._controller.start()

    def shut(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.on_mail()
        self.raw.append(envelope.content)
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def to(self, name):
        return [mail for mail in self.mails if mail["To"] == address_of(name)]

    def subjects(self, name):
        return [mail["Subject"].removeprefix("[Mafiasite] The Inn: ") for mail in self.to(name)]

    def empty(self):
        self.mails.clear()
        self.raw.clear()


def address_of(name):
    return f"{name.lower()}@example.org"
