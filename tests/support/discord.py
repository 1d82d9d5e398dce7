"""A stand-in for Discord's Execute Webhook, on loopback, built from its API documentation.

A served site reaches it as `Site(folder, **discord.environment)`. Paste `discord.webhook("name")`.
"""

import json
import re
import ssl
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import trustme
from django.utils import timezone

HANG = "hang"
UNKNOWN = 404, {}, {"message": "Unknown Webhook", "code": 10015}
BAD_TOKEN = 401, {}, {"message": "Invalid Webhook Token", "code": 50027}
BAD_FORM = 400, {}, {"message": "Invalid Form Body", "code": 50035}
FORUM = 400, {}, {"message": "Webhooks posted to forum channels need a thread", "code": 220001}
AUTOMOD = 400, {}, {"message": "Message was blocked by automatic moderation", "code": 200000}
TOKEN = "s3cret-T0ken_" * 5
# A bucket: so many requests in so many seconds.
LIMIT, WINDOW = 5, 2


def too_fast(seconds, *, everywhere=False):
    scope = {"X-RateLimit-Global": "true"} if everywhere else {"X-RateLimit-Bucket": "abcd1234"}
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
    return 429, {"Retry-After": seconds, **scope}, body


class Discord:
    def __init__(self, folder):
        # By the webhook's name: the messages posted, and the answers to give before the usual one.
        self.channels, self.answers = defaultdict(list), defaultdict(list)
        # The status given to each request, and every ping that a message made.
        self.statuses, self.pings = [], []
        self.hanging, self.let_go = threading.Event(), threading.Event()
        self._names, self._buckets = [], defaultdict(list)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.discord = self
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        authority.cert_pem.write_to_path(trusted := folder / "discord-authority.pem")
        self.environment = {"MAFIASITE_DISCORD_HOSTS": self.host, "SSL_CERT_FILE": str(trusted)}
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def webhook(self, name):
        if name not in self._names:
            self._names.append(name)
        return f"https://{self.host}/api/webhooks/{self._names.index(name)}/{TOKEN}"

    def texts(self, name):
        return [message["content"] for message in self.channels[name]]

    def shut(self):
        self.let_go.set()
        self._server.shutdown()
        self._server.server_close()

    def execute(self, address, headers, body):
        url = urlsplit(address)
        found = re.fullmatch(r"/api/v10/webhooks/(\d+)/(.+)", url.path)
        if not found or int(found[1]) >= len(self._names):
            return UNKNOWN
        if found[2] != TOKEN:
            return BAD_TOKEN
        if not headers.get("User-Agent", "").startswith("DiscordBot ("):
            return 403, {}, "error code: 1010"
        name = self._names[int(found[1])]
        if self.answers[name]:
            return self.answers[name].pop(0)
        now = timezone.now().timestamp()
        used = self._buckets[name] = [at for at in self._buckets[name] if at > now - WINDOW]
        if len(used) >= LIMIT:
            return too_fast(WINDOW)
        used.append(now)
        return self._post(name, parse_qs(url.query), headers, json.loads(body))

    def _post(self, name, query, headers, message):
        if headers["Content-Type"] != "application/json" or not 0 < len(message["content"]) <= 2000:
            return BAD_FORM
        if message.get("allowed_mentions", {"parse": ["users"]}).get("parse"):
            self.pings += re.findall(r"@everyone|@here|<@&?\d+>", message["content"])
        self.channels[name].append(message | {"thread": query.get("thread_id", [None])[0]})
        limits = {"Limit": LIMIT, "Remaining": LIMIT - len(self._buckets[name])}
        limits |= {"Reset-After": WINDOW, "Bucket": "abcd1234"}
        limits = {f"X-RateLimit-{key}": value for key, value in limits.items()}
        return (200, limits, message) if query.get("wait") == ["true"] else (204, limits, "")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server.discord
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = discord.execute(self.path, self.headers, sent)
        if answer == HANG:
            discord.hanging.set()
            discord.let_go.wait(60)
            return
        status, headers, body = answer
        body = (body if isinstance(body, str) else json.dumps(body)).encode()
        discord.statuses.append(status)
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass
