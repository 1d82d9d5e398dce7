"""A slow, lossy line between one browser and the site, as a relay on loopback."""

import random
import re
import select
import socket
import socketserver
import threading
import time
from collections import Counter
from contextlib import suppress

# What can become of a request. A late one arrives after its browser has given it up.
FOR_MOVES = ["reply lost", "dropped", "late", "slow", "slow"]
FOR_THE_REST = ["reply lost", "dropped", *["slow"] * 8]
_MOVE = re.compile(rb"POST /games/[^/]+/(rooms/[\w-]+/|vote/|act/)?(\?\S*)? ")


class BadLine(socketserver.ThreadingTCPServer):
    """Fates are dealt from shuffled packs, so each comes up however the requests interleave."""

    def __init__(self, site, seed):
        super().__init__(("127.0.0.1", 0), _Request)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.site = ("127.0.0.1", site.port)
        self.moves = Counter()
        self.sockets_cut = 0
        # The next move gets no answer at all, for as long as its browser will wait.
        self.hang_next = False
        self.closing = threading.Event()
        self._packs = {
            "move": _pack(FOR_MOVES, f"{seed} moves"),
            "other": _pack(FOR_THE_REST, f"{seed} others"),
        }
        self._dice = random.Random(seed)
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        """Waits for the late requests to arrive."""
        self.closing.set()
        self.shutdown()
        self.server_close()

    def seconds(self, least, most):
        return self._dice.uniform(least, most)

    def fate_of(self, head):
        with self._lock:
            if head.startswith(b"GET /static/"):
                return "slow"
            if not _MOVE.match(head):
                return next(self._packs["other"])
            fate = "hung" if self.hang_next else next(self._packs["move"])
            self.hang_next = False
            self.moves[fate] += 1
            return fate


def _pack(fates, seed):
    dice = random.Random(seed)
    while True:
        yield from dice.sample(fates, len(fates))


class _Request(socketserver.StreamRequestHandler):
    timeout = 15

    def handle(self):
        with suppress(OSError):
            head = b"".join(iter(lambda: self.rfile.readline().rstrip(b"\r\n") + b"\r\n", b"\r\n"))
            if b"upgrade: websocket" in head.lower():
                self._socket(head + b"\r\n")
            elif head:
                self._request(head)

    def _request(self, head):
        line, fate = self.server, self.server.fate_of(head)
        length = re.search(rb"(?i)\ncontent-length: (\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        time.sleep(line.seconds(0.02, 0.25))
        if fate == "dropped":
            return
        if fate == "hung":
            self.rfile.read()
        if fate == "late":
            self.connection.shutdown(socket.SHUT_RDWR)
            time.sleep(line.seconds(0.5, 4))
        with socket.create_connection(line.site) as site, site.makefile("rb") as replies:
            head = re.sub(rb"(?im)^connection: .*\n", b"", head)
            site.sendall(head + b"Connection: close\r\n\r\n" + body)
            reply = replies.read()
        if fate == "slow":
            self.wfile.write(reply)

    def _socket(self, head):
        line, browser = self.server, self.connection
        cut_at = time.monotonic() + line.seconds(3, 15)
        with socket.create_connection(line.site) as site:
            site.sendall(head)
            while time.monotonic() < cut_at:
                for end in select.select([site, browser], [], [], 0.2)[0]:
                    if not (data := end.recv(65536)):
                        return
                    (browser if end is site else site).sendall(data)
                if line.closing.is_set():
                    return
        line.sockets_cut += 1
