"""Pictures by picker, paste and drop, over a bad line, and with no scripts at all."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from games.pictures.limits import MOST_BODY
from tests.support.people import PHONE
from tests.support.pictures import animation, saved

HEIC = Path(__file__).parents[1] / "pictures" / "sideways.heic"
BRING = """(box, [type, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "image.gif", { type: "image/gif" }));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  box.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


def photo(size=(1200, 800), **options):
    bands = [Image.effect_mandelbrot(size, (-2, -1, 1, 1), depth) for depth in (12, 30, 90)]
    data = saved(Image.merge("RGB", bands), "JPEG", **options)
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}


def pick(person, file):
    with person.page.expect_file_chooser() as chooser:
        person.page.get_by_role("button", name="Add a picture").click()
    chooser.value.set_files(file)


def is_drawn(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def is_sound(person):
    results = Axe().run(person.page)
    assert not results.violations_count, results.generate_report()
    assert person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not person.errors


def test_picked_pasted_and_dropped_pictures_reach_an_open_page(demo):
    writer, reader = demo("Vanilla Town", **PHONE), demo(reduced_motion="reduce")
    writer.open()
    reader.open()
    box, rows = writer.page.locator("#text"), writer.page.locator(".upload")
    box.fill("My case")
    pick(writer, HEIC)
    writer.page.get_by_label("Describe the picture").fill("Red over blue")
    box.evaluate(BRING, ["paste", [*animation(3, (900, 300))]])
    box.evaluate(BRING, ["drop", [*animation(4)]])
    expect(rows).to_have_count(3)
    writer.open()  # The draft keeps its pictures.
    expect(rows).to_have_count(3)
    is_drawn(rows.first.locator("img"))
    is_sound(writer)
    rows.last.get_by_role("button", name="Remove").click()
    writer.page.locator("#send").click()
    expect(rows).to_have_count(0)

    post = reader.page.locator(".post", has_text="My case")
    expect(post.locator("img.picture")).to_have_count(2)
    is_drawn(post.get_by_alt_text("Red over blue"))
    is_drawn(moving := post.locator("picture img"))
    assert moving.evaluate("image => image.currentSrc").endswith("/small/")
    is_sound(writer)


def test_a_slow_failed_or_refused_upload_loses_no_text_and_holds_up_no_post(demo, tmp_path):
    writer, held = demo("Vanilla Town", service_workers="block"), []

    def hold(route):
        held.append(route)

    writer.open()
    page, box = writer.page, writer.page.locator("#text")
    box.fill("My case")
    (huge := tmp_path / "huge.jpg").write_bytes(bytes(MOST_BODY))
    pick(writer, huge)
    writer.sees("over 40 MB", "#uploads")
    pick(writer, {"name": "notes.png", "mimeType": "image/png", "buffer": b"words"})
    writer.sees("not a picture", "#uploads")

    page.route("**/picture/", lambda route: route.abort(), times=1)
    pick(writer, photo())
    writer.sees("did not get through", "#uploads")
    expect(box).to_have_value("My case")

    page.route("**/picture/", hold, times=1)
    page.get_by_role("button", name="Try again").click()
    page.locator("#send").click()
    writer.sees("still on its way", "#uploads")
    expect(box).to_have_value("My case")
    page.locator("#send").click()
    expect(box).to_have_value("")
    held[0].continue_()
    expect(box).to_have_value(re.compile(r"^!\[A picture\]\(/pictures/[^)]+\)\n$"))


def test_without_scripts_even_a_file_that_is_too_large_loses_no_text(demo, tmp_path):
    writer = demo("Vanilla Town", java_script_enabled=False, **PHONE)
    page, box = writer.page, writer.page.locator("#text")
    page.goto(writer.game)
    box.fill("My case")
    page.get_by_text("Add a picture").click()
    page.get_by_label("Describe the picture").fill("A fractal")
    (huge := tmp_path / "huge.jpg").write_bytes(bytes(MOST_BODY + 1))
    page.get_by_label("Picture or GIF").set_input_files(huge)
    writer.press("Add it to my text")
    writer.sees("over 40 MB")
    expect(box).to_have_value("My case")

    large = photo()
    large["buffer"] += bytes(3_000_000)  # Above what any other form may send.
    page.get_by_label("Picture or GIF").set_input_files(large)
    writer.press("Add it to my text")
    with page.expect_navigation():
        page.locator("#send").click()
    is_drawn(page.locator(".post", has_text="My case").get_by_alt_text("A fractal"))


def test_a_profile_a_banner_and_role_art(demo):
    player, host = demo("Vanilla Town", **PHONE), demo("Host", **PHONE)
    player.page.goto(f"{player.site.url}/profile/")
    player.page.get_by_label("Pronouns").fill("they/them")
    player.page.get_by_label("About you").fill("Tea, owls and long posts.")
    player.page.get_by_label("Avatar", exact=True).set_input_files(photo())
    is_sound(player)
    player.press("Save")
    is_drawn(player.page.locator("main img.avatar"))
    is_sound(player)

    host.open("host/art/")
    for place, words in (("Banner", "A coast"), ("Vanilla Town", "A villager")):
        host.page.get_by_label("Picture for", exact=True).select_option(label=place)
        host.page.get_by_label("Description").fill(words)
        host.page.get_by_label("Picture", exact=True).set_input_files(photo())
        host.press("Save the picture")
    is_sound(host)
    player.open("role/")
    is_drawn(player.page.get_by_alt_text("A coast"))
    is_drawn(player.page.get_by_alt_text("A villager"))
    is_sound(player)
    player.open()
    player.say("A new face")
    post = player.page.locator(".post", has_text="A new face")
    expect(post).to_contain_text("they/them")
    is_drawn(post.locator("img.avatar"))


def test_a_host_adds_a_picture_to_the_opening_post(demo):
    host = demo("Host", **PHONE)
    host.open("opening/edit/")
    pick(host, photo())
    host.page.get_by_label("Describe the picture").fill("The village")
    is_sound(host)
    host.press("Save")
    reader = demo()
    reader.open("?page=1")
    is_drawn(reader.page.get_by_alt_text("The village"))


def test_the_check_of_a_deal_names_the_proof_file_for_an_export_that_is_too_large(demo):
    visitor = demo()
    visitor.page.goto(f"{visitor.site.url}/verify/")
    chooser = visitor.page.locator("[type=file]")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": bytes(2**21)})
    assert "proof file" in chooser.evaluate("input => input.validationMessage")
