"""Someone in the workshop, who fills in its forms as a browser would."""

import html
from html.parser import HTMLParser

from games.workshop.models import SavedSetup
from tests.support.cast import client_for


class _Fields(HTMLParser):
    """What a page's forms would send if nothing were touched."""

    def __init__(self, page):
        super().__init__()
        self.sent, self.select, self.area = {}, None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            default = "on" if attrs["type"] == "checkbox" else ""
            self.sent.setdefault(attrs["name"], []).append(attrs.get("value", default))
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.sent):
            self.sent[self.select] = [attrs["value"]]
        elif tag == "textarea":
            self.area = attrs["name"]

    def handle_data(self, data):
        if self.area:
            self.sent[self.area], self.area = [data.removeprefix("\n")], None


def fields(response):
    return _Fields(response.text).sent


def words(response):
    return html.unescape(response.text)


class Bench:
    def __init__(self, name="Gwen", source=None, url=None):
        self.client = client_for(name)
        if source:
            url = self.client.post("/workshop/import/", {"text": source, "draft": "yes"}).url
        self.url = url or self.client.post("/workshop/", {"name": "Moor", "ruleset": "modern"}).url
        self.key = self.url.split("/")[-2]

    @property
    def saved(self):
        return SavedSetup.objects.get(key=self.key)

    @property
    def setup(self):
        return self.saved.setup

    def read(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return words(response)

    def post(self, path, **sent):
        return self.client.post(self.url + path, sent, follow=True)

    def open(self, part):
        """A tab: call it to press Save."""
        path = f"{self.url}edit/{part}"
        shown = fields(self.client.get(path))

        def save(**changes):
            sent = {name: v for name, v in (shown | changes).items() if v is not False}
            response = self.client.post(path, sent)
            if response.status_code == 422:
                shown.update(fields(response))
            return response

        return save

    def edit(self, part, **changes):
        response = self.open(part)(**changes)
        assert response.status_code == 302, response.context["form"].errors
