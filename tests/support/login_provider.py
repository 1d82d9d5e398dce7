"""Stand-ins on loopback for an OpenID Connect provider and for Discord's login.

They follow OpenID Connect Core and Discovery, RFC 6749 and RFC 7636, and Discord's OAuth2 guide.
Give `environment` to a site. In a browser, fill in “Who are you?” and press “Allow” or “Deny”.
"""

import hashlib
import json
import secrets
import threading
import time
from base64 import b64decode, urlsafe_b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT_ID, SECRET = "1093847561", "the-client-secret"
HANG, DRIP, GARBAGE = "hang", "drip", "garbage"
CONSENT = """<!doctype html><html lang="en"><title>Provider</title><form method="post">
<label>Who are you? <input name="who"></label>
<button name="allow" value="yes">Allow</button> <button>Deny</button></form></html>"""


@cache
def _signing_key():
    return ec.generate_private_key(ec.SECP256R1())


class OpenIDProvider:
    """`faults` maps a step to a status, HANG, DRIP or GARBAGE. `claims` changes ID tokens."""

    paths = {
        "/.well-known/openid-configuration": "discovery",
        "/authorize": "authorize",
        "/token": "token",
        "/userinfo": "profile",
        "/keys": "keys",
    }

    def __init__(self):
        self.faults, self.claims, self.asked = {}, {}, []
        self._codes, self._tokens, self._stopping = {}, {}, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        given = {"ISSUER": self.url, "CLIENT_ID": CLIENT_ID, "SECRET": SECRET, "NAME": "The Forum"}
        return {f"MAFIASITE_OIDC_{name}": value for name, value in given.items()}

    def consent(self, address, who):
        """Where the browser is sent back to. With no `who`, the person has said no."""
        asked = dict(parse_qsl(urlsplit(address).query))
        assert (asked["client_id"], asked["response_type"]) == (CLIENT_ID, "code")
        self.asked.append(asked)
        answer = {"error": "access_denied"}
        if who:
            answer = {"code": secrets.token_hex(8)}
            self._codes[answer["code"]] = (who, asked)
        return f"{asked['redirect_uri']}?{urlencode(answer | {'state': asked['state']})}"

    def discovery(self, *_):
        return 200, {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["ES256"],
            "token_endpoint_auth_methods_supported": ["client_secret_basic"],
        }

    def keys(self, *_):
        key = jwt.algorithms.ECAlgorithm.to_jwk(_signing_key().public_key(), as_dict=True)
        return 200, {"keys": [key | {"kid": "one", "alg": "ES256"}]}

    def token(self, form, authorization):
        if not self._is_the_client(form, authorization):
            return 401, {"error": "invalid_client"}
        who, asked = self._codes.pop(form.get("code"), (None, {}))
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        challenge = urlsafe_b64encode(digest).decode().rstrip("=")
        if (
            who is None
            or form.get("grant_type") != "authorization_code"
            or form.get("redirect_uri") != asked["redirect_uri"]
            or asked.get("code_challenge", challenge) != challenge
        ):
            return 400, {"error": "invalid_grant"}
        self._tokens[token := secrets.token_hex(8)] = who
        granted = {"access_token": token, "token_type": "Bearer", "expires_in": 604800}
        return 200, granted | self._also_granted(who, asked)

    def profile(self, _, authorization):
        who = self._tokens.get(authorization.removeprefix("Bearer "))
        return (200, self._described(who)) if who else (401, {"message": "401: Unauthorized"})

    def id_of(self, who):
        return str(int.from_bytes(hashlib.sha256(who.encode()).digest()[:7]))

    def _is_the_client(self, form, authorization):
        return b64decode(authorization.removeprefix("Basic ")).decode() == f"{CLIENT_ID}:{SECRET}"

    def _also_granted(self, who, asked):
        now = int(time.time())
        claims = {"iss": self.url, "sub": self.id_of(who), "aud": CLIENT_ID}
        claims |= {"iat": now, "exp": now + 300} | self.claims
        return {"id_token": jwt.encode(claims, _signing_key(), "ES256", {"kid": "one"})}

    def _described(self, who):
        """With an address that was not asked for, as some providers send."""
        address = {"email": f"{who.lower()}@example.org", "email_verified": True}
        return {"sub": self.id_of(who), "preferred_username": who, **address}


class Discord(OpenIDProvider):
    paths = {
        "/api/oauth2/authorize": "authorize",
        "/api/oauth2/token": "token",
        "/api/users/@me": "profile",
    }
    environment = {"MAFIASITE_DISCORD_CLIENT_ID": CLIENT_ID, "MAFIASITE_DISCORD_SECRET": SECRET}

    def _is_the_client(self, form, authorization):
        in_form = (form.get("client_id"), form.get("client_secret")) == (CLIENT_ID, SECRET)
        return in_form or super()._is_the_client(form, authorization)

    def _also_granted(self, who, asked):
        return {"refresh_token": secrets.token_hex(8), "scope": asked["scope"]}

    def _described(self, who):
        names = {"username": who.lower(), "global_name": who, "discriminator": "0"}
        return {"id": self.id_of(who), "avatar": None, **names, **self.claims}


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        provider = self.server.provider
        body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        is_form = self.headers["Content-Type"] == "application/x-www-form-urlencoded"
        form = dict(parse_qsl(body)) if is_form else {}
        step = provider.paths.get(urlsplit(self.path).path)
        fault = provider.faults.get(step) if step else 404
        if fault == HANG:
            provider._stopping.wait(30)
        elif fault == DRIP:
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            for _ in range(600):
                if provider._stopping.wait(0.05):
                    break
                self.wfile.write(b" ")
        elif fault == GARBAGE:
            self.reply(200, "[]")
        elif fault == 429:
            body = {"message": "You are being rate limited.", "retry_after": 64.5, "global": False}
            self.reply(429, json.dumps(body), {"Retry-After": "65"})
        elif fault:
            self.reply(fault, json.dumps({"error": "refused"}))
        elif step != "authorize":
            status, answer = getattr(provider, step)(form, self.headers["Authorization"] or "")
            self.reply(status, json.dumps(answer))
        elif self.command == "GET":
            self.reply(200, CONSENT, {"Content-Type": "text/html"})
        else:
            back = provider.consent(self.path, form.get("allow") and form.get("who"))
            self.reply(302, "", {"Location": back})

    do_GET = do_POST = answer  # noqa: N815

    def reply(self, status, text, headers=None):
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(text.encode()))}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
