"""A host who sends only what the forms on the page let them send."""

import html
import re
from html.parser import HTMLParser

from django.test import Client

from games.table_mode.models import TableGame
from games.table_mode.tabletop import Tabletop
from mafiasite.accounts.models import User

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon"]
NAMES += [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]


class Form:
    def __init__(self, action):
        self.action, self.values, self.buttons, self.choices = action, {}, [], {}


class Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self.links, self.select = [], [], None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value", "on")
        if tag == "form":
            self.found.append(Form(attrs.get("action")))
        elif tag == "a":
            self.links.append(attrs["href"])
        elif tag == "button" and name == "do":
            self.found[-1].buttons.append(value)
        elif tag == "select":
            self.select = self.found[-1].values.setdefault(name, [])
            self.select.append(None)
        elif tag == "option" and (self.select[-1] is None or "selected" in attrs):
            self.select[-1] = value
        elif tag == "input" and name and "disabled" not in attrs:
            if attrs.get("type") in ("radio", "checkbox"):
                self.found[-1].choices.setdefault(name, []).append(value)
                if "checked" not in attrs:
                    return
            self.found[-1].values.setdefault(name, []).append(value)


class Host:
    def __init__(self, ruleset="tabletop", seats=7, name="Moderator"):
        self.client = Client()
        self.client.force_login(User.objects.create_user(name))
        self.open("/table/")
        key = Forms(self.page).found[-1].values["key"]
        self.send("/table/", {"names": ", ".join(NAMES[:seats]), "ruleset": ruleset, "key": key})
        self.url = self.response.redirect_chain[-1][0]

    @property
    def table(self):
        return Tabletop(TableGame.objects.get(pk=self.url.split("/")[2]))

    @property
    def page(self):
        return self.response.content.decode()

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.page)).split())

    @property
    def screen(self):
        return self.response.templates[0].name.removeprefix("table_mode/").removesuffix(".html")

    def open(self, path=""):
        self.response = self.client.get(path if path[:1] == "/" else self.url + path, follow=True)

    def send(self, path, data):
        self.response = self.client.post(path, data, follow=True)

    def links(self, part):
        return [link for link in Forms(self.page).links if part in link]

    def form(self, button):
        return next((form for form in Forms(self.page).found if button in form.buttons), None)

    def press(self, button, status=200, **changes):
        form = self.form(button)
        assert form, f"no {button} button on the {self.screen} screen"
        self.send(form.action, form.values | changes | {"do": button})
        assert self.response.status_code == status, self.text

    def seat(self, *cards, **rules):
        """Start with these real cards, in seat order."""
        counts = {name: 0 for name in self.form("deal").values if name.startswith("count-")}
        counts |= {f"count-{card}": cards.count(card) for card in cards}
        self.press("real_cards", **counts, **rules)
        self.press("start", card=cards)
        return self

    def night(self, **targets):
        """Up to dawn's report. Keys are the calls' titles in lower case; the others pass."""
        self.press("dusk")
        while self.screen in ("call", "sign"):
            if self.screen == "sign":
                self.press("read_on")
            elif target := targets.get(self.response.context["waking"].call.title.lower()):
                self.press("choose", target=NAMES.index(target))
            else:
                self.press("pass")
        if self.screen == "night_over":
            self.press("dawn")

    def hands(self, candidate, *voters):
        self.open(f"vote/{NAMES.index(candidate)}/")
        self.press("hands_done", voter=[NAMES.index(voter) for voter in voters])

    def offered(self):
        return [NAMES[int(seat)] for seat in self.form("choose").choices["target"]]
