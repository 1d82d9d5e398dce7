"""Someone at a real site without a browser: cookies and forms, and nothing else."""

import http.client
import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode


class Visitor:
    def __init__(self, site):
        self.site, self.cookies = site, SimpleCookie()

    def send(self, method, path, body=None, **headers):
        """The reply, with its `text` read. Redirects are not followed."""
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        connection = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=60)
        try:
            connection.request(method, path, body, {"Cookie": cookies, **headers})
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        finally:
            connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return reply

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, headers=None, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, body, **form, **headers or {})

    def log_in(self, name, password):
        assert self.post("/accounts/login/", login=name, password=password).status == 302
        return self

    def turn(self, path):
        return re.search(r'name="phase" value="([^"]*)"', self.get(path).text)[1]
