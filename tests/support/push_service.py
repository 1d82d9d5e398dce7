"""A stand-in for a push service, on loopback, and the browsers that subscribe to it."""

import json
import os
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Subscriber:
    """A browser's end of RFC 8291, which shares no code with the library that encrypts."""

    def __init__(self, endpoint, private=None, auth=None):
        self.endpoint, self.auth = endpoint, auth or os.urandom(16)
        self.private = private or ec.generate_private_key(ec.SECP256R1())
        public = self.private.public_key()
        self.point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def fields(self):
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        return {"endpoint": self.endpoint, **keys}

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        assert len(sealed) <= int.from_bytes(body[16:20]), "A push is one record."
        shared = self.private.exchange(ec.ECDH(), public_key(sender))
        seed = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return plain[:-1]


@dataclass
class Push:
    to: str
    headers: dict
    size: int
    message: dict


class PushService:
    def __init__(self, authority: trustme.CA):
        self.pushes, self.subscribers = [], {}
        # The path of every request, whatever its answer.
        self.asked = []
        # By subscriber: a status, or HANG. Any other gets 201.
        self.answers = {}
        self.hanging, self.let_go = threading.Event(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def subscribe(self, name):
        self.subscribers[name] = Subscriber(f"https://{self.host}/{name}")
        return self.subscribers[name]

    def texts(self, name):
        return [push.message["text"] for push in self.pushes if push.to == name]

    def shut(self):
        self.let_go.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, name = self.server.service, self.path[1:]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.asked.append(name)
        answer = service.answers.get(name, 201)
        if answer == HANG:
            service.hanging.set()
            service.let_go.wait(60)
            return
        if answer == 201:
            message = json.loads(service.subscribers[name].decrypt(body))
            headers = {key.lower(): value for key, value in self.headers.items()}
            service.pushes.append(Push(name, headers, len(body), message))
        self.send_response(answer)
        self.send_header("Location", f"https://{service.host}/elsewhere")
        self.end_headers()

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass
