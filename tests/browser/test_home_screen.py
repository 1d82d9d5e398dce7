"""The manifest, the worker, the offline page, turning push on, and the live count."""

import json

import pytest
import trustme
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, Person
from tests.support.push_service import PushService
from tests.support.site import Site

pytestmark = pytest.mark.before_release

STORED = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map((request) => new URL(request.url).pathname).sort();
}"""
# A headless browser shows no notifications, so the worker's are noted instead.
NOTING = """() => {
  self.shown = [];
  registration.showNotification = async (title, { body, data }) => shown.push([title, body, data]);
}"""
# Nor can one be tapped, so the worker is sent the event, with what it showed.
TAP = """() => {
  const did = [];
  clients.openWindow = async (path) => did.push(path);
  const notification = { data: shown.at(-1)[2], close: () => did.push("closed") };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return did;
}"""
# A real subscription would be made with Google, so the browser is handed the stand-in's.
SUBSCRIPTION = """(({ endpoint, ...keys }) => {
  const subscription = {
    endpoint,
    toJSON: () => ({ endpoint, keys }),
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  Object.defineProperty(Notification, "permission", { value: "default", configurable: true });
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey.length;
    return subscription;
  };
})(%s)"""
IPHONE_TAB = "delete window.PushManager; delete window.Notification; navigator.standalone = false"
DENIED = "Object.defineProperty(Notification, 'permission', { value: 'denied' })"


def until(page, place, script, wanted):
    for _ in range(200):
        if place.evaluate(script) == wanted:
            return
        page.wait_for_timeout(100)
    assert place.evaluate(script) == wanted


def require_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_the_site_installs_and_keeps_only_its_offline_page(demo):
    player = demo("Mafia", **PHONE)
    page = player.page
    player.open()
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["display"]) == ([], "standalone")
    for icon in manifest["icons"]:
        picture = page.request.get(player.site.url + icon["src"]).body()
        assert icon["sizes"] == f"{int.from_bytes(picture[16:20])}x{int.from_bytes(picture[20:24])}"

    player.open("role/")
    player.open()
    assert page.evaluate("navigator.serviceWorker.controller !== null")
    page.locator("textarea[name=text]").fill("Half a thought")
    offline, style = page.evaluate(STORED)
    assert (offline, style.split(".")[0]) == ("/offline/", "/static/offline")

    page.context.set_offline(True)
    page.goto(player.game + "role/")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator("body")).to_have_css("display", "grid")
    assert player.name not in page.content()
    require_accessible(page)
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    player.sees("Mafia")
    player.open()
    expect(page.locator("textarea[name=text]")).to_have_value("Half a thought")
    assert not player.errors


def test_the_count_and_the_title_follow_the_inbox(demo):
    reader, writer = demo("Mafia"), demo("Mafia", 1)
    reader.page.goto(reader.site.url + "/inbox/")
    expect(reader.page).to_have_title("Inbox · Mafiasite")
    reader.open("rules/")
    title = reader.page.title()
    writer.open()
    writer.page.locator("textarea[name=text]").fill(f"@{reader.name}")
    writer.page.get_by_role("button", name="Post", exact=True).click()
    expect(reader.page.get_by_role("link", name="Inbox 1 unread")).to_be_visible()
    expect(reader.page).to_have_title(f"(1) {title}")


@pytest.fixture
def pushing_site(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    service = PushService(authority)
    site = Site(tmp_path, MAFIASITE_PUSH_SERVICES=service.host, SSL_CERT_FILE=str(trusted))
    with site.migrated().serving():
        yield site, service
    service.shut()


def test_a_phone_turns_push_on_gets_a_test_and_logs_out(pushing_site, new_page):
    site, service = pushing_site
    page = new_page(**PHONE)
    page.context.add_init_script(SUBSCRIPTION % json.dumps(service.subscribe("Cat").fields))
    cat, address = Person(page, site, "Cat"), f"{site.url}/inbox/settings/"
    for script, words in ((IPHONE_TAB, "Add to Home Screen"), (DENIED, "are blocked")):
        other = page.context.new_page()
        other.add_init_script(script)
        other.goto(address)
        expect(other.get_by_text(words)).to_be_visible()
        expect(other.get_by_role("button", name="Turn on")).to_be_hidden()
        other.close()

    page.goto(address)
    cat.press("Turn on for this device")
    expect(page.get_by_text("This device gets pushes")).to_be_visible()
    expect(page.get_by_label("Push: A deadline nears")).to_be_checked()
    assert page.evaluate("localStorage.subscribed") == "65"
    require_accessible(page)
    cat.press("Send a test")
    cat.sees("A test is on its way")

    (worker,) = page.context.service_workers
    worker.evaluate(NOTING)
    tools = page.context.new_cdp_session(page)
    tools.send("ServiceWorker.enable")
    (push,) = service.pushes
    carried = {"origin": site.url, "registrationId": "0", "data": json.dumps(push.message)}
    tools.send("ServiceWorker.deliverPushMessage", carried)
    until(page, worker, "shown", [["Mafiasite", "Push works on this device.", "/inbox/settings/"]])
    assert worker.evaluate(TAP) == ["closed", "/inbox/settings/"]

    page.locator(".site-nav summary").click()
    cat.press("Log out")
    until(page, page, "localStorage.subscribed", None)
    assert site.sql("SELECT count(*) FROM inbox_device") == [(0,)]
    assert not cat.errors
